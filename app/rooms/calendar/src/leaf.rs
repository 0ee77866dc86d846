//! The chosen day, and all that can be written on it.

use chrono::{Datelike, NaiveDate};
use household::{
    Kept,
    calendar::{
        Dose, Event, Note, Occurrence,
        almanac::{LunarDate, solar_term},
        cycle::Flow,
        facts_of,
    },
};
use leptos::prelude::*;
use model::{
    almanac::Moon,
    time::spell_day,
    words::{fill, joined},
};
use sync::{Batch, Edit, Record};
use ui::{
    Button, Choice, Hint, Live, LocalZone, MoonDisc, Open, Row, Tone, database, dynamic, language, listed, maybe,
    models::{Errand, Task},
    moment, part, phase_name,
    remembering::library,
    save, t, use_opened,
};

use crate::{
    day_editors::{dose_editor, note_editor},
    event_editor::{self, repeat_name},
    month::{Month, mark},
    styles::LEAF,
};

pub fn on_day<T: Kept>(value: T, day: NaiveDate) -> Record<T> {
    let mut record = ui::fresh(value);
    record.value.move_to(day, &LocalZone);
    record
}

async fn errand(day: NaiveDate) -> sync::Result<Errand> {
    let (facts, library, language) = (facts_of(&database(), day, moment()).await?, library().await?, language());
    let lines: String =
        facts.iter().filter(|fact| library.is_visible(&fact.key)).map(|fact| format!("\n- {}", fact.line)).collect();
    let about = fill(
        language.pick("This is {} in my calendar.{}", "这是我日历上的 {}。{}"),
        &[&spell_day(day, language), &lines],
    );
    Ok(Errand::new(
        &about,
        language
            .pick("Say something to me about that day, in two or three sentences.", "用两三句话，和我说说这一天吧。"),
    ))
}

fn entry(when: AnyView, title: &str, more: &str, press: impl Fn() + 'static) -> AnyView {
    let title = if title.trim().is_empty() { t("Untitled", "无题").into() } else { markdown::plain(title, 400) };
    view! { class=LEAF,
        <button type="button" class="entry" data-testid="entry" on:click=move |_| press()><span class="when">{when}</span><span>{title}</span>{part(LEAF, "where", more, 120)}</button>
    }
    .into_any()
}

pub fn leaf(chosen: RwSignal<NaiveDate>, found: Live<Month>) -> AnyView {
    let (event, note, dose, task): (Open<Event>, Open<Note>, Open<Dose>, _) =
        (use_opened(), use_opened(), use_opened(), Task::default());
    let ((noon, set_noon), occurring_on) = (signal(None), StoredValue::new(None));
    Effect::new(move || set_noon.set(Some(Note::default().made_on(chosen.get(), &LocalZone).at)));
    let add = move |make: &dyn Fn(NaiveDate)| {
        occurring_on.set_value(None);
        make(chosen.get_untracked());
    };
    let occurrence = move |it: &Occurrence| {
        let (value, it) = (&it.event.value, it.clone());
        let when = if it.time.is_some() {
            it.clock().into_any()
        } else {
            mark(if value.is_anniversary { "anniversary" } else { "event" })
        };
        let more = joined(
            " · ",
            [
                &value.place,
                &it.years(language()),
                &if value.rule.is_empty() || value.is_anniversary { String::new() } else { repeat_name(&value.rule) },
            ],
        );
        entry(when, &value.title, &more, move || {
            occurring_on.set_value(Some(it.own_day));
            event.set(Some(Record::clone(&it.event)));
        })
    };
    let entries = move |month: &Month| {
        let (day, mut entries) = (chosen.get(), Vec::new());
        entries.extend(month.stretch.occurrences.iter().filter(|it| it.day == day).map(occurrence));
        for it in month.stretch.doses.iter().filter(|it| it.value.day() == day).cloned() {
            entries.push(entry(
                mark("dose"),
                &it.value.name.clone(),
                &joined(" ", [&it.value.amount, &it.value.unit]),
                move || dose.set(Some(it.clone())),
            ));
        }
        for it in month.stretch.notes.iter().filter(|it| it.value.day() == day).cloned() {
            let (Note { text, is_companions, .. }, press) = (it.value.clone(), move || note.set(Some(it.clone())));
            entries.push(match is_companions {
                true => view! { class=LEAF, <button type="button" class="answer" data-testid="answer" on:click=move |_| press()>{text}</button> }.into_any(),
                false => entry(mark("note"), &text, "", press),
            });
        }
        if month.expects(day) {
            entries.push(view! { <Hint>{t("A period may fall on this day. That is only an estimate, from your last cycles.", "这一天可能是经期。这只是根据最近几个周期做的估计。")}</Hint> }.into_any());
        } else if entries.is_empty() {
            entries.push(
                view! { <Hint>{t("Nothing is written on this day yet.", "这一天还什么都没写。")}</Hint> }.into_any(),
            );
        }
        listed(entries)
    };
    let set_flow = move |level: usize| {
        let day = chosen.get_untracked();
        let known = found
            .peek(|month| {
                month.stretch.flows.iter().filter(|flow| flow.value.day() == day).cloned().collect::<Vec<_>>()
            })
            .unwrap_or_default();
        let new = (level > 0 && known.is_empty())
            .then(|| on_day(Flow { level: level as u8, ..Flow::default() }, day))
            .map(|flow| Edit::put(&flow.id, &flow.value));
        let edits = known
            .iter()
            .map(|flow| flow.edit(|flow| if level == 0 { flow.deleted = true } else { flow.level = level as u8 }))
            .chain(new);
        save(edits.collect::<sync::Result<_>>().map(|edits| Batch { edits, ..Batch::default() }));
    };
    let ask = move || {
        let day = chosen.get_untracked();
        task.run(errand(day), move |answer| {
            let Record { id, value, .. } =
                on_day(Note { text: answer.into(), is_companions: true, ..Note::default() }, day);
            {
                save(Edit::put(&id, &value));
                Some(())
            }
        });
    };
    let reckoning = move || {
        let (lunar, phase) = (
            LunarDate::of(chosen.get()).map(|date| date.long(language())),
            noon.get().map(|at| phase_name(Moon::at(at)).get()),
        );
        joined(
            " · ",
            [
                &lunar.unwrap_or_default(),
                solar_term(chosen.get(), language()).unwrap_or_default(),
                phase.unwrap_or_default(),
            ],
        )
    };
    let flow = Signal::derive(move || found.map(|month| month.flow_on(chosen.get()).into()).unwrap_or(0));
    view! { class=LEAF,
        <section class="leaf" data-testid="leaf">
            <span class="phase" aria-hidden="true"><MoonDisc at=noon /></span>
            <p class="date" aria-hidden="true">{move || chosen.get().day()}</p>
            <h2 class="named">{move || spell_day(chosen.get(), language())}</h2>
            <p class="reckoning">{reckoning}</p>
            {dynamic(move || listed(found.map(entries)))}
            {task.arriving()}
            <div class="doings">
                <Row>
                    <Button label=t("Add an event", "添加日程") tone=Tone::Primary icon="plus" on_press=move || add(&|day| event.set(Some(on_day(Event::default(), day)))) />
                    <Button label=t("Note", "随记") on_press=move || add(&|day| note.set(Some(on_day(Note::default(), day)))) />
                    <Button label=t("Medication", "用药") on_press=move || add(&|day| dose.set(Some(on_day(Dose::default(), day)))) />
                    {task.button(t("Ask about this day", "问问 TA 这一天"), ask)}
                </Row>
                <Choice label=t("Flow", "经量") options=vec![t("None", "无"), t("Light", "少"), t("Medium", "中"), t("Heavy", "多")] chosen=flow on_choose=set_flow />
            </div>
        </section>
        {maybe(move || event.get().map(|record| event_editor::editor(record, event, occurring_on.get_value())))}
        {maybe(move || note.get().map(|record| note_editor(record, note)))}
        {maybe(move || dose.get().map(|record| dose_editor(record, dose)))}
    }
    .into_any()
}
