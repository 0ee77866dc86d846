//! A [`Database`] as a [`Log`]: what arrives is folded into records as it is stored.

use std::collections::BTreeSet;

use async_trait::async_trait;

use crate::{
    Change, Database, Entry, Error, Head, Log, Result, Run, Span, State, Table, blobs,
    change::{log_key, log_row},
    checked_key,
    database::parse,
    forgetting,
    replica::{Appender, Replica},
};

#[async_trait(?Send)]
impl Log for Database {
    async fn state(&self) -> Result<State> {
        let (replica, wanted) = futures::join!(self.replica(), self.locals_under(blobs::WANTED));
        Ok(State { heads: replica?.map(|replica| replica.heads).unwrap_or_default(), wanted: wanted? })
    }

    async fn read(&self, replica: &str, after: u64, limit: u32) -> Result<Run> {
        let span =
            Span { from: log_key(replica, after), limit: Some(limit + u32::from(after > 0)), ..Span::under(replica) };
        let entries: Vec<Entry> = parse(&self.rows(Table::Log, &span).await?)?;
        Run::page(replica, after, entries.into_iter().map(|entry| entry.change).collect())
    }

    async fn append(&self, runs: &[Run]) -> Result<()> {
        self.take_in(runs.iter().flat_map(|run| &run.changes), async |appender| {
            for run in runs {
                let (transaction, replica) = (appender.transaction, &run.after.replica);
                let id_at = async |position| {
                    let row = transaction.get(Table::Log, &log_key(replica, position)).await?;
                    Ok(serde_json::from_str::<Entry>(&row.ok_or_else(|| Error::Missing(log_key(replica, position)))?)?
                        .change
                        .id)
                };
                let news = run.news(&appender.replica.head(replica), id_at).await?;
                appender.receive(Some(replica), news.changes).await?;
            }
            Ok(())
        })
        .await
    }

    async fn blob(&self, key: &str) -> Result<Option<Vec<u8>>> {
        Self::blob(self, key).await
    }

    async fn put_blob(&self, bytes: &[u8]) -> Result<()> {
        let key = checked_key(bytes)?;
        self.atomically(async |transaction| match blobs::is_wanted(transaction, &key).await? {
            true => blobs::put(transaction, &key, Some(bytes)).await,
            false => Ok(()),
        })
        .await
    }
}

impl Database {
    /// Logs in this device's own series those of `changes` that it does not have: for a history that fits no series.
    pub async fn adopt(&self, changes: &[Change]) -> Result<()> {
        self.take_in(changes.iter(), async |appender| appender.receive(None, changes.to_vec()).await).await
    }

    async fn take_in<'a>(
        &self,
        changes: impl Iterator<Item = &'a Change>,
        work: impl AsyncFnOnce(&mut Appender) -> Result<()>,
    ) -> Result<()> {
        let touched =
            BTreeSet::from_iter(changes.map(|change| (&*change.collection, &*change.record))).into_iter().collect();
        self.atomically(async |transaction| {
            let mut appender = Appender::open(transaction, &*self.surroundings, touched).await?;
            work(&mut appender).await?;
            let (named, forgettings) = (appender.named_blobs.clone(), std::mem::take(&mut appender.forgettings));
            appender.finish().await?;
            blobs::want(transaction, named).await?;
            for change in &forgettings {
                forgetting::scrub(transaction, change).await?;
            }
            Ok(())
        })
        .await
    }

    /// Moves what follows `position` in a series to a new one. Two histories under one name mean that a browser's
    /// profile was copied, or that one was restored; if the name was this device's, it takes the new one.
    pub(crate) async fn set_aside(&self, series: &str, position: u64) -> Result<()> {
        self.atomically(async |transaction| {
            let mut replica = Replica::read(transaction, &*self.surroundings).await?;
            let name = Replica::new_name(&*self.surroundings);
            let span = Span { from: log_key(series, position), ..Span::under(series) };
            replica.heads.retain(|head| head.replica != series);
            for Entry { position: old, change, .. } in parse(&transaction.scan(Table::Log, &span).await?)? {
                if old == position {
                    replica.advance(Head { replica: series.into(), position, change: change.id });
                    continue;
                }
                transaction.delete(Table::Log, &log_key(series, old)).await?;
                replica.advance(Head { replica: name.clone(), position: old - position, change: change.id.clone() });
                transaction
                    .put(Table::Log, vec![log_row(&Entry { replica: name.clone(), position: old - position, change })?])
                    .await?;
            }
            if replica.id == series {
                replica.id = name;
            }
            transaction.put(Table::Local, vec![replica.row()?]).await
        })
        .await
    }
}
