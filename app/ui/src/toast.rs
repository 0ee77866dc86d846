//! Passing messages. An error stays until it is dismissed.

use std::{cell::Cell, rc::Rc};

use leptos::{prelude::*, task::spawn_local};

use crate::{Button, IconButton, Shared, Tone, browser::sleep, listed, maybe, styles::TOAST, t};

const SHOWN_FOR: i64 = 3500;
const UNDO_FOR: i64 = 12_000;

#[derive(Clone)]
struct Toast {
    id: u32,
    message: String,
    is_error: bool,
    undo: Option<Rc<dyn Fn()>>,
}

thread_local! {
    static TOASTS: Shared<Vec<Toast>> = Shared::default();
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
}

pub fn tell(message: impl Into<String>) {
    expire(show(message.into(), false, None), SHOWN_FOR);
}

/// It stays until it is dismissed.
pub fn remind(message: impl Into<String>) {
    show(message.into(), false, None);
}

pub fn tell_with_undo(message: impl Into<String>, undo: impl Fn() + 'static) {
    expire(show(message.into(), false, Some(Rc::new(undo))), UNDO_FOR);
}

pub fn complain(message: impl Into<String>) {
    show(message.into(), true, None);
}

fn show(message: String, is_error: bool, undo: Option<Rc<dyn Fn()>>) -> u32 {
    let id = LAST_ID.replace(LAST_ID.get() + 1);
    TOASTS.with(|toasts| {
        toasts.update(|toasts| {
            toasts.retain(|toast| toast.message != message);
            toasts.push(Toast { id, message, is_error, undo });
        });
    });
    id
}

fn expire(id: u32, lifetime: i64) {
    spawn_local(async move {
        sleep(lifetime).await;
        dismiss(id);
    });
}

fn dismiss(id: u32) {
    TOASTS.with(|toasts| toasts.update(|toasts| toasts.retain(|toast| toast.id != id)));
}

fn undo(id: u32) {
    let action = TOASTS.with(Shared::peek).iter().find(|toast| toast.id == id).and_then(|toast| toast.undo.clone());
    dismiss(id);
    action.iter().for_each(|undo| undo());
}

/// `children` are standing offers that sit among the toasts.
#[component]
pub fn Toasts(#[prop(into)] shown: Signal<bool>, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let toast = |Toast { id, message, is_error, undo: action }: &Toast| {
        let id = *id;
        let undo = action
            .is_some()
            .then(|| view! { <Button label=t("Undo", "撤销") tone=Tone::Quiet on_press=move || undo(id) /> });
        view! { class=TOAST,
            <div class="toast" role=is_error.then_some("alert")>
                <p>{message.clone()}</p>
                {listed(undo)}
                <IconButton icon="close" label=t("Dismiss", "关闭提示") on_press=move || dismiss(id) />
            </div>
        }
    };
    view! { class=TOAST,
        <div class="toasts" aria-live="polite">
            {maybe(move || shown.get().then(|| listed(TOASTS.with(Shared::get).iter().map(toast))))}
            {children.map(|children| children())}
        </div>
    }
}
