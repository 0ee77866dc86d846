use leptos::prelude::*;
use model::chat::Message;
use sync::Record;
use ui::{
    Button, Field, FieldKind, Row, Tone,
    browser::{find, focus},
    t,
};

use crate::{
    engine::{Line, say},
    session::Session,
    styles::THREAD_EDITOR,
};

/// The edited message becomes a new branch. The old one stays, behind the arrows.
pub fn editor(message: Record<Message>, open: RwSignal<bool>) -> impl IntoView {
    let (session, text) = (Session::current(), RwSignal::new(message.value.text.clone()));
    let has_pictures = !message.value.pictures.is_empty();
    let keep = move || {
        let Some(thread) = session.thread_if_idle() else { return };
        let line = Line {
            text: text.get_untracked(),
            pictures: message.value.pictures.clone(),
            replaces: Some(message.clone()),
            draft_key: None,
        };
        say(thread.id, line, Box::new(move || session.go_to_end()));
    };
    Effect::new(|| find("[data-testid=editor]").iter().for_each(focus));
    view! { class=THREAD_EDITOR,
        <div class="editor">
            <Field label=t("A new version. The old one is kept.", "新的版本。旧的会保留。") kind=FieldKind::Lines value=text handle="editor" />
            <Row>
                <Button label=t("Cancel", "取消") on_press=move || open.set(false) />
                <Button label=t("Save", "保存") tone=Tone::Primary handle="editor-save" on_press=keep
                    disabled=Signal::derive(move || !has_pictures && text.with(|text| text.trim().is_empty())) />
            </Row>
        </div>
    }
}
