//! Everything that has been deleted, from any room, until it is restored or deleted forever.

use leptos::prelude::*;
use model::{chat::depth_of, contents::title_of, picture::Picture, time::Millis, words::joined};
use sync::{Database, Edit, LOGGED, Result, Window, time_of};
use ui::{
    Button, DeleteForever, Empty, Frame, IconButton, PictureView, ReadError, Row, dynamic, listed, live, maybe,
    name_of_collection, save, spell_instant, t,
};

use crate::styles::BACKSTAGE_BIN;

const PAGE: u32 = 50;

#[derive(Clone, PartialEq)]
struct Binned {
    collection: String,
    id: String,
    title: String,
    messages: Option<u32>,
    picture: Option<Picture>,
    deleted_at: Option<Millis>,
}

/// Up to `count` of each collection, the last to be deleted first, and whether any has more.
async fn binned(database: Database, count: u32) -> Result<(Vec<Binned>, bool)> {
    let (mut all, mut has_more) = (Vec::new(), false);
    for collection in database.collections().await? {
        let records = database.list_untyped(&collection, &Window { in_bin: true, ..Window::last(count + 1) }).await?;
        has_more |= records.len() > count as usize;
        for record in records.into_iter().take(count as usize) {
            let deletions = record.seen()?.into_iter().filter(|write| write.field == "deleted");
            all.push(Binned {
                collection: collection.clone(),
                title: title_of(&record),
                messages: record.field::<String>("head").map(|head| depth_of(&head) + 1),
                picture: record.field("picture"),
                deleted_at: deletions.filter_map(|write| time_of(&write.change)).max(),
                id: record.id,
            });
        }
    }
    all.sort_by_key(|item| std::cmp::Reverse(item.deleted_at));
    Ok((all, has_more))
}

#[component]
pub fn BinScreen() -> impl IntoView {
    view! { <Frame title=t("The bin", "回收站") latin="LIMBVS" back="/backstage"><Bin /></Frame> }
}

#[component]
fn Bin() -> impl IntoView {
    let (count, doomed) = (RwSignal::new(PAGE), RwSignal::new(None::<Binned>));
    let found = live(&[LOGGED, ui::RECEIVED], move |database| binned(database, count.get()));
    let row = move |mut item: Binned| {
        if item.title.is_empty() {
            item.title = t("Untitled", "未命名").into();
        }
        let size = item.messages.map(|count| {
            if count == 1 { t("{} message", "{} 条消息") } else { t("{} messages", "{} 条消息") }.with(&[&count])
        });
        let when = item.deleted_at.map(|at| t("deleted {}", "{} 删除").with(&[&spell_instant(at)]));
        let facts = joined(
            " · ",
            [&name_of_collection(&item.collection), &size.unwrap_or_default(), &when.unwrap_or_default()],
        );
        let (restore, asked) = (Edit::untyped(&item.collection, &item.id, "deleted", &false), item.clone());
        view! { class=BACKSTAGE_BIN,
            <li data-testid="binned">
                {listed(item.picture.map(|picture| view! { <PictureView picture /> }))}
                <div><p>{item.title}</p><p class="facts">{facts}</p></div>
                <Button label=t("Restore", "恢复") on_press=move || save(restore.clone()) />
                <IconButton icon="bin" label=t("Delete forever", "永久删除") on_press=move || doomed.set(Some(asked.clone())) />
            </li>
        }
    };
    let list = move || {
        match found.value.get() {
        None => ().into_any(),
        Some((all, _)) if all.is_empty() => view! { <Empty title=t("The bin is empty", "回收站是空的") body=t("Whatever you delete, in any room, waits here until you restore it.", "在任何房间删除的东西都会留在这里，随时可以恢复。") /> }.into_any(),
        Some((all, has_more)) => view! { class=BACKSTAGE_BIN,
            <ul>{listed(all.into_iter().map(row))}</ul>
            {listed(has_more.then(|| view! { <Row><Button label=t("Show more", "显示更多") on_press=move || count.update(|count| *count += PAGE) /></Row> }))}
        }.into_any(),
    }
    };
    view! {
        <ReadError of=found.reading />
        {dynamic(list)}
        {maybe(move || doomed.get().map(|Binned { collection, id, title, .. }| view! { <DeleteForever collection id title on_close=move || doomed.set(None) /> }))}
    }
}
