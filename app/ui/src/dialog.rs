use leptos::{html, prelude::*};
use wasm_bindgen::JsCast;

use crate::{
    Button, IconButton, Ornament, Row, Shared, Text, Toasts, Tone,
    browser::{focus, keep_while_shown, logged},
    styles::DIALOG,
    t,
};

thread_local! {
    static OPEN: Shared<u32> = Shared::default();
}

/// A modal dialog covers everything outside itself, so the topmost one shows the toasts.
pub fn open_dialogs() -> u32 {
    *OPEN.with(Shared::get)
}

struct Opened(Option<web_sys::Element>);

impl Drop for Opened {
    fn drop(&mut self) {
        OPEN.with(|open| open.update(|open| *open -= 1));
        let is_focus_lost = document().active_element().is_none_or(|element| element.tag_name() == "BODY");
        self.0.iter().filter(|_| is_focus_lost).for_each(|opener| focus(opener.unchecked_ref()));
    }
}

/// Open for as long as it is rendered. A `sheet` rises from the foot of a phone and stands at the side of a desktop.
#[component]
pub fn Dialog(
    title: Text,
    #[prop(into)] on_close: Callback<()>,
    #[prop(optional)] sheet: bool,
    children: Children,
) -> impl IntoView {
    let (dialog, level) = (NodeRef::<html::Dialog>::new(), RwSignal::new(0));
    keep_while_shown(move || {
        let (dialog, opener) = (dialog.get()?, document().active_element());
        logged(dialog.show_modal());
        OPEN.with(|open| open.update(|open| *open += 1));
        level.set(*OPEN.with(Shared::peek));
        Some(Opened(opener))
    });
    let close = move || on_close.try_run(()).unwrap_or_default();
    let close_from_backdrop = move |event: web_sys::MouseEvent| {
        if event.target() == dialog.get_untracked().map(Into::into) {
            close();
        }
    };
    view! { class=DIALOG,
        <dialog node_ref=dialog class:sheet=sheet aria-label=title on:close=move |_: web_sys::Event| close() on:click=close_from_backdrop>
            <div class="panel">
                <div class="head">
                    <h2>{title}</h2>
                    <IconButton icon="close" label=t("Close", "关闭") on_press=close />
                </div>
                <Ornament name="vine" />
                {children()}
            </div>
            <Toasts shown=Signal::derive(move || open_dialogs() == level.get()) />
        </dialog>
    }
}

/// For the few actions that ask first. Prefer an undo.
#[component]
pub fn Confirm(title: Text, body: Text, action: Text, #[prop(into)] on_answer: Callback<(bool,)>) -> impl IntoView {
    view! {
        <Dialog title on_close=move || on_answer.run((false,))>
            <p>{body}</p>
            <Row>
                <Button label=t("Cancel", "取消") on_press=move || on_answer.run((false,)) />
                <Button label=action tone=Tone::Primary handle="confirm" on_press=move || on_answer.run((true,)) />
            </Row>
        </Dialog>
    }
}
