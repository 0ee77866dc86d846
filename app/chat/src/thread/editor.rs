//! Editing a message. The new version becomes a branch, and the old one stays behind the arrows.

use leptos::prelude::*;
use model::chat::Message;
use sync::Record;
use ui::{Button, Field, FieldKind, Notice, ReadError, Row, Shared, Tone, attempt, browser::focus_on, live, maybe, t};

use crate::{
    draft::{Draft, Words, store},
    engine::{Line, say},
    session::Session,
    styles::THREAD_EDITOR,
};

thread_local! {
    static OPEN_EDITORS: Shared<u32> = Shared::default();
    /// Counts the writes of an edit in progress, which tell no reader in this tab.
    static KEPT: Shared<u32> = Shared::default();
}

/// An editor goes with its message when that scrolls far away or changes branch, so its text is kept apart.
fn key_for(thread: &str) -> String {
    format!("edit/{thread}")
}

fn keep(key: String, text: String) {
    attempt(async {
        store(key, Words { text, ..Words::default() }).await?;
        KEPT.with(|count| count.update(|count| *count += 1));
        Ok(())
    });
}

pub fn editor(message: Record<Message>, open: RwSignal<bool>) -> impl IntoView {
    let (session, text) = (Session::current(), RwSignal::new(message.value.text.clone()));
    let (key, has_pictures) = (
        StoredValue::new(key_for(&session.id.get_untracked().unwrap_or_default())),
        !message.value.pictures.is_empty(),
    );
    OPEN_EDITORS.with(|count| count.update(|count| *count += 1));
    on_cleanup(|| OPEN_EDITORS.with(|count| count.update(|count| *count -= 1)));
    Effect::new(|| focus_on("[data-testid=editor]"));

    let save = move || {
        let Some(thread) = session.thread_if_idle() else { return };
        let words = Words { text: text.get_untracked(), pictures: message.value.pictures.clone() };
        let (line, key) =
            (Line { words, replaces: Some(message.clone()), draft_key: Some(key.get_value()) }, key.get_value());
        let on_stored = move || {
            keep(key, String::new());
            session.go_to_end();
        };
        say(thread.id, line, Box::new(on_stored));
    };
    let is_changed = StoredValue::new(false);
    let on_input = move || {
        is_changed.set_value(true);
        keep(key.get_value(), text.get_untracked());
    };
    let cancel = move || {
        if is_changed.get_value() {
            keep(key.get_value(), String::new());
        }
        focus_on("[data-testid=thread]");
        open.set(false);
    };
    let is_blank = Signal::derive(move || !has_pictures && text.with(|text| text.trim().is_empty()));
    view! { class=THREAD_EDITOR,
        <div class="editor">
            <Field label=t("A new version. The old one is kept.", "新的版本。旧的会保留。") kind=FieldKind::Lines value=text handle="editor" on_input />
            <Row>
                <Button label=t("Cancel", "取消") on_press=cancel />
                <Button label=t("Save", "保存") tone=Tone::Primary handle="editor-save" on_press=save disabled=is_blank />
            </Row>
        </div>
    }
}

#[component]
pub fn UnfinishedEdit() -> impl IntoView {
    let (session, draft) = (Session::current(), Draft::current());
    let left = live(&["edit"], move |database| {
        KEPT.with(Shared::get);
        let key = session.id.get().filter(|_| *OPEN_EDITORS.with(Shared::get) == 0).map(|id| key_for(&id));
        async move {
            let Some(key) = key else { return Ok(None) };
            Ok(Some(Words::read(&database, &key).await?)
                .filter(|words| !words.text.is_empty())
                .map(|words| (key, words)))
        }
    });
    let offer = move |(key, words): (String, Words)| {
        let (detail, discard) = (words.text.clone(), Callback::new(move |()| keep(key.clone(), String::new())));
        let take = move || {
            draft.change(|typed| typed.put_first(words.clone()));
            discard.run(());
        };
        view! {
            <Notice title=t("An edit was left unfinished", "有一处修改还没写完") advice=t("This is what you had written.", "这是你当时写的内容。") detail>
                <Button label=t("Put it in the composer", "放进输入框") on_press=take />
                <Button label=t("Discard it", "不要了") on_press=discard />
            </Notice>
        }
    };
    view! {
        <ReadError of=left.reading />
        {maybe(move || left.value.get().flatten().map(offer))}
    }
}
