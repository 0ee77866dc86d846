//! Appending to the log and refolding, inside one transaction.

use futures::future::join_all;
use serde::{Deserialize, Serialize};

use crate::{
    Change, ChangeId, Edit, Entry, Error, Result, Row, Span, Surroundings, Table, Transaction,
    change::{log_key, record_key},
    edit::Basis,
    fold::Folded,
};

pub(crate) const REPLICA_KEY: &str = "replica";
const TICKS_PER_MILLISECOND: u64 = 1 << 16;
const TICK_DIGITS: usize = 16;

/// This device's name and clock, and the last position of each series that it holds. Tabs share it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Replica {
    id: String,
    tick: u64,
    pub heads: Vec<(String, u64)>,
}

pub(crate) struct Appender<'a> {
    transaction: &'a dyn Transaction,
    surroundings: &'a dyn Surroundings,
    replica: Replica,
    records: Vec<Folded>,
    log: Vec<Row>,
}

impl<'a> Appender<'a> {
    /// Reads the records that will be touched, given as collection and id.
    pub async fn open(
        transaction: &'a dyn Transaction,
        surroundings: &'a dyn Surroundings,
        touched: Vec<(&str, &str)>,
    ) -> Result<Self> {
        let reads = touched.into_iter().map(async |(collection, id)| {
            let stored = transaction.get(Table::Records, &record_key(collection, id)).await?;
            Folded::open(collection, id, stored.as_deref())
        });
        let (replica, records) = futures::join!(transaction.get(Table::Local, REPLICA_KEY), join_all(reads));
        let replica = match replica? {
            Some(stored) => serde_json::from_str(&stored)?,
            None => Replica { id: format!("{:016x}", surroundings.random()), tick: 0, heads: Vec::new() },
        };
        let records = records.into_iter().collect::<Result<_>>()?;
        Ok(Self { transaction, surroundings, replica, records, log: Vec::new() })
    }

    /// Logs an edit made here, unless it would change nothing.
    pub fn write(&mut self, edit: &Edit) -> Result<Option<ChangeId>> {
        let record = self.record(&edit.collection, &edit.record)?;
        let mut replaces = match &edit.basis {
            _ if edit.fields.is_empty() => return Ok(None),
            Basis::Absent if record.writes().next().is_some() => return Ok(None),
            Basis::Absent | Basis::Latest => record.writes().cloned().collect(),
            Basis::Seen(seen) => seen.clone(),
        };
        replaces.retain(|write| edit.fields.contains_key(&write.field));

        let wall = u64::try_from(self.surroundings.now()).unwrap_or(0).saturating_mul(TICKS_PER_MILLISECOND);
        self.replica.tick = wall.max(self.replica.tick.saturating_add(1));
        let id = format!("{:0TICK_DIGITS$x}{:08x}", self.replica.tick, self.surroundings.random() >> 32);
        let (collection, record) = (edit.collection.clone(), edit.record.clone());
        let change = Change { id: id.clone(), collection, record, fields: edit.fields.clone(), replaces };
        self.record(&change.collection, &change.record)?.apply(&change);
        let replica = self.replica.id.clone();
        let position = *self.head(&replica) + 1;
        self.append(&Entry { replica, position, change })?;
        Ok(Some(id))
    }

    /// Takes an entry from another device. One that is already here is ignored.
    pub async fn receive(&mut self, entry: &Entry) -> Result<()> {
        let Entry { replica, position, change } = entry;
        let head = *self.head(replica);
        if *position <= head {
            return Ok(());
        } else if *position > head + 1 {
            return Err(Error::Gap { replica: replica.clone(), position: *position });
        }
        if !self.knows(&change.id).await? {
            self.record(&change.collection, &change.record)?.apply(change);
        }
        let tick = change.id.get(..TICK_DIGITS).and_then(|digits| u64::from_str_radix(digits, 16).ok());
        let tick = tick.ok_or_else(|| Error::Unreadable(format!("{} is not a change id", change.id)))?;
        self.replica.tick = self.replica.tick.max(tick);
        self.append(entry)
    }

    /// One change can stand in two series, when a cloned device logs its tail again.
    async fn knows(&self, id: &str) -> Result<bool> {
        let span = Span { by_sort: true, limit: Some(1), ..Span::between(id.into(), format!("{id}\0")) };
        let is_pending = self.log.iter().any(|row| row.sort.as_deref() == Some(id));
        Ok(is_pending || !self.transaction.scan(Table::Log, &span).await?.is_empty())
    }

    /// Where a batch names a record twice, the first copy takes every change.
    fn record(&mut self, collection: &str, id: &str) -> Result<&mut Folded> {
        let found = self.records.iter_mut().find(|record| record.id == id && record.collection == collection);
        found.ok_or_else(|| Error::Missing(record_key(collection, id)))
    }

    fn head(&mut self, replica: &str) -> &mut u64 {
        let heads = &mut self.replica.heads;
        let index = heads.iter().position(|(name, _)| name == replica).unwrap_or_else(|| {
            heads.push((replica.into(), 0));
            heads.len() - 1
        });
        &mut heads[index].1
    }

    fn append(&mut self, entry: &Entry) -> Result<()> {
        *self.head(&entry.replica) = entry.position;
        let (key, sort) = (log_key(&entry.replica, entry.position), Some(entry.change.id.clone()));
        self.log.push(Row { key, sort, body: serde_json::to_string(entry)? });
        Ok(())
    }

    pub async fn finish(self) -> Result<()> {
        if self.log.is_empty() {
            return Ok(());
        }
        let changed = self.records.into_iter().filter(|record| record.is_changed);
        let rows = changed.map(Folded::into_row).collect::<Result<_>>()?;
        let replica = Row { key: REPLICA_KEY.into(), sort: None, body: serde_json::to_string(&self.replica)? };
        let put = |table, rows| self.transaction.put(table, rows);
        let written =
            join_all([put(Table::Log, self.log), put(Table::Records, rows), put(Table::Local, vec![replica])]);
        written.await.into_iter().collect()
    }
}
