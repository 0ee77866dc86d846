//! Reading together: the talk beside a page.

use household::study::{Book, Gloss, Page};
use leptos::prelude::*;
use sync::{Collection, Edit, Record, Result, record_key};
use ui::{
    Button, Editing, Field, Open, ReadError, Row, Tone, attempt, commit, database, dynamic, fresh, language, listed,
    live, maybe,
    models::{Errand, Task},
    save, t,
};

use crate::{reader::Spread, styles::MARGIN};

fn gloss(book: &str, page: &Page, text: &str, is_companions: bool) -> Result<Edit> {
    let Record { id, value, .. } = fresh(Gloss {
        part_of: record_key(Book::NAME, book),
        start: page.start,
        text: text.into(),
        is_companions,
        ..Gloss::default()
    });
    Edit::put(&format!("{book}/{id}"), &value)
}

pub fn margin(spread: Signal<Option<Spread>>) -> AnyView {
    let (task, typed, open) = (Task::default(), RwSignal::new(String::new()), Open::<Gloss>::default());
    let talk = live(&[Gloss::NAME], move |database| {
        let window = spread.get().map(|Spread { book, page, .. }| page.window(&book.id));
        async move { if let Some(window) = window { database.list::<Gloss>(&window).await } else { Ok(Vec::new()) } }
    });
    let ask_about = move |Spread { book, page, .. }: Spread| {
        let (id, read) = (book.id.clone(), page.clone());
        let errand = async move {
            let turns = read.talk(&database(), &book, language()).await?;
            // What was marked on later pages would give the book away.
            Ok(Errand {
                about: turns.last().filter(|_| turns.len() > 1).map_or(read.text, |turn| turn.text.clone()),
                turns,
                apart_from: Some(book.id),
            })
        };
        task.run(errand, move |answer| {
            save(gloss(&id, &page, answer, true));
            Some(())
        });
    };
    let say = move || {
        let (Some(spread), text) = (spread.get_untracked(), typed.get_untracked()) else { return };
        if text.trim().is_empty() || task.is_running.get_untracked() {
            return;
        }
        attempt(async move {
            commit(&gloss(&spread.book.id, &spread.page, text.trim(), false)?.into()).await?;
            typed.try_set(String::new());
            ask_about(spread);
            Ok(())
        });
    };
    let line = move |record: Record<Gloss>| {
        let Gloss { text, is_companions, .. } = record.value.clone();
        view! { class=MARGIN,
            <button type="button" class="gloss" data-testid="gloss" data-by=if is_companions { "companion" } else { "person" } on:click=move |_| open.set(Some(record.clone()))>{text}</button>
        }
    };
    let editor = move |record| {
        let it = Editing::<Gloss>::open(record);
        it.dialog(t("In the margin", "页边的话"), open, move || {
            it.lines(t("Words", "内容"), "text", |it| &it.text)
        })
    };
    view! { class=MARGIN,
        <section class="margin" aria-label=t("In the margin", "页边的话")>
            <ReadError of=talk.reading />
            {dynamic(move || listed(talk.value.get().into_iter().flatten().map(line)))}
            {task.arriving()}
            <Field label=t("Say something about this page", "就这一页说点什么") value=typed on_enter=say />
            <Row>
                {task.button(t("What do they think?", "TA 怎么看？"), move || spread.get_untracked().into_iter().for_each(ask_about))}
                <Button label=t("Say it", "说") tone=Tone::Primary disabled=Signal::derive(move || task.is_running.get() || typed.with(|typed| typed.trim().is_empty())) on_press=say />
            </Row>
        </section>
        {maybe(move || open.get().map(editor))}
    }
    .into_any()
}
