//! A field's live values are its writes that nothing replaces. The latest of them is shown.
//!
//! A replaced write is forgotten, so a record does not grow with its edits. That is sound because the log hands each
//! change to the fold exactly once; the order does not matter.

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use crate::{
    Change, ChangeId, Fields, Record, Result, Row, Write,
    change::{is_same, record_key},
};

/// What a stored record holds besides the values on show.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct History {
    /// Which change wrote which of the shown fields.
    pub shown: Vec<(ChangeId, Vec<String>)>,
    /// Live writes that a later one outshines but does not replace.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<(Write, Box<RawValue>)>,
    /// Writes that were replaced before they arrived.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub awaited: Vec<Write>,
}

/// Begins the row of a record that is deleted forever. Its id follows.
pub(crate) const TOMBSTONE: char = '!';

/// How a record stood in the store when it was read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Absent,
    Stored,
    Forgotten,
}

#[derive(Debug)]
pub(crate) struct Folded {
    pub presence: Presence,
    pub collection: String,
    pub id: String,
    pub is_changed: bool,
    live: Vec<(Write, Box<RawValue>)>,
    awaited: Vec<Write>,
}

pub(crate) fn null() -> Box<RawValue> {
    RawValue::NULL.to_owned()
}

impl Folded {
    pub fn open(collection: &str, id: &str, stored: Option<&str>) -> Result<Self> {
        let presence = stored.map_or(Presence::Absent, |row| {
            if row.starts_with(TOMBSTONE) { Presence::Forgotten } else { Presence::Stored }
        });
        let mut folded = Self {
            presence,
            collection: collection.into(),
            id: id.into(),
            is_changed: false,
            live: Vec::new(),
            awaited: Vec::new(),
        };
        if let Some(stored) = stored.filter(|_| folded.presence == Presence::Stored) {
            let record: Record<Fields> = serde_json::from_str(stored)?;
            let history = record.history()?;
            (folded.live, folded.awaited) = (history.others, history.awaited);
            for (change, fields) in history.shown {
                for field in fields {
                    let value = record.value.get(&field).map_or_else(null, Clone::clone);
                    folded.live.push((Write { field, change: change.clone() }, value));
                }
            }
        }
        Ok(folded)
    }

    pub fn is(&self, collection: &str, id: &str) -> bool {
        is_same(&self.id, id) && self.collection == collection
    }

    pub fn writes(&self) -> impl Iterator<Item = &Write> {
        self.live.iter().map(|(write, _)| write)
    }

    pub fn apply(&mut self, change: &Change) {
        self.is_changed = true;
        for replaced in &change.replaces {
            match self.live.iter().position(|(write, _)| write == replaced) {
                Some(index) => drop(self.live.remove(index)),
                None if self.awaited.contains(replaced) => {}
                None => self.awaited.push(replaced.clone()),
            }
        }
        for (field, value) in &change.fields {
            let write = Write { field: field.clone(), change: change.id.clone() };
            match self.awaited.iter().position(|awaited| *awaited == write) {
                Some(index) => drop(self.awaited.remove(index)),
                None => self.live.push((write, value.clone())),
            }
        }
    }

    pub fn into_row(self) -> Result<Row> {
        let mut history = History { awaited: self.awaited, ..History::default() };
        let mut values = Fields::new();
        for (write, value) in &self.live {
            // Two devices that wrote the same thing agree, so both writes count as shown and an edit replaces both.
            let rivals = self.live.iter().filter(|(rival, _)| rival.field == write.field);
            let outshone =
                rivals.max_by_key(|(rival, _)| &rival.change).is_some_and(|(_, latest)| latest.get() != value.get());
            if outshone {
                history.others.push((write.clone(), value.clone()));
                continue;
            }
            match history.shown.iter_mut().find(|(change, _)| *change == write.change) {
                Some((_, fields)) => fields.push(write.field.clone()),
                None => history.shown.push((write.change.clone(), vec![write.field.clone()])),
            }
            if value.get() != "null" {
                values.insert(write.field.clone(), value.clone());
            }
        }
        let (key, sort) = (record_key(&self.collection, &self.id), sort_key(&self.collection, &self.id, &values));
        let record = Record { id: self.id, value: values, history: Some(to_raw_value(&history)?) };
        Ok(Row { key, sort, body: serde_json::to_string(&record)? })
    }
}

/// The index folder of a collection's live records, or of its deleted ones.
pub(crate) fn shelf(collection: &str, in_bin: bool) -> String {
    format!("{}/{collection}", if in_bin { "bin" } else { "live" })
}

fn sort_key(collection: &str, id: &str, values: &Fields) -> Option<String> {
    // An `order` that is not text belongs to a version that we do not know, so it is kept but not indexed.
    let order: String = serde_json::from_str(values.get("order")?.get()).ok()?;
    let in_bin = values.get("deleted").is_some_and(|deleted| deleted.get() == "true");
    Some(format!("{}/{order}/{id}", shelf(collection, in_bin)))
}
