//! Every conversation: the list, its bin, and search.

mod entry;
mod results;

use futures::future::join_all;
use leptos::prelude::*;
use model::chat::{Pin, Thread};
use sync::{Collection, Database, Record, Result, Window};
use ui::{
    Button, Choice, Empty, Field, FieldKind, Frame, LinkButton, ReadError, Row, Tone, keyed_list, live, maybe, t,
};

use self::{
    entry::{Entry, EntryView},
    results::Results,
};
use crate::{engine::recover_abandoned, styles::HISTORY_LIST};

const PAGE: u32 = 30;

#[component]
pub fn HistoryScreen() -> impl IntoView {
    view! { <Frame title=t("History", "历史") latin="ANNALES" back="/chat"><Shelves /></Frame> }
}

#[component]
fn Shelves() -> impl IntoView {
    recover_abandoned();
    let (query, shelf) = (RwSignal::new(String::new()), RwSignal::new(0));
    let is_searching = Memo::new(move |_| query.with(|query| !query.trim().is_empty()));
    view! {
        <Field label=t("Search every conversation and room", "搜索全部对话和房间") kind=FieldKind::Search value=query handle="search" />
        {move || match is_searching.get() {
            true => view! { <Results query /> }.into_any(),
            false => view! {
                <Choice label=t("Show", "显示") options=vec![t("Conversations", "对话"), t("Bin", "回收站")] chosen=shelf on_choose=move |index: usize| shelf.set(index) />
                <Threads in_bin=Signal::derive(move || shelf.get() == 1) />
            }
            .into_any(),
        }}
    }
}

/// The pinned, and then the newest `count`. Also says whether there are more.
async fn entries(database: Database, in_bin: bool, count: u32) -> Result<(Vec<Entry>, bool)> {
    let pins = database.list::<Pin>(&Window { descending: true, ..Window::default() }).await?;
    let is_pinned = |thread: &Record<Thread>| pins.iter().any(|pin| pin.id == thread.id);
    let mut newest = database.list::<Thread>(&Window { in_bin, ..Window::last(count + 1) }).await?;
    let has_more = newest.len() > count as usize;
    newest.truncate(count as usize);
    let mut threads = Vec::new();
    if !in_bin {
        for pinned in join_all(pins.iter().map(|pin| database.get::<Thread>(&pin.id))).await {
            threads.extend(pinned?.filter(|thread| !thread.value.deleted));
        }
        newest.retain(|thread| !is_pinned(thread));
    }
    let mut entries = Vec::new();
    for thread in threads.into_iter().chain(newest) {
        let parent = match thread.value.lineage.last() {
            Some(fork) => database.get::<Thread>(&fork.thread).await?.map(|parent| parent.value.name().to_owned()),
            None => None,
        };
        entries.push(Entry { is_pinned: is_pinned(&thread), thread, parent });
    }
    Ok((entries, has_more))
}

#[component]
fn Threads(in_bin: Signal<bool>) -> impl IntoView {
    let count = RwSignal::new(PAGE);
    let found = live(&[Thread::NAME, Pin::NAME], move |database| entries(database, in_bin.get(), count.get()));
    let empty = move || {
        match in_bin.get() {
        true => view! { <Empty title=t("The bin is empty", "回收站是空的") body=t("A deleted conversation waits here until you restore it.", "删除的对话会留在这里，随时可以恢复。") /> }.into_any(),
        false => view! {
            <Empty title=t("Nothing has been said yet", "还没有对话") body=t("Every conversation will be kept here.", "每一段对话都会留在这里。")>
                <LinkButton label=t("Begin one", "去聊天") tone=Tone::Primary href="/chat" />
            </Empty>
        }
        .into_any(),
    }
    };
    // Everything that a row shows, so that it is drawn again if any of it changes.
    let key = |Entry { thread: Record { id, value, .. }, is_pinned, parent }: &Entry| {
        format!("{id} {} {:?} {:?} {} {is_pinned} {parent:?}", value.name(), value.head, value.memory, value.deleted)
    };
    view! { class=HISTORY_LIST,
        <ReadError of=found.reading />
        <ul>
            {keyed_list(move || found.map(|(entries, _)| entries.clone()).unwrap_or_default(), key, |entry| view! { <EntryView entry /> })}
        </ul>
        {maybe(move || (found.map(|(entries, _)| entries.is_empty()) == Some(true)).then(empty))}
        {maybe(move || (found.map(|(_, has_more)| *has_more) == Some(true)).then(|| view! {
            <Row><Button label=t("Show more", "显示更多") on_press=move || count.update(|count| *count += PAGE) /></Row>
        }))}
    }
}
