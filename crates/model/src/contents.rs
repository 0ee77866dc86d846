//! What the house holds, whatever the collection: names for the bin, and sums of space.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sync::{Collection, Database, Fields, Log, Record, Result, State, Window};

use crate::{
    chat::Thread,
    time::{DAY, Millis, Zone},
    words::Language,
};

const TITLE_LENGTH: usize = 60;

/// The device-only key that is set while this browser syncs.
pub const SYNCING: &str = "syncing";
/// The device-only keys of when this browser last synced, and last saved a backup.
pub const SYNCED_AT: &str = "synced-at";
pub const BACKED_UP_AT: &str = "backed-up-at";

/// Text that a room offers to search and recall. A record's `at` dates it, and `is_sample: true` keeps it from models.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Source {
    pub collection: &'static str,
    /// The fields to index: texts, or lists of them.
    pub texts: &'static [&'static str],
    /// With this, no model sees it until the person turns on the switch of that name, in English and Chinese.
    pub private_as: Option<[&'static str; 2]>,
}

impl Source {
    pub const fn shared(collection: &'static str, texts: &'static [&'static str]) -> Self {
        Self { collection, texts, private_as: None }
    }

    pub const fn private(collection: &'static str, texts: &'static [&'static str], switch: [&'static str; 2]) -> Self {
        Self { collection, texts, private_as: Some(switch) }
    }
}

/// When and where the person is.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub now: Millis,
    pub zone: &'a dyn Zone,
    pub language: Language,
}

impl Moment<'_> {
    pub fn today(self) -> chrono::NaiveDate {
        self.zone.local(self.now).date()
    }
}

/// A line about today, and the key of the record that it comes from.
#[derive(Debug, Clone, PartialEq)]
pub struct Fact {
    pub key: String,
    pub line: String,
}

impl Fact {
    pub fn of<T: Collection>(record: &Record<T>, line: String) -> Self {
        Self { key: sync::record_key(T::NAME, &record.id), line }
    }
}

/// A room's few lines about today.
pub type Today = for<'a> fn(&'a Database, Moment<'a>) -> futures::future::LocalBoxFuture<'a, Result<Vec<Fact>>>;

/// What every room has to say about today, shared or not.
pub async fn facts_of(rooms: &[Option<Today>], database: &Database, moment: Moment<'_>) -> Result<Vec<Fact>> {
    let facts = futures::future::join_all(rooms.iter().flatten().map(|today| today(database, moment))).await;
    Ok(facts.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

/// The zone and language of the device that synced last. The server goes by them where the settings follow the device.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Locale {
    pub zone: String,
    pub language: Language,
}

impl Collection for Locale {
    const NAME: &'static str = "locale";
}

impl Locale {
    pub const ID: &'static str = "last";
}

/// Has the name of the series that the device wrote when it began to sync.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Device {
    pub name: String,
}

impl Collection for Device {
    const NAME: &'static str = "devices";
}

/// When, and what the server then held.
pub async fn last_sync(database: &Database) -> Result<Option<(Millis, State)>> {
    Ok(database.local(SYNCED_AT).await?.as_deref().map(serde_json::from_str).transpose()?)
}

/// How many changes and pictures the server did not have at the last sync.
pub async fn unsent(database: &Database) -> Result<u64> {
    let (ours, (_, theirs)) = (database.state().await?, last_sync(database).await?.unwrap_or_default());
    Ok(ours.lead_over(&theirs) + theirs.wanted.iter().filter(|key| !ours.wanted.contains(key)).count() as u64)
}

pub async fn last_backup(database: &Database) -> Result<Option<Millis>> {
    Ok(database.local(BACKED_UP_AT).await?.and_then(|at| at.parse().ok()))
}

/// For a browser that does not sync: something worth keeping has been said since the last backup, a fortnight or more ago.
pub async fn is_backup_due(database: &Database) -> Result<bool> {
    let (last, newest) = (last_backup(database).await?.unwrap_or(0), database.list::<Thread>(&Window::last(5)).await?);
    let has_news =
        newest.iter().filter(|thread| thread.value.updated > last).map(|thread| thread.value.length()).sum::<u32>()
            >= 20;
    Ok(has_news && database.now() - last > 14 * DAY && database.local(SYNCING).await?.is_none())
}

/// Records that nobody wrote, and nobody would read.
pub fn is_bookkeeping(collection: &str) -> bool {
    ["bookmarks", "pins", "charges", "devices", "mutes", "samples", "contents", "locale", "loop", "runs"]
        .contains(&collection)
}

/// The field that holds a record's prose.
pub fn body_field(record: &Record<Fields>) -> Option<&'static str> {
    ["text", "note"].into_iter().find(|field| record.value.contains_key(*field))
}

/// Empty if it has no words at all.
pub fn title_of(record: &Record<Fields>) -> String {
    let mut texts = ["title", "name", "opening", "text", "note", "endpoint"]
        .into_iter()
        .filter_map(|field| record.field::<String>(field));
    texts.find(|text| !text.trim().is_empty()).map(|text| markdown::plain(&text, TITLE_LENGTH)).unwrap_or_default()
}

/// A text of the last record of a window: enough for a tile, without the code of the record's type.
pub async fn last_text(database: &Database, collection: &str, field: &str, window: Window) -> Result<Option<String>> {
    let last = database.list_untyped(collection, &Window { descending: true, limit: Some(1), ..window }).await?.pop();
    Ok(last.and_then(|record| record.field::<String>(field)).filter(|text| !text.trim().is_empty()))
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Space {
    pub records: u64,
    pub pictures: u64,
    /// Of the records as they stand and their pictures. The log holds about as much text again.
    pub bytes: u64,
}

pub async fn space_by_collection(database: &Database) -> Result<BTreeMap<String, Space>> {
    let mut all = BTreeMap::<_, Space>::new();
    for collection in database.collections().await? {
        let (mut slices, space) = (database.slices(&collection), all.entry(collection.clone()).or_default());
        while let Some(slice) = slices.next::<Box<RawValue>>().await? {
            space.records += slice.len() as u64;
            space.bytes += slice.iter().map(|record| record.value.get().len() as u64).sum::<u64>();
        }
    }
    for (_, collection, bytes) in database.blobs_in_use().await? {
        let space = all.entry(collection).or_default();
        (space.pictures, space.bytes) = (space.pictures + 1, space.bytes + bytes);
    }
    Ok(all)
}
