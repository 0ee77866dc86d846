use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use crate::{Edit, Result, Write, fold::History};

/// A kind of record. Give it `#[serde(default)]`: any field may be unset.
///
/// Two field names are special. A text `order` lists the record in [`Database::list`](crate::Database::list), and
/// `deleted: true` moves it from that list to the bin.
pub trait Collection: Serialize + DeserializeOwned + Clone + Default + 'static {
    const NAME: &'static str;
}

/// An `order` that sorts by time, given in milliseconds since 1970. Times before then sort rightly too.
pub fn order_at(millis: i64) -> String {
    format!("{:016x}", millis.cast_unsigned() ^ (1 << 63))
}

/// A record as it was read, which remembers the writes that it showed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record<T> {
    pub id: String,
    #[serde(deserialize_with = "crate::as_map::as_map", bound(deserialize = "T: Deserialize<'de>"))]
    pub value: T,
    /// Left unparsed, as most records are read and never edited.
    pub(crate) history: Option<Box<RawValue>>,
}

impl<T: PartialEq> PartialEq for Record<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.value == other.value && self.raw_history() == other.raw_history()
    }
}

impl<T> Record<T> {
    /// A record that has not been stored yet.
    pub fn new(id: impl Into<String>, value: T) -> Self {
        Self { id: id.into(), value, history: None }
    }

    fn raw_history(&self) -> &str {
        self.history.as_deref().map_or("{}", RawValue::get)
    }

    pub(crate) fn history(&self) -> Result<History> {
        Ok(serde_json::from_str(self.raw_history())?)
    }

    /// Differs whenever the record does.
    pub fn version(&self) -> String {
        [&self.id, self.raw_history()].concat()
    }

    /// The writes on show, which an edit begun now should replace.
    pub fn seen(&self) -> Result<Vec<Write>> {
        Ok(shown_writes(self.history()?))
    }

    /// Values of `field` that were written elsewhere without sight of the one on show.
    pub fn other_versions<V: DeserializeOwned>(&self, field: &str) -> Result<Vec<(Write, Option<V>)>> {
        let others = self.history()?.others.into_iter().filter(|(write, _)| write.field == field);
        others.map(|(write, value)| Ok((write, serde_json::from_str(value.get())?))).collect()
    }
}

fn shown_writes(history: History) -> Vec<Write> {
    let mut writes = Vec::new();
    for (change, fields) in history.shown {
        writes.extend(fields.into_iter().map(|field| Write { field, change: change.clone() }));
    }
    writes
}

impl<T: Collection> Record<T> {
    /// Writes the fields that `change` alters, in place of what this copy showed.
    pub fn edit(&self, change: impl FnOnce(&mut T)) -> Result<Edit> {
        let mut after = self.value.clone();
        change(&mut after);
        Ok(Edit::between(&self.id, &self.value, &after)?.replacing(self.seen()?))
    }
}
