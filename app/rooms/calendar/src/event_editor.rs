use chrono::NaiveDate;
use household::{Kept, calendar::Event};
use leptos::prelude::*;
use model::time::parse_clock;
use sync::{Edit, Record};
use ui::{Button, Editing, FieldKind, Hint, Open, Row, Text, Tone, listed, maybe, read_day, save, t, tell_with_undo};

const REPEATS: [(&str, Text); 7] = [
    ("", t("Never", "不重复")),
    ("FREQ=DAILY", t("Every day", "每天")),
    ("FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", t("Every weekday", "每个工作日")),
    ("FREQ=WEEKLY", t("Every week", "每周")),
    ("FREQ=WEEKLY;INTERVAL=2", t("Every two weeks", "每两周")),
    ("FREQ=MONTHLY", t("Every month", "每月")),
    ("FREQ=YEARLY", t("Every year", "每年")),
];
const LENGTHS: [(&str, Text); 9] = [
    ("0", t("Not set", "不设")),
    ("30", t("Half an hour", "半小时")),
    ("60", t("An hour", "1 小时")),
    ("120", t("2 hours", "2 小时")),
    ("240", t("4 hours", "4 小时")),
    ("2880", t("2 days", "2 天")),
    ("4320", t("3 days", "3 天")),
    ("10080", t("A week", "一周")),
    ("20160", t("2 weeks", "两周")),
];
const REMINDERS: [(&str, Text); 6] = [
    ("", t("None", "不提醒")),
    ("0", t("At the time", "准时")),
    ("10", t("10 minutes before", "提前 10 分钟")),
    ("60", t("An hour before", "提前 1 小时")),
    ("1440", t("A day before", "提前 1 天")),
    ("10080", t("A week before", "提前一周")),
];

pub fn repeat_name(rule: &str) -> String {
    REPEATS.iter().find(|(known, _)| *known == rule).map_or(t("Repeats", "重复"), |(_, name)| *name).into()
}

fn in_minutes(minutes: &str) -> String {
    t("{} minutes", "{} 分钟").with(&[&minutes])
}

fn read_time(event: &mut Event, typed: &str) -> Result<(), Text> {
    parse_clock(typed)
        .map(drop)
        .or(typed.is_empty().then_some(()))
        .ok_or(t("Choose a time, or clear it.", "请选择时间，或把它清空。"))?;
    event.time = typed.into();
    Ok(())
}

fn read_until(event: &mut Event, typed: &str) -> Result<(), Text> {
    if !typed.is_empty() && read_day(typed)? < event.day() {
        return Err(t("That is before it begins.", "这比开始的日期还早。"));
    }
    event.until = typed.into();
    Ok(())
}

/// `occurring_on` is the day of a series that was pressed.
pub fn editor(record: Record<Event>, open: Open<Event>, occurring_on: Option<NaiveDate>) -> AnyView {
    let zone = Some(record.value.zone.clone()).filter(|zone| !zone.is_empty() && !record.value.time.is_empty());
    let it = Editing::open(record);
    let repeats = Memo::new(move |_| it.record.with(|record| !record.value.rule.is_empty()));
    let skip = move |day: NaiveDate| {
        let restore = Edit::field::<Event>(&it.id(), "skipped", &it.value().skipped);
        it.refile(|event| event.skipped.push(day.to_string()));
        tell_with_undo(t("That day is skipped.", "已跳过这一天。"), move || save(restore.clone()));
        open.set(None);
    };
    let commemorate = |event: &mut Event| {
        event.is_anniversary ^= true;
        event.repeat(if event.is_anniversary { Event::anniversary_rule(event.day()) } else { "" });
    };
    it.dialog(t("An event", "一项日程"), open, move || view! {
        {it.line(t("Title", "标题"), "title", |it| &it.title)}
        <Row>{it.day(t("Day", "日期"))}{it.typed(FieldKind::Time, t("Time", "时间"), |it| it.time.clone(), read_time)}</Row>
        {listed(zone.map(|zone| view! { <Hint>{t("This day and time are those of {}.", "这里的日期和时间按 {} 计。").with(&[&zone])}</Hint> }))}
        {it.line(t("Place", "地点"), "place", |it| &it.place)}
        <Row>
            {it.select(t("Lasts", "时长"), &LENGTHS, in_minutes, |it| it.minutes.to_string(), |it, value| it.minutes = value.parse().unwrap_or(0))}
            {it.select(t("Reminder", "提醒"), &REMINDERS, in_minutes, |it| it.reminder.map(|minutes| minutes.to_string()).unwrap_or_default(), |it, value| it.reminder = value.parse().ok())}
        </Row>
        <Row>
            {it.select(t("Repeats", "重复"), &REPEATS, str::to_owned, |it| it.rule.clone(), Event::repeat)}
            {maybe(move || repeats.get().then(|| it.typed(FieldKind::Date, t("Until", "直到"), |it| it.until.clone(), read_until)))}
        </Row>
        {it.switch(t("An anniversary", "纪念日"), |it| it.is_anniversary, commemorate)}
        {it.lines(t("Note", "备注"), "note", |it| &it.note)}
        {maybe(move || occurring_on.filter(|_| repeats.get()).map(|day| view! { <Row><Button label=t("Skip just this day", "只跳过这一天") tone=Tone::Quiet on_press=move || skip(day) /></Row> }))}
    }.into_any())
}
