use std::rc::Rc;

use futures::future::join_all;

use crate::{
    Access, Batch, ChangeId, Collection, Record, Result, Row, Span, Store, Table, Transaction, blobs,
    change::record_key,
    fold::{Presence, TOMBSTONE, shelf},
    replica::{Appender, REPLICA_KEY, Replica},
};

const KEYS_PER_LOOK: usize = 50;

pub trait Surroundings {
    /// Milliseconds since 1970. It may be wrong, and may go back.
    fn now(&self) -> i64;
    fn random(&self) -> u64;
}

/// A stretch of a collection, by its records' `order`.
#[derive(Debug, Clone, Default)]
pub struct Window {
    /// The lowest `order` to include.
    pub from: Option<String>,
    /// The `order` to stop short of.
    pub to: Option<String>,
    pub descending: bool,
    pub limit: Option<u32>,
    pub in_bin: bool,
}

impl Window {
    pub fn last(limit: u32) -> Self {
        Self { descending: true, limit: Some(limit), ..Self::default() }
    }

    pub(crate) fn span(&self, collection: &str) -> Span {
        let shelf = shelf(collection, self.in_bin);
        let all = Span::under(&shelf);
        let at = |order: &String| format!("{shelf}/{order}");
        let (from, to) = (self.from.as_ref().map_or(all.from, at), self.to.as_ref().map_or(all.to, at));
        Span { from, to, by_sort: true, reverse: self.descending, limit: self.limit }
    }
}

/// Typed records, device-only values and blobs, on any [`Store`].
#[derive(Clone)]
pub struct Database {
    store: Rc<dyn Store>,
    pub(crate) surroundings: Rc<dyn Surroundings>,
}

impl Database {
    pub fn new(store: Rc<dyn Store>, surroundings: Rc<dyn Surroundings>) -> Self {
        Self { store, surroundings }
    }

    pub fn now(&self) -> i64 {
        self.surroundings.now()
    }

    /// An id for a new record. Ids made in a later millisecond sort later.
    pub fn new_id(&self) -> String {
        format!("{:011x}{:08x}", self.now(), self.surroundings.random() >> 32)
    }

    pub async fn get<T: Collection>(&self, id: &str) -> Result<Option<Record<T>>> {
        let stored = self.row(Table::Records, &record_key(T::NAME, id)).await?;
        Ok(parse(stored.as_slice())?.pop())
    }

    /// For a record that exists once and starts from its defaults, such as settings.
    pub async fn get_or_default<T: Collection>(&self, id: &str) -> Result<Record<T>> {
        Ok(self.get(id).await?.unwrap_or_else(|| Record::new(id, T::default())))
    }

    pub async fn list<T: Collection>(&self, window: &Window) -> Result<Vec<Record<T>>> {
        parse(&self.rows(Table::Records, &window.span(T::NAME)).await?)
    }

    /// Records by id, deleted ones included.
    pub async fn scan<T: Collection>(&self, ids: Span) -> Result<Vec<Record<T>>> {
        let span = Span { from: record_key(T::NAME, &ids.from), to: record_key(T::NAME, &ids.to), ..ids };
        parse(&self.rows(Table::Records, &span).await?)
    }

    /// Of each key, `collection/id`.
    pub async fn presences(&self, keys: &[String]) -> Result<Vec<Presence>> {
        let transaction = self.store.begin(Access::Read).await?;
        let presence = |row: Option<String>| {
            row.map_or(Presence::Absent, |row| {
                if row.starts_with(TOMBSTONE) { Presence::Forgotten } else { Presence::Stored }
            })
        };
        Ok(records_at(&*transaction, keys).await?.into_iter().map(presence).collect())
    }

    pub async fn local(&self, key: &str) -> Result<Option<String>> {
        self.row(Table::Local, key).await
    }

    pub async fn locals_under(&self, folder: &str) -> Result<Vec<String>> {
        self.rows(Table::Local, &Span::under(folder)).await
    }

    pub async fn blob(&self, key: &str) -> Result<Option<Vec<u8>>> {
        self.store.begin(Access::Read).await?.get_blob(key).await
    }

    /// Returns each edit's change, or `None` for one that had nothing to write. Do not drop this future part-way.
    pub async fn commit(&self, batch: &Batch) -> Result<Vec<Option<ChangeId>>> {
        self.atomically(async |transaction| {
            for (key, bytes) in &batch.blobs {
                blobs::put(transaction, key, bytes.as_deref()).await?;
            }
            for (key, value) in &batch.local {
                match value.clone() {
                    Some(body) => {
                        transaction.put(Table::Local, vec![Row { key: key.clone(), sort: None, body }]).await?
                    }
                    None => transaction.delete(Table::Local, key).await?,
                }
            }
            if batch.edits.is_empty() {
                return Ok(Vec::new());
            }
            let touched = batch.edits.iter().map(|edit| (&*edit.collection, &*edit.record)).collect();
            let mut appender = Appender::open(transaction, &*self.surroundings, touched).await?;
            let changes = batch.edits.iter().map(|edit| appender.write(edit)).collect::<Result<_>>()?;
            appender.finish().await?;
            Ok(changes)
        })
        .await
    }

    pub(crate) async fn replica(&self) -> Result<Option<Replica>> {
        self.local(REPLICA_KEY).await?.as_deref().map(Replica::parse).transpose()
    }

    /// The name of this device's own series.
    pub async fn replica_name(&self) -> Result<String> {
        match self.replica().await? {
            Some(replica) => Ok(replica.id),
            None => {
                self.atomically(async |transaction| {
                    let replica = Replica::read(transaction, &*self.surroundings).await?;
                    transaction.put(Table::Local, vec![replica.row()?]).await.map(|()| replica.id)
                })
                .await
            }
        }
    }

    pub(crate) async fn atomically<T>(&self, work: impl AsyncFnOnce(&dyn Transaction) -> Result<T>) -> Result<T> {
        let transaction = self.store.begin(Access::Write).await?;
        let outcome = work(&*transaction).await;
        match outcome {
            Ok(_) => transaction.commit().await?,
            Err(_) => transaction.abort().await,
        }
        outcome
    }

    pub(crate) async fn row(&self, table: Table, key: &str) -> Result<Option<String>> {
        self.store.begin(Access::Read).await?.get(table, key).await
    }

    pub(crate) async fn rows(&self, table: Table, span: &Span) -> Result<Vec<String>> {
        if span.limit == Some(0) || span.from.encode_utf16().ge(span.to.encode_utf16()) {
            return Ok(Vec::new());
        }
        self.store.begin(Access::Read).await?.scan(table, span).await
    }
}

/// The row at each key. New messages have neighbouring keys, so one look shows that a whole stretch of them is absent.
pub(crate) async fn records_at(transaction: &dyn Transaction, keys: &[String]) -> Result<Vec<Option<String>>> {
    let read = async |keys: &[String]| {
        // ASCII sorts alike here and in a store.
        if let (Some(first), Some(last)) = (keys.iter().min(), keys.iter().max())
            && keys.len() > KEYS_PER_LOOK / 5
            && keys.iter().all(|key| key.is_ascii())
            && transaction
                .scan(Table::Records, &Span::between(first.clone(), format!("{last}\0")).first())
                .await?
                .is_empty()
        {
            return Ok(vec![None; keys.len()]);
        }
        join_all(keys.iter().map(|key| transaction.get(Table::Records, key)))
            .await
            .into_iter()
            .collect::<Result<Vec<_>>>()
    };
    let mut rows = Vec::new();
    for stretch in join_all(keys.chunks(KEYS_PER_LOOK).map(read)).await {
        rows.append(&mut stretch?);
    }
    Ok(rows)
}

/// Leaves out what is deleted forever.
pub(crate) fn parse<T: serde::de::DeserializeOwned>(rows: &[String]) -> Result<Vec<T>> {
    rows.iter().filter(|row| !row.starts_with(TOMBSTONE)).map(|row| Ok(serde_json::from_str(row)?)).collect()
}
