//! One page of a book. The place that it keeps is an offset in the text.

use household::{
    Kept,
    study::{Book, Contents, Gloss, Highlight, Leaf, Page, Status, read_page},
};
use leptos::{html, prelude::*};
use model::words::joined;
use sync::{Collection, Database, Record, Result, record_key};
use ui::{
    Button, Empty, IconButton, LinkButton, Open, ReadError, Row, Tone,
    browser::{call, keep_while_shown, listen, logged, now, property},
    dynamic, fresh, listed, live, maybe, open_dialogs, save, t, tell,
};
use wasm_bindgen::{JsCast, JsValue};

use crate::{
    book_editor::{self, name},
    contents::{contents, highlight_editor},
    margin::margin,
    styles::READER,
};

#[derive(Clone, PartialEq)]
pub struct Spread {
    pub book: Record<Book>,
    pub page: Page,
    highlights: Vec<Record<Highlight>>,
}

/// `opened` is the id of a book, or of something written in one, which gives the page until another is `turned` to.
async fn read(database: Database, opened: String, turned: Option<u32>) -> Result<Option<Spread>> {
    let id = opened.split('/').next().unwrap_or_default();
    let Some(book) = database.get::<Book>(id).await?.filter(|book| !book.value.deleted) else { return Ok(None) };
    let mut offset = turned;
    for collection in [Highlight::NAME, Gloss::NAME].into_iter().filter(|_| turned.is_none() && opened != id) {
        offset = offset
            .or(database.get_untyped(collection, &opened).await?.map(|record| record.field("start").unwrap_or(0)));
    }
    let page = read_page(&database, id, offset.unwrap_or(book.value.place)).await?.unwrap_or_default();
    Ok(Some(Spread { highlights: database.list(&page.window(id)).await?, book, page }))
}

/// The selection's offset within `prose`, and its length. `None` unless it begins there.
fn selected_in(prose: &JsValue) -> Option<(usize, usize)> {
    let selection = logged(call(&window(), "getSelection", &[]))
        .filter(|selection| property(selection, "isCollapsed").is_some_and(|is| is.is_falsy()))?;
    let (range, before) =
        (logged(call(&selection, "getRangeAt", &[0.into()]))?, logged(call(&document(), "createRange", &[]))?);
    let start = property(&range, "startContainer")
        .filter(|node| call(prose, "contains", std::slice::from_ref(node)).is_ok_and(|is| is.is_truthy()))?;
    logged(call(&before, "setStart", &[prose.clone(), 0.into()]).and(call(
        &before,
        "setEnd",
        &[start, property(&range, "startOffset")?],
    )))?;
    let length = |range| Some(logged(call(range, "toString", &[]))?.as_string()?.len());
    length(&before).zip(length(&range))
}

pub fn reader(opened: String) -> AnyView {
    let (turned, shows_contents, prose) = (RwSignal::new(None), RwSignal::new(false), NodeRef::<html::Div>::new());
    let (editing, marking, id) = (
        Open::<Book>::default(),
        Open::<Highlight>::default(),
        Contents::id(opened.split('/').next().unwrap_or_default()),
    );
    let found =
        live(&[Book::NAME, Highlight::NAME, Leaf::NAME], move |database| read(database, opened.clone(), turned.get()));
    let chapters = live(&[Contents::NAME], move |database| {
        let id = id.clone();
        async move { Ok(database.get_or_default::<Contents>(&id).await?.value) }
    });
    let spread = Signal::derive(move || found.value.get().flatten());
    let turn_to = Callback::new(move |offset: u32| {
        let Some(Spread { book, .. }) = spread.get_untracked().filter(|spread| offset < spread.book.value.length)
        else {
            return;
        };
        turned.set(Some(offset));
        save(
            book.edit(|book| {
                (book.place, book.opened_at, book.status) =
                    (offset, now(), if book.status == Status::Want { Status::Reading } else { book.status });
                book.refile();
            })
            .map(sync::Edit::overruling),
        );
        prose
            .get_untracked()
            .filter(|prose| prose.get_bounding_client_rect().top() < 0.0)
            .iter()
            .for_each(|_| window().scroll_to_with_x_and_y(0.0, 0.0));
    });
    let turn = move |is_onward: bool| {
        let offset = spread
            .get_untracked()
            .and_then(|Spread { page, .. }| if is_onward { Some(page.end()) } else { page.start.checked_sub(1) });
        offset.into_iter().for_each(|offset| turn_to.run(offset));
    };
    keep_while_shown(move || {
        listen(&document(), "keydown", move |event| {
            let (event, is_typing) = (
                event.unchecked_ref::<web_sys::KeyboardEvent>(),
                ui::browser::find("input:focus, textarea:focus").is_some(),
            );
            let key = ["ArrowLeft", "ArrowRight"].iter().position(|key| *key == event.key());
            key.filter(|_| !is_typing && !event.shift_key() && !event.alt_key() && untrack(open_dialogs) == 0)
                .into_iter()
                .for_each(|index| turn(index == 1));
        })
    });
    let mark = move || {
        let Some(Spread { book, page, .. }) = spread.get_untracked() else { return };
        let (start, length) = prose.get_untracked().and_then(|prose| selected_in(&prose)).unwrap_or_else(|| {
            tell(t("Nothing was selected, so the whole page is marked.", "没有选中文字，已标记整页。"));
            (0, page.text.len())
        });
        let text = page.text.get(start..(start + length).min(page.text.len())).unwrap_or_default().into();
        let Record { id, value, .. } = fresh(Highlight {
            part_of: record_key(Book::NAME, &book.id),
            start: page.start + start as u32,
            text,
            ..Highlight::default()
        });
        save(sync::Edit::put(&format!("{}/{id}", book.id), &value));
    };
    let stretch = |(is_marked, text): (bool, &str)| match is_marked {
        true => view! { class=READER, <mark>{text.to_owned()}</mark> }.into_any(),
        false => view! { <span>{text.to_owned()}</span> }.into_any(),
    };
    let of = move |read: fn(&Spread, &Contents) -> String| {
        move || {
            spread
                .get()
                .zip(chapters.value.get())
                .map(|(spread, contents)| read(&spread, &contents))
                .unwrap_or_default()
        }
    };
    let running = of(|Spread { book, page, .. }, contents| {
        joined(
            " · ",
            [&name(&book.value), contents.chapter_at(page.start).map_or("", |index| &contents.chapters[index].0)],
        )
    });
    let percent = of(|Spread { book, page, .. }, _| {
        (u64::from(page.end()) * 100 / u64::from(book.value.length.max(1))).to_string()
    });
    let arrow = move |icon, label, is_onward: bool| {
        let is_end = Memo::new(move |_| {
            spread.get().is_none_or(
                |Spread { book, page, .. }| if is_onward { page.end() >= book.value.length } else { page.start == 0 },
            )
        });
        dynamic(move || view! { <IconButton icon label disabled=is_end.get() on_press=move || turn(is_onward) /> })
    };
    let (is_gone, words) = (
        Memo::new(move |_| found.map(Option::is_none)),
        Memo::new(move |_| spread.get().map(|spread| (spread.page, spread.highlights))),
    );
    let book = move || {
        view! { class=READER,
        <div class="reader">
            <article class="page" data-colour=move || spread.get().map(|spread| spread.book.value.colour % Book::COLOURS)>
                <p class="running" data-testid="running">{running}</p>
                <div class="prose" data-testid="page" node_ref=prose>{dynamic(move || listed(words.get().map(|(page, highlights)| listed(page.marked(&highlights).into_iter().map(stretch)))))}</div>
                <div class="turning">
                    {arrow("back", t("The page before", "上一页"), false)}
                    <p class="thread" style=("--share", move || format!("calc({} / 100)", percent()))>{percent}"%"</p>
                    {arrow("forward", t("The next page", "下一页"), true)}
                </div>
            </article>
            {margin(spread)}
        </div>
        <Row>
            <Button label=t("Highlight", "划线") icon="edit" on_press=mark />
            <Button label=t("Contents", "目录") icon="history" on_press=move || shows_contents.set(true) />
            <Button label=t("About the book", "书的信息") tone=Tone::Quiet on_press=move || editing.set(spread.get_untracked().map(|spread| spread.book)) />
        </Row>
    }.into_any()
    };
    let gone = || {
        view! {
        <Empty title=t("That book is not on the shelf", "书架上没有这本书") body=t("It may be in the bin.", "它可能在回收站里。")><LinkButton label=t("Back to the shelf", "回到书架") href="/room/study" /></Empty>
    }.into_any()
    };
    view! {
        <ReadError of=found.reading />
        <ReadError of=chapters.reading />
        {maybe(move || is_gone.get().map(|is_gone| if is_gone { gone() } else { book() }))}
        {maybe(move || shows_contents.get().then(|| spread.get_untracked().zip(chapters.value.get())).flatten().map(|(spread, all)| contents(spread, all, shows_contents, turn_to, marking)))}
        {maybe(move || editing.get().map(|record| book_editor::editor(record, editing)))}
        {maybe(move || marking.get().map(|record| highlight_editor(record, marking)))}
    }
    .into_any()
}
