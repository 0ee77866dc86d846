use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use model::contents::{Fact, Moment, Source};
use sync::{Collection, Database, Record, Result};

use crate::{LocalZone, Text, attempt, browser::now, database, language};

pub type Today = for<'a> fn(&'a Database, Moment<'a>) -> LocalBoxFuture<'a, Result<Vec<Fact>>>;
/// Fetches each room's [`Today`]. `None` if the code could not be fetched.
pub type TodayLoader = fn() -> LocalBoxFuture<'static, Option<&'static [Option<Today>]>>;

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
    /// Its other addresses, without the first slash.
    pub also_at: &'static [&'static str],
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
    static TODAY: std::cell::Cell<Option<TodayLoader>> = const { std::cell::Cell::new(None) };
    static OFFERINGS: std::cell::Cell<&'static [Offering]> = const { std::cell::Cell::new(&[]) };
}

pub fn install_offerings(offerings: &'static [Offering], today: TodayLoader) {
    OFFERINGS.set(offerings);
    TODAY.set(Some(today));
}

/// What every room has to say about today, shared or not.
pub async fn facts_of_today() -> Result<Vec<Fact>> {
    let (database, moment) = (database(), Moment { now: now(), zone: &LocalZone, language: language() });
    let Some(load) = TODAY.get() else { return Ok(Vec::new()) };
    let rooms = load().await.ok_or(sync::Error::Missing("the rooms' code".into()))?;
    let facts = futures::future::join_all(rooms.iter().flatten().map(|today| today(&database, moment))).await;
    Ok(facts.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

pub fn offerings() -> &'static [Offering] {
    OFFERINGS.get()
}

/// The record that a room has open. Search and recall link to one with `?open=<id>`.
pub fn use_opened<T: Collection + Send + Sync>() -> RwSignal<Option<Record<T>>> {
    let open = RwSignal::new(None);
    if let Some(id) = leptos_router::hooks::use_query_map().get_untracked().get("open") {
        attempt(async move { database().get(&id).await.map(|found| drop(open.try_set(found))) });
    }
    open
}
