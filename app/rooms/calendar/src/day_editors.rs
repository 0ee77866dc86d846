use household::{
    Kept,
    calendar::{Dose, Note},
    wellbeing::Night,
};
use leptos::prelude::*;
use model::{
    numbers::{parse_dose, parse_fixed, with_places},
    time::parse_clock,
    words::{joined, narrow},
};
use sync::{Edit, Record, Window};
use ui::{Editing, FieldKind, Open, ReadError, Row, Text, dynamic, listed, live, save, t};

use crate::{leaf::on_day, styles::DAY_EDITORS};

const MOST_OFFERED: usize = 6;

pub fn note_editor(record: Record<Note>, open: Open<Note>) -> AnyView {
    let it = Editing::open(record);
    it.dialog(t("A note", "一条随记"), open, move || {
        view! { {it.lines(t("Words", "内容"), "text", |it| &it.text)}{it.day(t("Day", "日期"))} }.into_any()
    })
}

/// What was taken lately, to take again in one tap.
fn usual_doses(it: Editing<Dose>, open: Open<Dose>) -> AnyView {
    let name = |dose: &Dose| joined(" ", [&dose.name, &dose.amount, &dose.unit]);
    let lately = live(&[], async |database| database.list::<Dose>(&Window::last(60)).await);
    let chip = move |dose: Dose| {
        let label = name(&dose);
        let take = move |_| {
            let Dose { name, amount, unit, .. } = dose.clone();
            let Record { id, value, .. } = on_day(Dose { name, amount, unit, ..Dose::default() }, it.value().day());
            save(Edit::put(&id, &value));
            open.set(None);
        };
        view! { class=DAY_EDITORS, <button type="button" class="usual" on:click=take>{label}</button> }
    };
    let chips = move || {
        let mut usual: Vec<Dose> = Vec::new();
        for dose in lately
            .value
            .get()
            .into_iter()
            .flatten()
            .map(|dose| dose.value)
            .filter(|dose| !dose.is_sample && !dose.name.is_empty())
        {
            usual.extend(usual.iter().all(|known| name(known) != name(&dose)).then_some(dose));
        }
        listed(usual.into_iter().take(MOST_OFFERED).map(chip))
    };
    view! { <ReadError of=lately.reading /><Row>{dynamic(chips)}</Row> }.into_any()
}

pub fn dose_editor(record: Record<Dose>, open: Open<Dose>) -> AnyView {
    let (is_new, it) = (record.value.name.is_empty(), Editing::open(record));
    let read = |dose: &mut Dose, typed: &str| {
        dose.amount = if typed.is_empty() { String::new() } else { parse_dose(typed)? };
        Ok(())
    };
    it.dialog(t("Medication", "用药"), open, move || view! {
        {listed(is_new.then(|| usual_doses(it, open)))}
        {it.line(t("Name", "药名"), "name", |it| &it.name)}
        <Row>{it.typed(FieldKind::Number, t("Dose", "剂量"), |it| it.amount.clone(), read)}{it.line(t("Unit", "单位"), "unit", |it| &it.unit)}</Row>
        {it.day(t("Day", "日期"))}
    }.into_any())
}

/// `7.5` or `7:30`.
fn read_hours(night: &mut Night, typed: &str) -> Result<(), Text> {
    let typed: String = typed.chars().map(narrow).collect();
    let minutes = match typed.split_once(':') {
        Some((hours, minutes)) => {
            let minutes = parse_fixed(minutes, 0).ok().filter(|minutes| *minutes < 60);
            parse_fixed(hours, 0).ok().zip(minutes).map(|(hours, minutes)| hours * 60 + minutes)
        }
        None => parse_fixed(typed.trim_end_matches(['h', 'H', '小', '时', ' ']), 2)
            .ok()
            .map(|hours| (hours * 60 + 50) / 100),
    };
    night.minutes = minutes
        .and_then(|minutes| u32::try_from(minutes).ok())
        .filter(|minutes| (1..=1440).contains(minutes))
        .ok_or(t("Type up to 24 hours, as 7.5 or 7:30.", "请输入不超过 24 的小时数，如 7.5 或 7:30。"))?;
    Ok(())
}

pub fn hours(minutes: u32) -> String {
    with_places((i64::from(minutes) + 3) / 6, 1)
}

pub fn night_editor(record: Record<Night>, open: Open<Night>) -> AnyView {
    let it = Editing::open(record);
    let show = |night: &Night| {
        if night.minutes == 0 { String::new() } else { format!("{}:{:02}", night.minutes / 60, night.minutes % 60) }
    };
    let read = |night: &mut Night, typed: &str| {
        if typed.is_empty() {
            night.minutes = 0;
            return Ok(());
        }
        read_hours(night, typed)
    };
    it.dialog(t("A night", "一夜"), open, move || view! {
        <Row>
            {it.typed(FieldKind::Line, t("Hours slept", "睡了几小时"), show, read)}
            {it.typed(FieldKind::Time, t("Bedtime", "入睡时间"), |it| it.bedtime.clone(), |it, typed| { it.bedtime = parse_clock(typed).map(|_| typed.into()).unwrap_or_default(); Ok(()) })}
        </Row>
        {it.day(t("Woke on", "醒来的日期"))}
        {it.lines(t("Note", "备注"), "note", |it| &it.note)}
    }.into_any())
}
