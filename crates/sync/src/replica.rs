//! Appending to the log and refolding, inside one transaction.

use futures::future::join_all;
use serde::{Deserialize, Serialize};

use crate::{
    Change, ChangeId, Edit, Entry, Error, Head, Result, Row, Surroundings, Table, Transaction, blobs,
    change::{LARGEST_CHANGE, TICK_DIGITS, TICKS_PER_MILLISECOND, changes_to, is_same, log_row, record_key},
    database::records_at,
    edit::Basis,
    fold::{Folded, Presence},
};

pub(crate) const REPLICA_KEY: &str = "replica";
/// Of the rows that a [`Store`](crate::Store) holds. See `docs/storage.md`.
const FORMAT: u32 = 1;

/// This device's name and clock, and the end of each series that it holds. Tabs share it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Replica {
    format: u32,
    pub id: String,
    tick: u64,
    pub heads: Vec<Head>,
    pub collections: Vec<String>,
}

impl Replica {
    pub fn new_name(surroundings: &dyn Surroundings) -> String {
        format!("{:016x}", surroundings.random())
    }

    pub fn parse(stored: &str) -> Result<Self> {
        Some(serde_json::from_str::<Self>(stored)?).filter(|replica| replica.format <= FORMAT).ok_or(Error::Newer)
    }

    pub async fn read(transaction: &dyn Transaction, surroundings: &dyn Surroundings) -> Result<Self> {
        match transaction.get(Table::Local, REPLICA_KEY).await? {
            Some(stored) => Self::parse(&stored),
            None => Ok(Self { format: FORMAT, id: Self::new_name(surroundings), ..Self::default() }),
        }
    }

    pub fn row(&self) -> Result<Row> {
        Ok(Row { key: REPLICA_KEY.into(), sort: None, body: serde_json::to_string(self)? })
    }

    pub fn head(&self, replica: &str) -> Head {
        let found = self.heads.iter().find(|head| head.replica == replica).cloned();
        found.unwrap_or_else(|| Head { replica: replica.into(), ..Head::default() })
    }

    pub fn advance(&mut self, head: Head) {
        self.heads.retain(|known| known.replica != head.replica);
        self.heads.insert(self.heads.partition_point(|known| known.replica < head.replica), head);
    }
}

pub(crate) struct Appender<'a> {
    pub transaction: &'a dyn Transaction,
    surroundings: &'a dyn Surroundings,
    pub replica: Replica,
    records: Vec<Folded>,
    log: Vec<Row>,
    /// Each with the record that names it.
    pub named_blobs: Vec<(String, String)>,
    /// Those that were received, which are carried out once the rest is written.
    pub forgettings: Vec<Change>,
}

impl<'a> Appender<'a> {
    /// Reads the records that will be touched, given as collection and id.
    pub async fn open(
        transaction: &'a dyn Transaction,
        surroundings: &'a dyn Surroundings,
        touched: Vec<(&str, &str)>,
    ) -> Result<Self> {
        let keys: Vec<_> = touched.iter().map(|(collection, id)| record_key(collection, id)).collect();
        let (replica, rows) = futures::join!(Replica::read(transaction, surroundings), records_at(transaction, &keys));
        let records =
            touched.iter().zip(rows?).map(|((collection, id), row)| Folded::open(collection, id, row.as_deref()));
        let (replica, records) = (replica?, records.collect::<Result<_>>()?);
        Ok(Self {
            transaction,
            surroundings,
            replica,
            records,
            log: Vec::new(),
            named_blobs: Vec::new(),
            forgettings: Vec::new(),
        })
    }

    pub fn new_id(&mut self) -> ChangeId {
        let wall = u64::try_from(self.surroundings.now()).unwrap_or(0).saturating_mul(TICKS_PER_MILLISECOND);
        self.replica.tick = wall.max(self.replica.tick.saturating_add(1));
        format!("{:0TICK_DIGITS$x}{:08x}", self.replica.tick, self.surroundings.random() >> 32)
    }

    /// Logs an edit made here, unless it would change nothing.
    pub fn write(&mut self, edit: &Edit) -> Result<Option<ChangeId>> {
        let record = self.record(&edit.collection, &edit.record)?;
        let is_forgotten = record.presence == Presence::Forgotten;
        let mut replaces = match &edit.basis {
            _ if edit.fields.is_empty() => return Ok(None),
            Basis::Absent if is_forgotten || record.writes().next().is_some() => return Ok(None),
            _ if is_forgotten => return Err(Error::Forgotten),
            Basis::Absent | Basis::Latest => record.writes().cloned().collect(),
            Basis::Seen(seen) => seen.clone(),
        };
        replaces.retain(|write| edit.fields.contains_key(&write.field));

        let (id, collection, record) = (self.new_id(), edit.collection.clone(), edit.record.clone());
        let change =
            Change { id: id.clone(), collection, record, fields: edit.fields.clone(), replaces, forgets: Vec::new() };
        if change.size() > LARGEST_CHANGE {
            return Err(Error::TooLarge { megabytes: LARGEST_CHANGE >> 20 });
        }
        self.record(&change.collection, &change.record)?.apply(&change);
        self.append(None, change)?;
        Ok(Some(id))
    }

    /// Takes another device's changes into `series`. Without one, only the unknown are taken, into this device's own.
    pub async fn receive(&mut self, series: Option<&str>, changes: Vec<Change>) -> Result<()> {
        for (is_stored, mut change) in self.are_stored(&changes).await?.into_iter().zip(changes) {
            // One change can stand in two series, once a tail has been set aside. It is folded once.
            let sort = changes_to(&change.record_key(), &change.id).from;
            let is_known =
                is_stored || self.log.iter().filter_map(|row| row.sort.as_deref()).any(|known| is_same(known, &sort));
            let record = self.record(&change.collection, &change.record)?;
            if record.presence == Presence::Forgotten {
                change.blank();
            } else if !is_known && !change.fields.is_empty() {
                record.apply(&change);
            }
            self.replica.tick = self.replica.tick.max(change.tick()?);
            self.forgettings.extend((!is_known && !change.forgets.is_empty()).then(|| change.clone()));
            if series.is_some() || !is_known {
                self.append(series, change)?;
            }
        }
        Ok(())
    }

    /// A record that is not here has no changes here, which spares most of a first sync the lookup.
    async fn are_stored(&self, changes: &[Change]) -> Result<Vec<bool>> {
        let is_stored = async |change: &Change| {
            let is_absent =
                |record: &Folded| record.presence == Presence::Absent && record.is(&change.collection, &change.record);
            let is_new = !change.fields.is_empty() && self.records.iter().any(is_absent);
            Ok(!is_new
                && !self
                    .transaction
                    .scan(Table::Log, &changes_to(&change.record_key(), &change.id).first())
                    .await?
                    .is_empty())
        };
        join_all(changes.iter().map(is_stored)).await.into_iter().collect()
    }

    /// Where a batch names a record twice, the first copy takes every change.
    fn record(&mut self, collection: &str, id: &str) -> Result<&mut Folded> {
        let found = self.records.iter_mut().find(|record| record.is(collection, id));
        found.ok_or_else(|| Error::Missing(record_key(collection, id)))
    }

    /// To this device's own series, unless another is named.
    pub fn append(&mut self, series: Option<&str>, change: Change) -> Result<()> {
        let Head { replica, position, .. } = self.replica.head(series.unwrap_or(&self.replica.id));
        self.replica.advance(Head { replica: replica.clone(), position: position + 1, change: change.id.clone() });
        if !change.fields.is_empty() && !self.replica.collections.contains(&change.collection) {
            self.replica.collections.push(change.collection.clone());
        }
        self.named_blobs.extend(change.blobs().map(|blob| (blob.into(), change.record_key())));
        self.log.push(log_row(&Entry { replica, position: position + 1, change })?);
        Ok(())
    }

    pub async fn finish(self) -> Result<()> {
        if self.log.is_empty() {
            return Ok(());
        }
        let changed = self.records.into_iter().filter(|record| record.is_changed);
        let rows = changed.map(Folded::into_row).collect::<Result<_>>()?;
        let uses = self.named_blobs.iter().map(|(blob, record)| blobs::use_row(blob, record));
        let local = uses.chain([self.replica.row()?]).collect();
        let put = |table, rows| self.transaction.put(table, rows);
        join_all([put(Table::Log, self.log), put(Table::Records, rows), put(Table::Local, local)])
            .await
            .into_iter()
            .collect()
    }
}
