use import::export::Conversation;
use leptos::{prelude::*, task::spawn_local};
use model::{
    chat::{Pin, Thread, whole_path},
    time::{Zone, spell_date},
};
use sync::{Collection, Edit, Record, order_at};
use ui::{
    Button, DeleteForever, Dialog, Icon, IconButton, LocalZone,
    browser::{describe, download, now},
    complain, database, delete_with_undo, language, save, settings, t,
};

use crate::{rename::Rename, styles::HISTORY_LIST};

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub thread: Record<Thread>,
    pub is_pinned: bool,
    /// The name of the thread that it was forked from.
    pub parent: Option<String>,
}

pub fn name_of(thread: &Thread) -> String {
    Some(thread.name()).filter(|name| !name.is_empty()).map_or_else(|| t("Untitled", "未命名").into(), Into::into)
}

fn size_of(thread: &Thread) -> String {
    if thread.length() == 1 { t("{} message", "{} 条消息") } else { t("{} messages", "{} 条消息") }
        .with(&[&thread.length()])
}

#[derive(Clone, Copy, PartialEq)]
enum Open {
    Nothing,
    Menu,
    Rename,
    Forever,
}

#[component]
pub fn EntryView(entry: Entry) -> impl IntoView {
    let Entry { thread, is_pinned, parent } = entry;
    let (Record { id, value, .. }, open) = (thread.clone(), RwSignal::new(Open::Nothing));
    let facts = [
        Some(format!("{} · {}", spell_date(LocalZone.local(value.updated).date(), language()), size_of(&value))),
        parent.map(|parent| t("forked from “{}”", "分叉自“{}”").with(&[&parent])),
        value.is_off_record.then(|| t("off the record", "不留记录").into()),
        value.memory.as_ref().map(|_| t("kept as a memory", "已存为记忆").into()),
    ];
    let href = (!value.deleted).then(|| format!("/chat?thread={id}"));
    let action = match value.deleted {
        true => view! {
            <Button label=t("Restore", "恢复") on_press=move || save(Edit::field::<Thread>(&id, "deleted", &false)) />
            <IconButton icon="bin" label=t("Delete forever", "永久删除") on_press=move || open.set(Open::Forever) />
        }.into_any(),
        false => view! { <IconButton icon="more" label=t("More", "更多") handle="thread-menu" on_press=move || open.set(Open::Menu) /> }.into_any(),
    };
    view! { class=HISTORY_LIST,
        <li data-testid="history-entry">
            <a href=href>
                <span class="name">{is_pinned.then(|| view! { <span role="img" aria-label=t("Pinned", "已置顶")><Icon name="pin" /></span> })}{name_of(&value)}</span>
                <span class="words">{value.preview.clone()}</span>
                <span class="facts">{facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</span>
            </a>
            {action}
            {move || match open.get() {
                Open::Nothing => ().into_any(),
                Open::Forever => view! { <DeleteForever collection=Thread::NAME.into() id=thread.id.clone() title=name_of(&thread.value) on_close=move || open.set(Open::Nothing) /> }.into_any(),
                Open::Menu => menu(thread.clone(), is_pinned, open).into_any(),
                Open::Rename => view! { <Rename thread=thread.clone() on_close=move || open.set(Open::Nothing) /> }.into_any(),
            }}
        </li>
    }
}

fn menu(thread: Record<Thread>, is_pinned: bool, open: RwSignal<Open>) -> impl IntoView {
    let summary = format!("{} · {}", name_of(&thread.value), size_of(&thread.value));
    let deleted = t("In the bin: {}", "已移到回收站：{}").with(&[&summary]);
    let thread = StoredValue::new(thread);
    let then_close = move |act: &dyn Fn(Record<Thread>)| {
        act(thread.get_value());
        open.set(Open::Nothing);
    };
    let bin = move || then_close(&|thread| delete_with_undo::<Thread>(&thread.id, deleted.clone()));
    let pin = move || {
        then_close(&|thread| save(Edit::put(&thread.id, &Pin { order: (!is_pinned).then(|| order_at(now())) })))
    };
    view! {
        <Dialog title=t("This conversation", "这段对话") on_close=move || open.set(Open::Nothing)>
            <p>{summary}</p>
            <Button label=t("Rename", "重命名") icon="edit" on_press=move || open.set(Open::Rename) />
            <Button label=if is_pinned { t("Unpin", "取消置顶") } else { t("Pin", "置顶") } icon="pin" on_press=pin />
            <Button label=t("Export as Markdown", "导出为 Markdown") icon="download" on_press=move || then_close(&|thread| export(thread.value, "md")) />
            <Button label=t("Export as JSON", "导出为 JSON") icon="download" on_press=move || then_close(&|thread| export(thread.value, "json")) />
            <Button label=t("Move to the bin", "移到回收站") icon="bin" on_press=bin />
        </Dialog>
    }
}

fn export(thread: Thread, extension: &'static str) {
    spawn_local(async move {
        if let Err(why) = write_out(&thread, extension).await {
            complain(t("The conversation could not be exported. ({})", "没能导出这段对话。（{}）").with(&[&why]));
        }
    });
}

async fn write_out(thread: &Thread, extension: &str) -> Result<(), String> {
    let messages = whole_path(&database(), thread.head.as_deref()).await.map_err(|error| error.to_string())?;
    let title = name_of(thread);
    let conversation =
        Conversation { title: &title, messages: &messages, settings: &settings(Clone::clone), language: language() };
    let (media_type, text) = match extension {
        "json" => ("application/json", conversation.to_json().map_err(|error| error.to_string())?),
        _ => ("text/markdown", conversation.to_markdown(&LocalZone, false)),
    };
    download(&format!("{title}.{extension}"), media_type, &text).map_err(|error| describe(&error))
}
