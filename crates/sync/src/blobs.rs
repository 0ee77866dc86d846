//! Which records use each blob, how large it is, and which blobs are still to come. All of it is device-only.

use crate::{Database, Result, Row, Span, Table, Transaction};

pub(crate) const WANTED: &str = "wanted";
const USES: &str = "uses";
const SIZES: &str = "size";
/// The device-only folder of things not yet logged. A blob that one of them names is kept.
pub const DRAFTS: &str = "draft";

fn row(key: String, body: String) -> Row {
    Row { key, sort: None, body }
}

pub(crate) fn use_row(blob: &str, record: &str) -> Row {
    row(format!("{USES}/{blob}/{record}"), format!("{blob}/{record}"))
}

pub(crate) async fn put(transaction: &dyn Transaction, key: &str, bytes: Option<&[u8]>) -> Result<()> {
    transaction.put_blob(key, bytes).await?;
    transaction.delete(Table::Local, &format!("{WANTED}/{key}")).await?;
    match bytes {
        Some(bytes) => {
            transaction.put(Table::Local, vec![row(format!("{SIZES}/{key}"), format!("{} {key}", bytes.len()))]).await
        }
        None => transaction.delete(Table::Local, &format!("{SIZES}/{key}")).await,
    }
}

pub(crate) async fn want(transaction: &dyn Transaction, named: Vec<(String, String)>) -> Result<()> {
    for (key, _) in named {
        if transaction.get(Table::Local, &format!("{SIZES}/{key}")).await?.is_none() {
            transaction.put(Table::Local, vec![row(format!("{WANTED}/{key}"), key)]).await?;
        }
    }
    Ok(())
}

pub(crate) async fn is_wanted(transaction: &dyn Transaction, key: &str) -> Result<bool> {
    Ok(transaction.get(Table::Local, &format!("{WANTED}/{key}")).await?.is_some())
}

/// The blob goes with the last record that used it.
pub(crate) async fn release(transaction: &dyn Transaction, key: &str, record: &str) -> Result<()> {
    transaction.delete(Table::Local, &use_row(key, record).key).await?;
    let is_used = !transaction.scan(Table::Local, &Span::under(&format!("{USES}/{key}")).first()).await?.is_empty()
        || transaction.scan(Table::Local, &Span::under(DRAFTS)).await?.iter().any(|draft| draft.contains(key));
    if is_used { Ok(()) } else { put(transaction, key, None).await }
}

impl Database {
    /// With the blobs that only it named.
    pub async fn discard_draft(&self, key: &str) -> Result<()> {
        let Some(draft) = self.local(key).await? else { return Ok(()) };
        let fields = serde_json::from_str(&draft)?;
        self.atomically(async |transaction| {
            transaction.delete(Table::Local, key).await?;
            for blob in crate::blobs_in(&fields) {
                release(transaction, blob, key).await?;
            }
            Ok(())
        })
        .await
    }

    pub async fn has_blob(&self, key: &str) -> Result<bool> {
        Ok(self.local(&format!("{SIZES}/{key}")).await?.is_some())
    }

    /// Whether a record names it and it has yet to arrive from another device.
    pub async fn awaits_blob(&self, key: &str) -> Result<bool> {
        Ok(self.local(&format!("{WANTED}/{key}")).await?.is_some())
    }

    /// Each blob that is here and in use: its key, a collection that uses it, and its size.
    pub async fn blobs_in_use(&self) -> Result<Vec<(String, String, u64)>> {
        let (sizes, uses) = (self.locals_under(SIZES).await?, self.locals_under(USES).await?);
        let described = sizes.iter().filter_map(|row| {
            let (size, key) = row.split_once(' ')?;
            let user = uses.get(uses.partition_point(|used| **used < *key))?.strip_prefix(key)?;
            Some((key.into(), user.split('/').nth(1)?.into(), size.parse().ok()?))
        });
        Ok(described.collect())
    }
}
