//! *Delete forever*. It names records and not changes, so it also wins over an edit that it never saw.

use futures::future::join_all;

use crate::{
    Change, Collection, Database, Entry, Result, Row, Table, Transaction, blobs,
    change::{changes_to, log_row, record_key},
    database::parse,
    fold::TOMBSTONE,
    replica::Appender,
};

/// The device-only folder in which each forgetting waits until whatever was derived from it has been swept away.
pub const UNSWEPT: &str = "unswept";
/// The device-only folder that lists the search index's blobs, and the key of how far they reach. Each forgetting drops both.
pub const INDEX: &str = "index";
pub const INDEX_PLACE: &str = "index-place";
const RECORDS_PER_CHANGE: usize = 500;

impl Database {
    /// Takes keys, `collection/id`. They go some hundreds at a time, so put last the one that would offer a retry.
    pub async fn forget(&self, keys: &[String]) -> Result<()> {
        for keys in keys.chunks(RECORDS_PER_CHANGE) {
            self.atomically(async |transaction| {
                let mut appender = Appender::open(transaction, &*self.surroundings, Vec::new()).await?;
                let change = Change { id: appender.new_id(), forgets: keys.to_vec(), ..Change::default() };
                appender.append(None, change.clone())?;
                appender.finish().await?;
                scrub(transaction, &change).await
            })
            .await?;
        }
        Ok(())
    }

    pub async fn is_forgotten<T: Collection>(&self, id: &str) -> Result<bool> {
        Ok(self.row(Table::Records, &record_key(T::NAME, id)).await?.is_some_and(|row| row.starts_with(TOMBSTONE)))
    }

    pub async fn drop_index(&self) -> Result<()> {
        self.atomically(async |transaction| drop_index(transaction).await).await
    }

    /// Each as the device-only key to remove once it is swept, and the keys of what it forgot.
    pub async fn unswept(&self) -> Result<Vec<(String, Vec<String>)>> {
        parse(&self.locals_under(UNSWEPT).await?)
    }
}

async fn drop_index(transaction: &dyn Transaction) -> Result<()> {
    let folder = crate::Span::under(INDEX);
    for blob in transaction.scan(Table::Local, &folder).await? {
        transaction.put_blob(&blob, None).await?;
    }
    transaction.delete_span(Table::Local, &folder).await?;
    transaction.delete(Table::Local, INDEX_PLACE).await
}

pub(crate) async fn scrub(transaction: &dyn Transaction, forgetting: &Change) -> Result<()> {
    let scans = forgetting.forgets.iter().map(async |key| transaction.scan(Table::Log, &changes_to(key, "")).await);
    let (mut blanked, mut tombstones) = (Vec::new(), Vec::new());
    for (key, rows) in forgetting.forgets.iter().zip(join_all(scans).await) {
        for mut entry in parse::<Entry>(&rows?)? {
            for blob in entry.change.blobs() {
                blobs::release(transaction, blob, key).await?;
            }
            entry.change.blank();
            blanked.push(log_row(&entry)?);
        }
        let id = key.split_once('/').map_or("", |(_, id)| id);
        tombstones.push(Row { key: key.clone(), sort: None, body: format!("{TOMBSTONE}{id}") });
    }
    drop_index(transaction).await?;
    transaction.put(Table::Log, blanked).await?;
    transaction.put(Table::Records, tombstones).await?;
    let key = format!("{UNSWEPT}/{}", forgetting.id);
    let body = serde_json::to_string(&(&key, &forgetting.forgets))?;
    transaction.put(Table::Local, vec![Row { key, sort: None, body }]).await
}
