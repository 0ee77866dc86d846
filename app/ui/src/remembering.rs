//! The tab's one [`Library`], kept in step with the store in the background.

use std::{cell::Cell, rc::Rc, sync::Arc};

use futures::lock::{Mutex, OwnedMutexGuard};
use leptos::{prelude::*, task::spawn_local};
use model::{chat::Message, contents::Source};
use recall::{Hit, Library, Passage};
use sync::{Collection, LOGGED, Result};

use crate::{
    Live,
    browser::{now, sleep},
    database, encoded, language, live,
    room::{Offering, offerings},
    store::{RECEIVED, track, writes_so_far},
};

/// Out of the way of whatever follows a write.
const PAUSE_BEFORE_INDEXING: i64 = 400;
const PAUSE_BEFORE_SEARCHING: i64 = 120;

thread_local! {
    static LIBRARY: Arc<Mutex<Library>> = Arc::new(Mutex::new(Library::new(&sources())));
    /// The count of writes at which it was last known to be up to date.
    static FRESH_AT: Cell<Option<u64>> = const { Cell::new(None) };
}

pub fn sources() -> Vec<Source> {
    Offering::all_sources(offerings())
}

/// Up to date, unless that takes longer than `patience`, in milliseconds, as a first indexing of years can.
pub async fn library_within(patience: i64) -> Result<OwnedMutexGuard<Library>> {
    let since = now();
    loop {
        // Taken afresh for each step, so that a question never waits for the whole of an indexing.
        let (mut library, writes) = (LIBRARY.with(Arc::clone).lock_owned().await, writes_so_far());
        if FRESH_AT.get() == Some(writes)
            || (now() - since > patience && Box::pin(library.make_do(&database())).await?)
        {
            return Ok(library);
        } else if !Box::pin(library.step(&database())).await? {
            FRESH_AT.set(Some(writes));
            return Ok(library);
        }
    }
}

pub async fn library() -> Result<OwnedMutexGuard<Library>> {
    library_within(i64::MAX).await
}

/// For as long as the component that calls this is shown.
pub fn keep_library_fresh() {
    let is_due = Rc::new(Cell::new(false));
    Effect::new(move || {
        track(LOGGED);
        track(RECEIVED);
        let is_due = is_due.clone();
        if !is_due.replace(true) {
            spawn_local(async move {
                sleep(PAUSE_BEFORE_INDEXING).await;
                // The next question meets the same failure, and shows it.
                drop(library().await);
                is_due.set(false);
            });
        }
    });
}

/// Where a record is shown. A message needs a `thread` that reaches it.
pub fn address_of(passage: &Passage, thread: Option<&str>) -> Option<String> {
    let (collection, id) = passage.key.split_once('/')?;
    if collection == Message::NAME {
        return Some(format!("/chat?thread={}&message={}", encoded(thread?), encoded(id)));
    }
    let offering = offerings().iter().find(|offering| offering.topics.contains(&collection))?;
    let annex = offering.also_at.iter().find(|(_, collections)| collections.contains(&collection));
    Some(format!(
        "/{}?open={}&in={collection}",
        annex.map_or(format!("room/{}", offering.room), |(path, _)| (*path).into()),
        encoded(id)
    ))
}

/// The query that was answered, and up to one more hit than `limit`, newest first.
pub fn use_search(
    query: RwSignal<String>,
    collection: Option<&'static str>,
    limit: RwSignal<usize>,
) -> Live<(String, Vec<Hit>)> {
    live(&[LOGGED, RECEIVED], move |database| {
        let (asked, limit, language) = (query.get(), limit.get(), language());
        async move {
            let (is_current, mut hits) =
                (|| query.try_with_untracked(|typed| *typed == asked) == Some(true), Vec::new());
            if !asked.trim().is_empty() {
                sleep(PAUSE_BEFORE_SEARCHING).await;
                let library = library().await?;
                let mut search = library.search(&asked, collection);
                while hits.len() <= limit
                    && is_current()
                    && let Some(more) = library.more(&database, &mut search, language).await?
                {
                    hits.extend(more);
                }
            }
            hits.truncate(limit + 1);
            Ok((asked, hits))
        }
    })
}
