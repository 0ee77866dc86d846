//! Every memory, by its review or by search, a page at a time.

use leptos::prelude::*;
use model::{
    memory::{Memory, Review, review},
    time::Zone,
};
use sync::{Collection, Database, Record, Result};
use ui::{
    Button, Choice, Field, FieldKind, Hint, LocalZone, ReadError, Row, Select, Tone, attempt, browser::now, commit,
    database, dynamic, keyed_list, language, live, maybe, remembering::use_search, t, use_opened,
};

use crate::{
    ROOM, card::MemoryCard, editor::Editor, importing::Importing, sharing::Recalling, states::States, styles::SHELF,
};

const PAGE: usize = 20;

fn passes(filter: &str, memory: &Memory) -> bool {
    match filter {
        "" => true,
        "high" => memory.rating >= 3,
        "low" => memory.rating < 3,
        "today" => memory.at >= LocalZone.start_of_day(now()),
        "pinned" => memory.is_pinned,
        kind => memory.kind == kind,
    }
}

/// Up to one more than `limit`, newest first.
async fn shelved(database: &Database, review: Review, filter: &str, limit: usize) -> Result<Vec<Record<Memory>>> {
    let mut memories = database.list::<Memory>(&review.window(filter.is_empty().then_some(limit as u32 + 1))).await?;
    memories.retain(|memory| passes(filter, &memory.value));
    memories.truncate(limit + 1);
    Ok(memories)
}

pub fn file(memories: Vec<Record<Memory>>, verdict: Review) {
    attempt(async move {
        commit(&review(&database(), &memories, verdict).await?).await?;
        ui::server::core::write_back().await
    });
}

#[component]
pub fn Shelf() -> impl IntoView {
    let (shelf, filter, query, limit) =
        (RwSignal::new(0), RwSignal::new(String::new()), RwSignal::new(String::new()), RwSignal::new(PAGE));
    let (open, is_importing, picked) =
        (use_opened::<Memory>(), RwSignal::new(false), RwSignal::new(Vec::<String>::new()));
    let (hits, is_searching) = (
        use_search(query, Some(Memory::NAME), limit),
        Memo::new(move |_| query.with(|query| !query.trim().is_empty())),
    );
    let found = live(&[Memory::NAME], move |database| {
        let (review, filter, limit) = (Review::ALL[shelf.get()], filter.get(), limit.get());
        let keys = is_searching.get().then(|| {
            hits.map(|(_, hits)| hits.iter().map(|hit| hit.passage.key.clone()).collect::<Vec<_>>()).unwrap_or_default()
        });
        async move {
            let Some(keys) = keys else { return shelved(&database, review, &filter, limit).await };
            let mut memories = Vec::new();
            for (_, id) in keys.iter().filter_map(|key| key.split_once('/')) {
                memories.extend(database.get::<Memory>(id).await?.filter(|memory| !memory.value.deleted));
            }
            Ok(memories)
        }
    });
    let summary = live(ROOM.topics, |database| (language(), (ROOM.line)(database)).1);
    let shown = move || found.map(|all| all.iter().take(limit.get()).cloned().collect::<Vec<_>>()).unwrap_or_default();
    let chosen = Memo::new(move |_| {
        shown().into_iter().filter(|memory| picked.with(|picked| picked.contains(&memory.id))).collect::<Vec<_>>()
    });
    let file_chosen = move |verdict| {
        file(chosen.get_untracked(), verdict);
        picked.set(Vec::new());
    };
    let filters = Signal::derive(|| {
        let own = [
            ("", t("All", "全部")),
            ("high", t("Rated 3 and up", "3 分及以上")),
            ("low", t("Rated under 3", "不到 3 分")),
            ("today", t("Today’s", "今天的")),
            ("pinned", t("Pinned", "置顶")),
        ];
        let kinds = Memory::KINDS.map(|kind| (kind.into(), Memory::kind_name(kind, language()).into()));
        own.map(|(value, name)| (value.into(), name.into())).into_iter().chain(kinds).collect()
    });
    let bulk = move || {
        match chosen.with(Vec::len) {
        0 if found.map(Vec::len) < Some(2) => ().into_any(),
        0 => view! { <Button label=t("Select all", "全选") tone=Tone::Quiet on_press=move || picked.set(shown().into_iter().map(|memory| memory.id).collect()) /> }.into_any(),
        count => view! {
            <span role="status">{t("Selected: {}", "已选 {} 条").with(&[&count])}</span>
            <Button label=t("Approve them", "全部通过") tone=Tone::Primary on_press=move || file_chosen(Review::Approved) />
            <Button label=t("Reject them", "全部驳回") on_press=move || file_chosen(Review::Rejected) />
            <Button label=t("Cancel", "取消") tone=Tone::Quiet on_press=move || picked.set(Vec::new()) />
        }.into_any(),
    }
    };
    let nothing = move || match shelf.get() {
        _ if is_searching.get() || !filter.with(String::is_empty) => t("No memory matches.", "没有符合的记忆。"),
        0 => t(
            "Nothing is waiting. Closing out a chat proposes memories, and you can write your own. Only those that you approve are sent as memories.",
            "没有待审的记忆。给聊天收尾时会提出几条，你也可以自己写。只有你通过的，才会作为记忆发给模型。",
        ),
        1 => t("None is approved yet.", "还没有通过的记忆。"),
        _ => t("None has been rejected.", "没有被驳回的记忆。"),
    };
    let card = move |memory: Record<Memory>| {
        let (id, first) = (memory.id.clone(), memory.clone());
        let memory = Memo::new(move |before: Option<&Record<Memory>>| {
            found
                .map(|all| all.iter().find(|memory| memory.id == id).cloned())
                .flatten()
                .unwrap_or_else(|| before.unwrap_or(&first).clone())
        });
        view! { <MemoryCard memory picked open /> }
    };
    view! { class=SHELF,
        <div class="vignette"></div>
        <p class="summary">{move || summary.value.get().unwrap_or_default()}</p>
        <div class="rooms">
            <div class="main">
                <Row>
                    <Button label=t("Write a memory", "写一条记忆") tone=Tone::Primary icon="edit"
                        on_press=move || open.set(Some(Record::new(database().new_id(), Memory::pending(String::new(), String::new(), now())))) />
                    <Button label=t("Import a text", "导入文本") icon="upload" on_press=move || is_importing.set(true) />
                </Row>
                <div class="finding">
                    <Field label=t("Search all memories", "搜索全部记忆") kind=FieldKind::Search value=query />
                    <div hidden=move || is_searching.get()><Select label=t("Only", "只看") options=filters chosen=filter on_choose=move |value: String| filter.set(value) /></div>
                </div>
                <div hidden=move || is_searching.get()>
                    <Choice label=t("Shelf", "分类") options=vec![t("Pending", "待审"), t("Approved", "已通过"), t("Rejected", "已驳回")] chosen=shelf on_choose=move |index: usize| shelf.set(index) />
                </div>
                <ReadError of=found.reading />
                <ReadError of=hits.reading />
                <Row>{dynamic(bulk)}</Row>
                <div class="cards">{keyed_list(shown, |memory| memory.id.clone(), card)}</div>
                {maybe(move || (found.map(Vec::is_empty) == Some(true)).then(|| view! { class=SHELF, <div class="summary"><Hint>{nothing()}</Hint></div> }))}
                {maybe(move || (found.map(Vec::len) > Some(limit.get())).then(|| view! {
                    <Row><Button label=t("Show more", "显示更多") on_press=move || limit.update(|limit| *limit += 2 * PAGE) /></Row>
                }))}
            </div>
            <div class="main"><States /><crate::lore::Lorebook /><Recalling /></div>
        </div>
        {maybe(move || open.get().map(|memory| view! { <Editor memory on_close=move || open.set(None) /> }))}
        <Importing open=is_importing />
    }
}
