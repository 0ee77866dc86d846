//! The code that draws messages, Markdown and all. An empty chat is usable without it, so it is a chunk of its own.

use std::cell::Cell;

use leptos::{
    prelude::*,
    wasm_split::{SplitLoaderError, wasm_split},
};
use model::chat::Line;

use super::line::LineView;

type Draw = fn(Line) -> AnyView;

pub static DRAW: Draw = |line| view! { <LineView line /> }.into_any();

thread_local! {
    static LOADED: Cell<Option<Draw>> = const { Cell::new(None) };
}

#[wasm_split(messages, wasm_split_path = ::leptos::wasm_split, fallible)]
fn fetch() -> Result<Draw, SplitLoaderError> {
    Ok(ui::in_browser(|| DRAW))
}

pub async fn load() -> sync::Result<()> {
    if LOADED.get().is_none() {
        LOADED.set(Some(fetch().await.map_err(|_| sync::Error::Missing("the code that draws messages".into()))?));
    }
    Ok(())
}

/// Once [`load`] has succeeded.
pub fn draw(line: Line) -> Option<AnyView> {
    LOADED.get().map(|draw| draw(line))
}
