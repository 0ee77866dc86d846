//! Records of any collection, for what treats them all alike: the bin, exports, recall and sums of space.

use serde::de::DeserializeOwned;

use crate::{Database, Record, Result, Span, Table, Window, change::record_key, database::parse, fold::TOMBSTONE};

pub type Fields = std::collections::BTreeMap<String, Box<serde_json::value::RawValue>>;

const SLICE: u32 = 500;

impl Record<Fields> {
    /// `None` if it is unset, or of another type.
    pub fn field<V: DeserializeOwned>(&self, name: &str) -> Option<V> {
        serde_json::from_str(self.value.get(name)?.get()).ok()
    }

    pub fn is_deleted(&self) -> bool {
        self.field("deleted") == Some(true)
    }
}

/// Every record of a collection by id, deleted ones included, a slice at a time.
pub struct Slices<'a> {
    database: &'a Database,
    collection: &'a str,
    /// The keys that are still to be read.
    rest: Option<Span>,
}

impl Slices<'_> {
    pub async fn next<T: DeserializeOwned>(&mut self) -> Result<Option<Vec<Record<T>>>> {
        let Some(span) = self.rest.take() else { return Ok(None) };
        let rows = self.database.rows(Table::Records, &span).await?;
        let records: Vec<Record<T>> = parse(&rows)?;
        let last = rows
            .get(SLICE as usize - 1)
            .and_then(|row| row.strip_prefix(TOMBSTONE).or(records.last().map(|record| &*record.id)));
        self.rest = last.map(|last| Span { from: record_key(self.collection, last) + "\0", ..span });
        Ok(Some(records))
    }

    pub async fn all<T: DeserializeOwned>(mut self) -> Result<Vec<Record<T>>> {
        let mut all = Vec::new();
        while let Some(slice) = self.next().await? {
            all.extend(slice);
        }
        Ok(all)
    }
}

impl Database {
    /// Every collection that has ever had a record here.
    pub async fn collections(&self) -> Result<Vec<String>> {
        Ok(self.replica().await?.map(|replica| replica.collections).unwrap_or_default())
    }

    pub fn slices<'a>(&'a self, collection: &'a str) -> Slices<'a> {
        Slices { database: self, collection, rest: Some(Span { limit: Some(SLICE), ..Span::under(collection) }) }
    }

    pub fn slices_within<'a>(&'a self, collection: &'a str, ids: Span) -> Slices<'a> {
        let span = Span {
            limit: Some(SLICE),
            ..Span::between(record_key(collection, &ids.from), record_key(collection, &ids.to))
        };
        Slices { database: self, collection, rest: Some(span) }
    }

    /// Whether the record with this key is here, or was until it was deleted forever.
    pub async fn has_known(&self, key: &str) -> Result<bool> {
        Ok(self.row(Table::Records, key).await?.is_some())
    }

    pub async fn get_untyped(&self, collection: &str, id: &str) -> Result<Option<Record<Fields>>> {
        Ok(parse(self.row(Table::Records, &record_key(collection, id)).await?.as_slice())?.pop())
    }

    pub async fn count(&self, collection: &str, window: &Window) -> Result<u32> {
        Ok(self.rows(Table::Records, &Span { reverse: false, ..window.span(collection) }).await?.len() as u32)
    }

    pub async fn list_untyped(&self, collection: &str, window: &Window) -> Result<Vec<Record<Fields>>> {
        parse(&self.rows(Table::Records, &window.span(collection)).await?)
    }
}
