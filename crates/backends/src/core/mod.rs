//! kimi-core. It has no transactions and no compare-and-swap, so writers take turns by a lock on a file, and each
//! write ends by moving a head. Whatever a crash leaves half done is done again when the device repeats its request.

mod shelf;

use std::{collections::HashSet, path::PathBuf};

use async_trait::async_trait;
use bridges::core::Core;
use futures::lock::Mutex;
use serde::{Deserialize, Serialize};
use sync::{Change, Error, Head, Log, Result, Run, State, checked_key};

use self::shelf::Shelf;

const FORMAT: u32 = 1;
const SERIES: &str = "series";
const WANTED: &str = "wanted";
const FORGETTINGS: &str = "forgettings";

#[derive(Default, Serialize, Deserialize)]
struct Series {
    format: u32,
    head: Head,
    pages: u64,
}

#[derive(Serialize, Deserialize)]
struct Named {
    name: String,
}

/// The forgettings that have been read, and the records that they name.
#[derive(Default)]
struct Forgotten {
    changes: HashSet<String>,
    records: HashSet<String>,
}

pub struct CoreLog {
    shelf: Shelf,
    /// Shared by the server, its loop and any command beside it.
    lock_file: PathBuf,
    forgotten: Mutex<Forgotten>,
}

fn page_name(replica: &str, number: u64) -> String {
    format!("log:{replica}:{number}")
}

impl CoreLog {
    pub fn new(core: Core, lock_file: PathBuf) -> Self {
        Self { shelf: Shelf(core), lock_file, forgotten: Mutex::default() }
    }

    async fn page(&self, replica: &str, number: u64) -> Result<Option<Run>> {
        Ok(self
            .shelf
            .read_document(&page_name(replica, number))
            .await?
            .map(|bytes| serde_json::from_slice(&bytes))
            .transpose()?)
    }

    async fn names(&self, collection: &str) -> Result<Vec<String>> {
        Ok(self.shelf.list::<Named>(collection).await?.into_iter().map(|row| row.name).collect())
    }

    async fn learn_forgettings(&self, forgotten: &mut Forgotten) -> Result<()> {
        for name in self.names(FORGETTINGS).await? {
            if !forgotten.changes.contains(&name) {
                let keys =
                    self.shelf.read_document(&format!("forgets:{name}")).await?.ok_or(Error::Missing(name.clone()))?;
                forgotten.records.extend(serde_json::from_slice::<Vec<String>>(&keys)?);
                forgotten.changes.insert(name);
            }
        }
        Ok(())
    }

    /// Reads the whole log, since nothing says which pages a record is in. Blobs go first, while pages still name them.
    async fn scrub(&self, forgotten: &HashSet<String>, arriving: &[Change]) -> Result<()> {
        let is_doomed = |change: &Change| !change.fields.is_empty() && forgotten.contains(&change.record_key());
        let mut used: HashSet<_> = arriving.iter().flat_map(Change::blobs).map(String::from).collect();
        let (mut released, mut blanked) = (HashSet::new(), Vec::new());
        for Series { head, pages, .. } in self.shelf.list(SERIES).await? {
            // One past the end may be left from a write that was interrupted.
            for number in 0..=pages {
                self.shelf.tidy_document(&page_name(&head.replica, number)).await?;
                let Some(mut page) = self.page(&head.replica, number).await? else { continue };
                for change in &page.changes {
                    if is_doomed(change) { &mut released } else { &mut used }.extend(change.blobs().map(String::from));
                }
                if page.changes.iter_mut().filter(|change| is_doomed(change)).map(Change::blank).count() > 0 {
                    blanked.push((page_name(&head.replica, number), serde_json::to_vec(&page)?));
                }
            }
        }
        for key in released.difference(&used) {
            self.shelf.delete(WANTED, key).await?;
            self.shelf.delete_document(&format!("blob:{key}")).await?;
        }
        for (name, page) in blanked {
            self.shelf.write_document(&name, &page).await?;
        }
        Ok(())
    }

    async fn add(&self, mut run: Run, pages: u64, forgotten: &mut Forgotten) -> Result<()> {
        let (replica, mut forgets) = (run.after.replica.clone(), false);
        if pages == 0 {
            self.shelf.put(SERIES, &replica, Series { format: FORMAT, head: run.after.clone(), pages }).await?;
        }
        for change in run.changes.iter().filter(|change| !change.forgets.is_empty()) {
            self.shelf.write_document(&format!("forgets:{}", change.id), &serde_json::to_vec(&change.forgets)?).await?;
            self.shelf.put(FORGETTINGS, &change.id, Named { name: change.id.clone() }).await?;
            forgets = true;
        }
        self.learn_forgettings(forgotten).await?;
        run.changes
            .iter_mut()
            .filter(|change| forgotten.records.contains(&change.record_key()))
            .for_each(Change::blank);
        if forgets {
            self.scrub(&forgotten.records, &run.changes).await?;
        }
        self.shelf.write_document(&page_name(&replica, pages), &serde_json::to_vec(&run)?).await?;
        for key in run.changes.iter().flat_map(Change::blobs) {
            if !self.shelf.has_document(&format!("blob:{key}")).await? {
                self.shelf.put(WANTED, key, Named { name: key.into() }).await?;
            }
        }
        self.shelf.put(SERIES, &replica, Series { format: FORMAT, head: run.end(), pages: pages + 1 }).await
    }
}

#[async_trait(?Send)]
impl Log for CoreLog {
    async fn state(&self) -> Result<State> {
        let (mut series, mut wanted) = (self.shelf.list::<Series>(SERIES).await?, self.names(WANTED).await?);
        if series.iter().any(|series| series.format > FORMAT) {
            return Err(Error::Newer);
        }
        series.sort_by(|a, b| a.head.replica.cmp(&b.head.replica));
        wanted.sort();
        Ok(State {
            heads: series.into_iter().filter(|series| series.pages > 0).map(|series| series.head).collect(),
            wanted,
        })
    }

    async fn read(&self, replica: &str, after: u64, limit: u32) -> Result<Run> {
        let pages = self.shelf.get::<Series>(SERIES, replica).await?.unwrap_or_default().pages;
        let page =
            async |number| self.page(replica, number).await?.ok_or_else(|| Error::Missing(page_name(replica, number)));
        // The last page that begins before `after`. A device that is up to date wants one of the last two.
        let (mut first, mut beyond) = (0, pages);
        while first + 1 < beyond {
            let middle = if beyond + 2 > pages { beyond - 1 } else { first.midpoint(beyond) };
            if page(middle).await?.after.position < after { first = middle } else { beyond = middle }
        }
        let (mut changes, wanted) = (Vec::new(), limit as usize + usize::from(after > 0));
        for number in first..pages {
            let run = page(number).await?;
            changes.extend(run.changes.into_iter().skip(after.saturating_sub(run.after.position + 1) as usize));
            if changes.len() >= wanted {
                break;
            }
        }
        changes.truncate(wanted);
        Run::page(replica, after, changes)
    }

    async fn append(&self, runs: &[Run]) -> Result<()> {
        let (_turn, mut forgotten) = (crate::lock(self.lock_file.clone()).await?, self.forgotten.lock().await);
        for run in runs {
            let replica = &run.after.replica;
            let Series { head, pages, .. } = self.shelf.get(SERIES, replica).await?.unwrap_or_default();
            let news =
                run.news(&head, async |position| Ok(self.read(replica, position, 0).await?.after.change)).await?;
            if !news.changes.is_empty() {
                self.add(news, pages, &mut forgotten).await?;
            }
        }
        Ok(())
    }

    async fn blob(&self, key: &str) -> Result<Option<Vec<u8>>> {
        self.shelf.read_document(&format!("blob:{key}")).await
    }

    async fn put_blob(&self, bytes: &[u8]) -> Result<()> {
        let (key, _turn) = (checked_key(bytes)?, crate::lock(self.lock_file.clone()).await?);
        if self.shelf.get::<Named>(WANTED, &key).await?.is_some() {
            self.shelf.write_document(&format!("blob:{key}"), bytes).await?;
            self.shelf.delete(WANTED, &key).await?;
        }
        Ok(())
    }
}
