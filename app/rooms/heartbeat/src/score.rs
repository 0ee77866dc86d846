use chrono::{Datelike, Months, NaiveDate, NaiveTime};
use leptos::prelude::*;
use model::{
    pulse::Pulse,
    time::{Zone, spell_clock, spell_date, spell_month},
};
use sync::{Collection, Edit, Record, Window, order_at};
use ui::{
    Button, Hint, IconButton, LocalZone, ReadError, Row, Tone,
    browser::now,
    database, dynamic, language, listed, live, maybe,
    models::{Errand, Task},
    mood_name,
    remembering::library,
    save, t, use_opened,
};

use crate::{editor::Editor, sound::Player, staves::system, styles::SCORE};

fn start_of(day: NaiveDate) -> i64 {
    LocalZone.instant(day.and_time(NaiveTime::MIN))
}

/// The companion reads what was said on the day of `at`, and writes a pulse then.
pub fn ask_for_pulse(task: Task, at: i64) {
    let day = LocalZone.local(at).date();
    let prompt = async move {
        let lines = library()
            .await?
            .said_between(&database(), start_of(day), day.succ_opt().map_or(at, start_of), language())
            .await?;
        Ok(Errand::new(&lines, &Pulse::asking(&spell_date(day, language()), language())))
    };
    task.run(prompt, move |answer| {
        Pulse::from_answer(answer, at).map(|pulse| save(Edit::put(&database().new_id(), &pulse)))
    });
}

#[component]
pub fn Score() -> impl IntoView {
    let this_month = LocalZone.local(now()).date().with_day(1).unwrap_or_default();
    let (month, open, task) = (RwSignal::new(this_month), use_opened::<Pulse>(), Task::default());
    let found = live(&[Pulse::NAME], move |database| {
        let first = month.get();
        let [from, to] = [first, first + Months::new(1)].map(|day| Some(order_at(start_of(day))));
        async move { database.list::<Pulse>(&Window { from, to, ..Window::default() }).await }
    });
    let pulses = Signal::derive(move || found.value.get().unwrap_or_default());
    let systems = move || {
        listed(
            [1..=15, 16..=u32::from(month.get().num_days_in_month())]
                .map(|days| pulses.with(|pulses| system(days, pulses, open))),
        )
    };
    let write = move || {
        let at = if month.get_untracked() == this_month {
            now()
        } else {
            start_of(month.get_untracked()) + model::time::DAY / 2
        };
        open.set(Some(Record::new(
            database().new_id(),
            Pulse { at, arousal: 5, order: order_at(at), ..Pulse::default() },
        )));
    };
    let line = move |record: Record<Pulse>| {
        let (pulse, local) = (record.value.clone(), LocalZone.local(record.value.at));
        let whose = if pulse.is_companions {
            ui::settings(|settings| format!(" · {}", settings.companion()))
        } else {
            String::new()
        };
        view! { class=SCORE,
            <button type="button" class="line" data-testid="pulse" data-mood=pulse.mood.name() on:click=move |_| open.set(Some(record.clone()))>
                <span class="day">{local.day()}</span>
                <span class="facts">{format!("{} · {} {}{whose}", spell_clock(local), mood_name(pulse.mood).get(), pulse.arousal)}</span>
                <span class="note">{pulse.note}</span>
            </button>
        }
    };
    view! { class=SCORE,
        <section class="sheet">
            <div class="month">
                <IconButton icon="back" label=t("The month before", "上个月") on_press=move || month.update(|month| *month = *month - Months::new(1)) />
                <h2>{move || spell_month(month.get(), language())}</h2>
                <IconButton icon="forward" label=t("The month after", "下个月") on_press=move || month.update(|month| *month = *month + Months::new(1)) />
            </div>
            <div class="systems">{dynamic(systems)}</div>
            <Row>
                <Button label=t("Write a pulse", "记一次心跳") tone=Tone::Primary icon="edit" on_press=write />
                {task.button(t("Ask for theirs", "请 TA 写今天的"), move || ask_for_pulse(task, now()))}
                <Player pulses />
            </Row>
            {task.arriving()}
        </section>
        <ReadError of=found.reading />
        {maybe(move || (found.map(Vec::is_empty) == Some(true)).then(|| view! { class=SCORE,
            <div class="quiet"><Hint>{t("The staves are bare. A pulse is a moment of feeling: its day sets it along the staff, its strength sets its pitch, and evenings sound in the bass.", "谱上还是空的。一次心跳就是一刻的心情：日期决定它的位置，强度决定音高，夜晚落在低音谱上。")}</Hint></div>
        }))}
        <div class="lines">{dynamic(move || listed(pulses.get().into_iter().rev().map(line)))}</div>
        {maybe(move || open.get().map(|pulse| view! { <Editor pulse task on_close=move || open.set(None) /> }))}
    }
}
