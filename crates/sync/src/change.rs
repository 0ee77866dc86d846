use serde::{Deserialize, Serialize};

use crate::{Error, Fields, Result, Row, Span};

/// A hybrid logical clock reading and a random suffix, in hex, so that ids sort by time.
pub type ChangeId = String;

pub(crate) const TICKS_PER_MILLISECOND: u64 = 1 << 16;
pub(crate) const TICK_DIGITS: usize = 16;
/// So that any change fits in a request.
pub(crate) const LARGEST_CHANGE: usize = 16 << 20;

/// One field as one change set it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Write {
    pub field: String,
    pub change: ChangeId,
}

/// Sets some fields of one record, where `null` unsets a field; or else forgets some records.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Change {
    pub id: ChangeId,
    pub collection: String,
    pub record: String,
    /// Values stay raw JSON, so that what this version does not understand is carried untouched.
    pub fields: Fields,
    /// The writes that were on screen when editing began. Any other write to these fields survives beside this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<Write>,
    /// The keys of records that are deleted forever.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forgets: Vec<String>,
}

impl Change {
    pub fn record_key(&self) -> String {
        record_key(&self.collection, &self.record)
    }

    pub fn blobs(&self) -> impl Iterator<Item = &str> {
        blobs_in(&self.fields)
    }

    /// Leaves only its id and which record it was about.
    pub fn blank(&mut self) {
        (self.fields, self.replaces) = Default::default();
    }

    /// Roughly, in bytes.
    pub fn size(&self) -> usize {
        self.fields.values().map(|value| value.get().len()).chain(self.forgets.iter().map(String::len)).sum()
    }

    pub(crate) fn tick(&self) -> Result<u64> {
        tick_of(&self.id).ok_or_else(|| Error::Unreadable(format!("{} is not a change id", self.id)))
    }
}

fn tick_of(change: &str) -> Option<u64> {
    u64::from_str_radix(change.get(..TICK_DIGITS)?, 16).ok()
}

/// When a change was made, in milliseconds since 1970, by the fastest clock that its device had heard of.
pub fn time_of(change: &str) -> Option<i64> {
    (tick_of(change)? / TICKS_PER_MILLISECOND).try_into().ok()
}

/// A change at its place in one device's series, which counts from 1.
#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    pub replica: String,
    pub position: u64,
    pub change: Change,
}

pub(crate) fn log_key(replica: &str, position: u64) -> String {
    format!("{replica}/{position:012}")
}

pub(crate) fn log_row(entry: &Entry) -> Result<Row> {
    let sort = Some(changes_to(&entry.change.record_key(), &entry.change.id).from);
    Ok(Row { key: log_key(&entry.replica, entry.position), sort, body: serde_json::to_string(entry)? })
}

/// The log's rows for a record whose change ids begin with `id`.
pub(crate) fn changes_to(record: &str, id: &str) -> Span {
    Span { by_sort: true, ..Span::between(format!("{record}\u{1}{id}"), format!("{record}\u{1}{id}~")) }
}

/// From the end, where the ids of one conversation differ.
pub(crate) fn is_same(id: &str, other: &str) -> bool {
    id.as_bytes().last() == other.as_bytes().last() && id == other
}

pub fn record_key(collection: &str, id: &str) -> String {
    format!("{collection}/{id}")
}

/// A member called `source`, at any depth, names a blob if it holds a SHA-256. Text cannot pass for one, since its
/// quotes are escaped.
pub fn blobs_in(fields: &Fields) -> impl Iterator<Item = &str> {
    let values = fields.values().flat_map(|value| value.get().split(r#""source":""#).skip(1));
    values
        .filter_map(|rest| rest.get(..65)?.strip_suffix('"'))
        .filter(|key| key.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')))
}
