//! Starts sync once the page is usable.

use leptos::{prelude::*, task::spawn_local};
use model::contents::SYNCING;
use ui::{
    browser::sleep,
    database, is_ready, on_topic,
    server::{STATUS, Status},
};

const PAUSE_BEFORE_FETCHING_AGAIN: i64 = 5000;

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
                    while crate::later::load().await.map(|later| (later.keep_in_step)()).is_err() {
                        STATUS.with(|status| status.set(Status::Offline(0)));
                        sleep(PAUSE_BEFORE_FETCHING_AGAIN).await;
                    }
                }
            });
        }
    });
}
