use futures::future::LocalBoxFuture;
use leptos::prelude::*;
pub use model::contents::Today;
use model::contents::{Fact, Moment, Source, facts_of, last_text};
use sync::{Database, Result};

use crate::{Importers, LocalZone, Text, browser::now, database, language};

/// Another address of a room, without the first slash, and the collections that are shown there.
pub type Annex = (&'static str, &'static [&'static str]);

/// Code that the house fetches on request. Each gives `None` if it could not be fetched.
#[derive(Clone, Copy)]
pub struct Deferred {
    pub today: Fetch<&'static [Option<Today>]>,
    pub importers: Fetch<Importers>,
}

type Fetch<T> = fn() -> LocalBoxFuture<'static, Option<T>>;

/// All that the house knows about a room. See `docs/addons.md`.
#[derive(Clone, Copy)]
pub struct Room {
    /// It opens at `/room/<id>`. People's choices are stored under it, so it never changes.
    pub id: &'static str,
    pub name: Text,
    /// The tile that it takes until the person says otherwise, from 0. `None` is a link at the foot.
    pub default_tile: Option<usize>,
    /// Its collections, which `line` reads.
    pub topics: &'static [&'static str],
    /// The live line on its tile. This loads with the landing, so keep it small.
    pub line: fn(Database) -> LocalBoxFuture<'static, Result<String>>,
    /// The text that it offers to search and recall.
    pub sources: &'static [Source],
    /// A few lines about today, for the companion. Each is sent only if a model may see the record that it names.
    pub today: Option<Today>,
    pub also_at: &'static [Annex],
    /// This, and all that it uses, loads when the room is first opened.
    pub screen: fn() -> AnyView,
}

impl Room {
    pub fn path(&self) -> String {
        format!("/room/{}", self.id)
    }
}

/// What any screen may know of a room without loading it.
#[derive(Clone, Copy)]
pub struct Offering {
    pub room: &'static str,
    pub also_at: &'static [Annex],
    pub name: Text,
    pub topics: &'static [&'static str],
    pub sources: &'static [Source],
}

impl Offering {
    pub fn all_sources(offerings: &[Self]) -> Vec<Source> {
        offerings.iter().flat_map(|offering| offering.sources).copied().collect()
    }
}

thread_local! {
    static DEFERRED: std::cell::Cell<Option<Deferred>> = const { std::cell::Cell::new(None) };
    static OFFERINGS: std::cell::Cell<&'static [Offering]> = const { std::cell::Cell::new(&[]) };
}

pub fn install_offerings(offerings: &'static [Offering], deferred: Deferred) {
    OFFERINGS.set(offerings);
    DEFERRED.set(Some(deferred));
}

/// What every room has to say about today, shared or not.
pub async fn facts_of_today() -> Result<Vec<Fact>> {
    let (database, moment) = (database(), moment());
    let Some(Deferred { today: load, .. }) = deferred() else { return Ok(Vec::new()) };
    let rooms = load().await.ok_or(sync::Error::Missing("the rooms' code".into()))?;
    facts_of(rooms, &database, moment).await
}

pub fn offerings() -> &'static [Offering] {
    OFFERINGS.get()
}

pub(crate) fn deferred() -> Option<Deferred> {
    DEFERRED.get()
}

pub fn moment() -> Moment<'static> {
    Moment { now: now(), zone: &LocalZone, language: language() }
}

/// For a tile: the title of the last record of a collection.
pub fn newest_or(
    database: Database,
    collection: &'static str,
    otherwise: Text,
) -> LocalBoxFuture<'static, Result<String>> {
    Box::pin(async move {
        Ok(last_text(&database, collection, "title", sync::Window::default())
            .await?
            .unwrap_or_else(|| otherwise.into()))
    })
}
