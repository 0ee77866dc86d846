use household::{
    study::{Book, Contents, Highlight},
    under,
};
use leptos::prelude::*;
use sync::{Collection, Record, record_key};
use ui::{Dialog, Editing, Hint, IconButton, Open, ReadError, Row, dynamic, listed, live, t};

use crate::{reader::Spread, styles::CONTENTS};

pub fn contents(
    Spread { book, page, .. }: Spread,
    all: Contents,
    is_open: RwSignal<bool>,
    turn_to: Callback<u32>,
    marking: Open<Highlight>,
) -> AnyView {
    let (window, length, current) =
        (under(&record_key(Book::NAME, &book.id)), book.value.length, all.chapter_at(page.start));
    let highlights = live(&[Highlight::NAME], move |database| {
        let window = window.clone();
        async move { database.list::<Highlight>(&window).await }
    });
    let folio = move |offset: u32| format!("{}%", u64::from(offset) * 100 / u64::from(length.max(1)));
    let go = move |offset| {
        move |_| {
            turn_to.run(offset);
            is_open.set(false);
        }
    };
    let chapter = move |(index, (title, start)): (usize, (String, u32))| {
        view! { class=CONTENTS,
            <button type="button" class="chapter" aria-current=(Some(index) == current).to_string() on:click=go(start)>{title}<span class="folio">{folio(start)}</span></button>
        }
    };
    let passage = move |record: Record<Highlight>| {
        let Highlight { start, text, note, .. } = record.value.clone();
        view! { class=CONTENTS,
            <button type="button" class="passage" on:click=go(start)>{markdown::plain(&text, 140)}<span class="folio">{folio(start)}</span></button>
            <Row><Hint>{note}</Hint><IconButton icon="edit" label=t("Edit the highlight", "编辑划线") on_press=move || marking.set(Some(record.clone())) /></Row>
        }
    };
    let start = all
        .chapters
        .first()
        .is_none_or(|(_, start)| *start > 0)
        .then(|| chapter((usize::MAX, (t("The beginning", "开头").into(), 0))));
    view! { class=CONTENTS,
        <Dialog title=t("Contents", "目录") sheet=true on_close=move || is_open.set(false)>
            <div class="contents">{listed(start)}{listed(all.chapters.into_iter().enumerate().map(chapter))}</div>
            <ReadError of=highlights.reading />
            <div class="contents">{dynamic(move || listed(highlights.value.get().into_iter().flatten().map(passage)))}</div>
        </Dialog>
    }
    .into_any()
}

pub fn highlight_editor(record: Record<Highlight>, open: Open<Highlight>) -> AnyView {
    let (quoted, it) = (markdown::plain(&record.value.text, 600), Editing::open(record));
    it.dialog(t("A highlight", "一处划线"), open, move || {
        view! { <Hint>{quoted}</Hint>{it.lines(t("Your note", "你的批注"), "note", |it| &it.note)} }.into_any()
    })
}
