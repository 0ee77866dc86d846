//! Starts sync once the page is usable. Its code is fetched only by a browser that syncs.

use leptos::{
    prelude::*,
    task::spawn_local,
    wasm_split::{SplitLoaderError, wasm_split},
};
use model::contents::SYNCING;
use ui::{
    browser::sleep,
    database, is_ready, on_topic,
    server::{STATUS, Status},
};

const PAUSE_BEFORE_FETCHING_AGAIN: i64 = 5000;

#[wasm_split(syncing, wasm_split_path = ::leptos::wasm_split, fallible)]
fn keep_in_step() -> Result<(), SplitLoaderError> {
    ui::server::syncing::keep_in_step();
    Ok(())
}

pub fn sync_once_ready() {
    let is_started = StoredValue::new(false);
    Effect::new(move || {
        on_topic(SYNCING);
        if is_ready() {
            spawn_local(async move {
                // If the store cannot be read, every screen says so.
                if matches!(database().local(SYNCING).await, Ok(Some(_)))
                    && is_started.try_update_value(|is| std::mem::replace(is, true)) == Some(false)
                {
                    while keep_in_step().await.is_err() {
                        STATUS.with(|status| status.set(Status::Offline(0)));
                        sleep(PAUSE_BEFORE_FETCHING_AGAIN).await;
                    }
                }
            });
        }
    });
}
