//! Queries that run again whenever what they read is written, in this tab or another.

use std::{cell::Cell, rc::Rc};

use futures::{FutureExt, future::LocalBoxFuture};
use leptos::{prelude::*, task::spawn_local};
use sync::{Database, Error, Result};

use crate::{
    Button, Notice, database, maybe,
    readiness::{FirstRead, started},
    store::track,
    t,
};

/// Whether the last read failed, and the way to try again.
#[derive(Clone, Copy)]
pub struct Reading {
    error: RwSignal<Option<Error>>,
    retry: Trigger,
}

pub struct Live<T: 'static> {
    /// `None` until a read has succeeded, so a failure can never pass for an empty room.
    pub value: RwSignal<Option<T>>,
    pub reading: Reading,
}

impl<T> Clone for Live<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Live<T> {}

impl<T: Send + Sync + 'static> Live<T> {
    pub fn map<U>(self, read: impl FnOnce(&T) -> U) -> Option<U> {
        self.value.try_with(|value| value.as_ref().map(read)).flatten()
    }

    /// Without subscribing.
    pub fn peek<U>(self, read: impl FnOnce(&T) -> U) -> Option<U> {
        self.value.try_with_untracked(|value| value.as_ref().map(read)).flatten()
    }
}

type Publish = Box<dyn FnOnce()>;

/// `topics` are the collections and device-only folders that `query` reads. Signals that it reads before its future
/// starts are followed too. Show failures with [`ReadError`].
pub fn live<T, F>(topics: &'static [&'static str], query: impl Fn(Database) -> F + 'static) -> Live<T>
where
    T: PartialEq + Send + Sync + 'static,
    F: Future<Output = Result<T>> + 'static,
{
    let value = RwSignal::new(None);
    let publish = move |found| -> Publish {
        Box::new(move || {
            if value.with_untracked(|shown| shown.as_ref() != Some(&found)) {
                value.set(Some(found));
            }
        })
    };
    let reading =
        follow(topics, Box::new(move |database| query(database).map(move |found| found.map(publish)).boxed_local()));
    Live { value, reading }
}

/// The part that does not depend on the type, so that it is compiled once.
fn follow(
    topics: &'static [&'static str],
    query: Box<dyn Fn(Database) -> LocalBoxFuture<'static, Result<Publish>>>,
) -> Reading {
    let reading = Reading { error: RwSignal::new(None), retry: Trigger::new() };
    let newest_shown = Rc::new(Cell::new(0));
    Effect::new(move |previous: Option<u32>| {
        topics.iter().copied().for_each(track);
        reading.retry.track();
        let (run, newest_shown) = (previous.unwrap_or(0) + 1, newest_shown.clone());
        let (first_read, found) = (previous.is_none().then(FirstRead::begin), query(database()));
        spawn_local(async move {
            let found = found.await;
            started().await;
            if !reading.error.is_disposed() && run > newest_shown.get() {
                newest_shown.set(run);
                let error = found.map(|publish| publish()).err();
                if reading.error.with_untracked(|shown| *shown != error) {
                    reading.error.set(error);
                }
            }
            drop(first_read);
        });
        run
    });
    reading
}

#[component]
pub fn ReadError(of: Reading) -> impl IntoView {
    maybe(move || {
        of.error.get().map(|error| {
            let title = t("This could not be read", "没能读取");
            let advice = t(
                "Nothing has been changed or lost. Try again, or reload the page.",
                "内容没有被改动，也没有丢失。请重试，或刷新页面。",
            );
            view! {
                <Notice title advice detail=error.to_string()>
                    <Button label=t("Try again", "重试") on_press=move || of.retry.notify() />
                </Notice>
            }
        })
    })
}
