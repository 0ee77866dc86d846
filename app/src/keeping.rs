//! Starts sync and reminders once the page is usable. Their code is fetched only by a browser that has a use for it.

use household::calendar::Event;
use leptos::{prelude::*, task::spawn_local};
use model::contents::SYNCING;
use sync::{Collection, Window};
use ui::{
    browser::sleep,
    database, is_ready, on_topic,
    server::{STATUS, Status},
};

use crate::later;

const PAUSE_BEFORE_FETCHING_AGAIN: i64 = 5000;

pub fn start_once_ready() {
    let started = StoredValue::new([false; 2]);
    Effect::new(move || {
        [SYNCING, Event::NAME].into_iter().for_each(on_topic);
        if !is_ready() {
            return;
        }
        spawn_local(async move {
            // If the store cannot be read, every screen says so.
            let syncs = matches!(database().local(SYNCING).await, Ok(Some(_)));
            let has_events = matches!(database().count(Event::NAME, &Window::last(1)).await, Ok(1));
            let is_first = |index: usize| {
                started.try_update_value(|started| std::mem::replace(&mut started[index], true)) == Some(false)
            };
            let due = [syncs && is_first(0), has_events && is_first(1)];
            while due.contains(&true) {
                if let Ok(later) = later::load().await {
                    return [later.keep_in_step, later.watch_reminders]
                        .iter()
                        .zip(due)
                        .filter(|(_, is_due)| *is_due)
                        .for_each(|(start, _)| start());
                } else if due[0] {
                    STATUS.with(|status| status.set(Status::Offline(0)));
                }
                sleep(PAUSE_BEFORE_FETCHING_AGAIN).await;
            }
        });
    });
}
