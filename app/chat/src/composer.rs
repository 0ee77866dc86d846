use leptos::{html, prelude::*};
use leptos_router::hooks::use_navigate;
use ui::{
    FileButton, Icon, IconButton, ReadError,
    browser::{files_of, focus, is_plain_enter, logged, matches_media, property},
    dynamic, is_started, site_pictures, t, tell,
};

use crate::{
    draft::Draft,
    engine::{Line, Phase},
    later,
    session::Session,
    styles::COMPOSER,
    switcher::{SET_UP, Switcher},
};

#[component]
pub fn Composer() -> impl IntoView {
    let (session, draft, navigate) = (Session::current(), Draft::current(), use_navigate());
    let area = NodeRef::<html::Textarea>::new();
    let send = Callback::new(move |()| {
        let (words, Some(thread)) = (draft.words.get_untracked(), session.id.get_untracked()) else { return };
        if draft.preparing.get_untracked() > 0 {
            return tell(t("The picture is not ready yet.", "图片还没处理好。"));
        } else if words.text.trim().is_empty() && words.pictures.is_empty() {
            return;
        } else if !session.has_model.get_untracked() {
            return navigate(SET_UP, Default::default());
        }
        let line = Line { words: words.clone(), replaces: None, draft_key: draft.key() };
        later::say(
            thread.clone(),
            line,
            Box::new(move || {
                if session.id.try_get_untracked() == Some(Some(thread)) {
                    draft.remove(&words);
                    session.go_to_end();
                }
            }),
        );
    });
    follow_draft(area, draft);

    let pressed = move |event: web_sys::KeyboardEvent| {
        if is_plain_enter(&event) && (event.ctrl_key() || event.meta_key() || !matches_media("(pointer: coarse)")) {
            event.prevent_default();
            send.run(());
        }
    };
    let pasted = move |event: web_sys::ClipboardEvent| {
        // Text copied from a document often comes with a picture of itself.
        let data = event.clipboard_data().filter(|data| data.get_data("text/plain").unwrap_or_default().is_empty());
        later::attach_files(draft, files_of(data.and_then(|data| data.files())));
    };
    let is_running = Memo::new(move |_| {
        session
            .activity()
            .is_some_and(|activity| !matches!(*activity.phase.get(), Phase::Idle | Phase::Saving | Phase::Queued))
    });
    let press = move |event: web_sys::MouseEvent| match is_running.get_untracked() {
        // The second half of a double click on Send.
        true if event.detail() > 1 => {}
        true => session.activity().iter().for_each(|activity| activity.stop()),
        false => send.run(()),
    };
    view! { class=COMPOSER,
        <div class="composer">
            <ReadError of=draft.reading />
            <Switcher />
            <Attachments />
            <div class="line">
                <Attach />
                <textarea node_ref=area rows="1" data-testid="composer" aria-label=t("Message", "消息") placeholder=t("Write something…", "写点什么…")
                    on:input=move |event| draft.change(|words| words.text = event_target_value(&event)) on:keydown=pressed on:paste=pasted></textarea>
                {later::dictation}
                // One button, so that keyboard focus stays on it. Pressing it leaves a phone's keyboard up.
                <button type="button" class="seal" on:mousedown=|event| event.prevent_default() on:click=press
                    data-testid=move || if is_running.get() { "stop" } else { "send" }
                    aria-label=move || if is_running.get() { t("Stop", "停止") } else { t("Send", "发送") }.get()>
                    {dynamic(move || view! { <Icon name=if is_running.get() { "stop" } else { "send" } /> })}
                </button>
            </div>
        </div>
    }
}

/// The text area is written to only when it differs, so typing and input methods are never disturbed.
fn follow_draft(area: NodeRef<html::Textarea>, draft: Draft) {
    Effect::new(move |has_run: Option<bool>| {
        let Some(area) = area.get() else { return false };
        if has_run != Some(true) {
            // The served page could be typed into before this code arrived.
            if !area.value().is_empty() {
                draft.change(|words| words.text = area.value());
            }
            if !matches_media("(pointer: coarse)") {
                focus(&area);
            }
        }
        draft.words.with(|words| (area.value() != words.text).then(|| area.set_value(&words.text)));
        let style = web_sys::HtmlElement::style(&area);
        if property(&style, "fieldSizing").is_none() {
            logged(style.set_property("height", "auto"));
            logged(style.set_property("height", &format!("{}px", area.scroll_height() + 2)));
        }
        true
    });
}

#[component]
fn Attach() -> impl IntoView {
    let (draft, open, label) = (Draft::current(), RwSignal::new(false), t("Add a picture", "添加图片"));
    let on_files = move |files| later::attach_files(draft, files);
    let has_choice = Memo::new(|_| is_started() && !site_pictures().is_empty());
    dynamic(move || {
        match has_choice.get() {
        true => view! {
            <IconButton icon="picture" label on_press=move || open.set(true) />
            {move || later::picture_picker(open)}
        }
        .into_any(),
        false => view! { <FileButton label icon="picture" accept="image/*" handle="attach" multiple=true bare=true on_files /> }.into_any(),
    }
    })
}

#[component]
fn Attachments() -> impl IntoView {
    let draft = Draft::current();
    let pictures = Memo::new(move |_| draft.words.with(|words| words.pictures.clone()));
    view! { class=COMPOSER,
        <div class="attachments">
            {move || later::attachments(pictures)}
            <p role="status">{move || if draft.preparing.get() > 0 { t("Preparing the picture…", "正在处理图片…").get() } else { "" }}</p>
        </div>
    }
}
