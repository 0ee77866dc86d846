use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// A hybrid logical clock reading and a random suffix, in hex, so that ids sort by time.
pub type ChangeId = String;

/// Values stay raw JSON, so that what this version does not understand is carried untouched.
pub(crate) type Fields = BTreeMap<String, Box<RawValue>>;

/// One field as one change set it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Write {
    pub field: String,
    pub change: ChangeId,
}

/// Sets some fields of one record. `null` unsets a field.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Change {
    pub id: ChangeId,
    pub collection: String,
    pub record: String,
    pub fields: Fields,
    /// The writes that were on screen when editing began. Any other write to these fields survives beside this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<Write>,
}

/// A change at its place in one device's series, which counts from 1.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Entry {
    pub replica: String,
    pub position: u64,
    pub change: Change,
}

pub(crate) fn log_key(replica: &str, position: u64) -> String {
    format!("{replica}/{position:012}")
}

pub(crate) fn record_key(collection: &str, id: &str) -> String {
    format!("{collection}/{id}")
}
