//! The life of the page: served, *started* once it is hydrated and knows the settings, and *ready* once its first
//! data is on screen.

use std::{
    cell::{Cell, RefCell},
    pin::pin,
};

use futures::{channel::oneshot, future::select};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    Shared, Text, attempt,
    browser::{mark_page, next_frame, sleep},
    journal::finish_unfinished,
    settings,
};

const PAUSE_BEFORE_EXTRAS: i64 = 150;

thread_local! {
    static IS_STARTED: Shared<bool> = Shared::default();
    static IS_READY: Shared<bool> = Shared::default();
    static WAITING: RefCell<Vec<oneshot::Sender<()>>> = const { RefCell::new(Vec::new()) };
    static HAS_SCREEN: Cell<bool> = const { Cell::new(false) };
    static READS: Cell<u32> = const { Cell::new(0) };
    static OCCUPATIONS: Shared<u32> = Shared::default();
}

/// Until this is true the page must stay as the server drew it, or hydration would meet a page that it does not know.
pub fn is_started() -> bool {
    *IS_STARTED.with(Shared::get)
}

/// True a moment after `data-ready`, when the page has been painted and anything else may be fetched.
pub fn is_ready() -> bool {
    *IS_READY.with(Shared::get)
}

/// Reads the settings while `hydration` runs, and then lets the page change.
pub async fn start(hydration: impl Future<Output = ()>) {
    // First in line, so that every other read sees what the last page left unfinished.
    let reading = async { (finish_unfinished().await, settings::read().await) };
    let ((finished, found), ()) = futures::join!(reading, hydration);
    attempt(async { finished });
    settings::adopt(found);
    IS_STARTED.with(|started| started.set(true));
    mark_page("data-started", "");
    WAITING.take();
    check();
}

pub(crate) async fn started() {
    if !*IS_STARTED.with(Shared::peek) {
        let (wake, woken) = oneshot::channel();
        WAITING.with_borrow_mut(|waiting| waiting.push(wake));
        woken.await.unwrap_or_default();
    }
}

/// Every screen calls this once.
pub fn screen_title(title: Text) {
    Effect::new(move || {
        document().set_title(&format!("{} · kimi-room", title.get()));
        HAS_SCREEN.set(true);
        check();
    });
}

/// Holds back `data-ready` while it lives.
pub(crate) struct FirstRead(());

impl FirstRead {
    pub fn begin() -> Self {
        READS.set(READS.get() + 1);
        Self(())
    }
}

impl Drop for FirstRead {
    fn drop(&mut self) {
        READS.set(READS.get() - 1);
        check();
    }
}

fn check() {
    let is_due =
        || !*IS_READY.with(Shared::peek) && *IS_STARTED.with(Shared::peek) && HAS_SCREEN.get() && READS.get() == 0;
    if is_due() {
        spawn_local(async move {
            // What has just been read may draw parts that start reads of their own.
            // A hidden tab has no frames.
            select(pin!(next_frame()), pin!(sleep(50))).await;
            if is_due() {
                mark_page("data-ready", "");
                sleep(PAUSE_BEFORE_EXTRAS).await;
                IS_READY.with(|ready| ready.set_if_changed(true));
            }
        });
    }
}

/// Work that a reload would interrupt. No new version is offered while one lives.
#[must_use]
pub struct Occupation(());

impl Occupation {
    pub fn begin() -> Self {
        OCCUPATIONS.with(|count| count.update(|count| *count += 1));
        Self(())
    }
}

impl Drop for Occupation {
    fn drop(&mut self) {
        OCCUPATIONS.with(|count| count.update(|count| *count -= 1));
    }
}

pub fn is_occupied() -> bool {
    *OCCUPATIONS.with(Shared::get) > 0
}
