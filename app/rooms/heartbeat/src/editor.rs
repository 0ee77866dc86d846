use chrono::{NaiveDateTime, Timelike};
use leptos::prelude::*;
use model::{
    memory::Mood,
    pulse::Pulse,
    time::{Zone, parse_date},
};
use sync::{Record, order_at};
use ui::{
    Button, Dialog, Editing, Field, FieldKind, IconButton, LocalZone, MoodChoice, ReadError, Row, Select, Tone,
    delete_with_undo, models::Task, t,
};

use crate::score::ask_for_pulse;

fn numbers(range: std::ops::Range<u32>, name: fn(u32) -> String) -> Signal<Vec<(String, String)>> {
    Signal::stored(range.map(|number| (number.to_string(), name(number))).collect())
}

#[component]
pub fn Editor(pulse: Record<Pulse>, task: Task, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let (day, editing) = (RwSignal::new(LocalZone.local(pulse.value.at).date().to_string()), Editing::open(pulse));
    let reschedule = move |change: &dyn Fn(NaiveDateTime) -> Option<NaiveDateTime>| {
        editing.change(|pulse| {
            pulse.at = change(LocalZone.local(pulse.at)).map_or(pulse.at, |local| LocalZone.instant(local));
            pulse.order = order_at(pulse.at);
        });
    };
    let remove = move || {
        delete_with_undo::<Pulse>(&editing.id(), t("The pulse is in the bin.", "心跳已移到回收站。").into());
        on_close.run(());
    };
    let ask = move || {
        ask_for_pulse(task, editing.record.get_untracked().value.at);
        on_close.run(());
    };
    // One that was left just as it opened is a pulse too.
    let done = move || {
        editing.change(|_| {});
        on_close.run(());
    };
    view! {
        <Dialog title=t("A pulse", "一次心跳") sheet=true on_close>
            <ReadError of=editing.reading() />
            <MoodChoice chosen=editing.get(|pulse| Some(pulse.mood)) on_choose=move |mood: Mood| editing.change(|pulse| pulse.mood = mood) />
            {editing.lines(t("A few words", "写几个字"), "note", |pulse| &pulse.note)}
            <Field label=t("Day", "日期") kind=FieldKind::Date value=day on_input=move || reschedule(&|local| Some(parse_date(&day.get_untracked())?.and_time(local.time()))) />
            <Row>
                <Select label=t("Hour", "时刻") options=numbers(0..24, |hour| format!("{hour:02}:00")) chosen=editing.get(|pulse| LocalZone.local(pulse.at).hour().to_string())
                    on_choose=move |hour: String| reschedule(&|local| local.date().and_hms_opt(hour.parse().ok()?, 0, 0)) />
                <Select label=t("Strength", "强度") options=numbers(0..11, |level| level.to_string()) chosen=editing.get(|pulse| pulse.arousal.to_string())
                    on_choose=move |level: String| editing.change(|pulse| pulse.arousal = level.parse().unwrap_or(pulse.arousal)) />
            </Row>
            <Row>
                <IconButton icon="bin" label=t("Delete", "删除") on_press=remove />
                <Button label=t("Ask for theirs that day", "请 TA 写那天的") tone=Tone::Quiet icon="star" disabled=task.is_running on_press=ask />
                <Button label=t("Done", "完成") tone=Tone::Primary on_press=done />
            </Row>
        </Dialog>
    }
}
