//! What the house itself needs only once a page is usable. It shares the chat's later chunk.

use std::hint::black_box;

use leptos::wasm_split::{SplitLoaderError, wasm_split};
use ui::{Deferred, Importers, Today};

use crate::{rooms::TODAY, routes::take_in_the_chat};

#[derive(Clone, Copy)]
pub struct Later {
    pub keep_in_step: fn(),
    pub watch_reminders: fn(),
    pub today: &'static [Option<Today>],
}

static LATER: Later =
    Later { keep_in_step: ui::server::syncing::keep_in_step, watch_reminders: crate::reminders::watch, today: &TODAY };

pub fn take_in() {
    black_box(&LATER);
}

#[wasm_split(later, wasm_split_path = ::leptos::wasm_split, fallible)]
pub fn load() -> Result<Later, SplitLoaderError> {
    take_in_the_chat();
    Ok(ui::in_browser(|| LATER))
}

#[wasm_split(importers, wasm_split_path = ::leptos::wasm_split, fallible)]
fn importers() -> Result<Importers, SplitLoaderError> {
    take_in_the_chat();
    Ok(ui::in_browser(|| moving::IMPORTERS))
}

pub const DEFERRED: Deferred = Deferred {
    today: || Box::pin(async { load().await.ok().map(|later| later.today) }),
    importers: || Box::pin(async { importers().await.ok() }),
};
