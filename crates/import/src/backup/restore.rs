use std::collections::{BTreeMap, HashSet};

use model::{
    forgetting::Arrivals,
    profile::{Profile, key_slot},
    time::Millis,
    words::Sentence,
};
use serde::Deserialize;
use sync::{Batch, Database, Error, Head, Log, Presence, Result, Run, blob_key};

use super::{FORMAT, MANIFEST, Manifest, Reversal, VERSION, blob_name, page_name};
use crate::archive::{Source, ZipReader};

/// What a backup holds, set beside what is here.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Contents {
    pub made_at: Millis,
    /// For each collection, how many records this device lacks.
    pub new_records: BTreeMap<String, usize>,
    pub new_changes: u64,
    pub pictures: usize,
    pub keys: usize,
    /// Records that are here, and that the backup says were deleted forever.
    pub doomed: usize,
}

/// A backup that has been read through once and found whole.
pub struct Backup {
    zip: ZipReader,
    manifest: Manifest,
    pub contents: Contents,
}

fn refusal(error: Error) -> Sentence {
    match error {
        Error::Newer => Sentence::new(
            "This backup was made by a newer version of kimi-room. Update, then try again.",
            "这份备份来自更新版本的 kimi-room。请先更新，再试一次。",
            &[],
        ),
        Error::Storage(why) => {
            Sentence::new("This device’s own data could not be read: {}", "没能读取这台设备上的数据：{}", &[&why])
        }
        Error::Unreadable(why) | Error::Missing(why) => {
            Sentence::new("The file is damaged or incomplete: {}", "文件已损坏或不完整：{}", &[&why])
        }
        other => refusal(Error::Unreadable(other.to_string())),
    }
}

impl Backup {
    /// `None` for a ZIP of something else. Nothing is written.
    pub async fn open(
        source: Box<dyn Source>,
        database: &Database,
        progress: &dyn Fn(f64),
    ) -> std::result::Result<Option<Self>, Sentence> {
        #[derive(Default, Deserialize)]
        struct Stamp {
            format: String,
            version: u32,
        }
        let opened = async {
            let mut zip = ZipReader::open(source).await?;
            let manifest = zip.read(MANIFEST).await?.unwrap_or_default();
            match serde_json::from_slice(&manifest).unwrap_or_default() {
                Stamp { format, .. } if format != FORMAT => Ok(None),
                Stamp { version, .. } if version > VERSION => Err(Error::Newer),
                _ => {
                    let mut backup =
                        Self { zip, manifest: serde_json::from_slice(&manifest)?, contents: Contents::default() };
                    backup.check(database, progress).await.map(|()| Some(backup))
                }
            }
        };
        opened.await.map_err(refusal)
    }

    async fn entry(&mut self, name: String) -> Result<Vec<u8>> {
        self.zip.read(&name).await?.ok_or(Error::Missing(name))
    }

    async fn page(&mut self, number: u64) -> Result<Vec<Run>> {
        Ok(serde_json::from_slice(&self.entry(page_name(number)).await?)?)
    }

    fn share(&self, entries: u64) -> f64 {
        entries as f64 / (self.manifest.pages + self.manifest.blobs.len() as u64) as f64
    }

    async fn check(&mut self, database: &Database, progress: &dyn Fn(f64)) -> Result<()> {
        let Manifest { made_at, pages, blobs, keys, .. } = self.manifest.clone();
        let mut contents = Contents { made_at, pictures: blobs.len(), keys: keys.len(), ..Contents::default() };
        let (here, mut heads, mut seen) = (database.state().await?, BTreeMap::<String, Head>::new(), HashSet::new());
        for number in 0..pages {
            for run in self.page(number).await? {
                let head = heads.entry(run.after.replica.clone()).or_default();
                *head = run.news(head, async |_| Err(Error::Missing(page_name(number)))).await?.end();
                let known = here.position(&run.after.replica).saturating_sub(run.after.position) as usize;
                let news = run.changes.get(known..).unwrap_or_default();
                contents.new_changes += news.len() as u64;
                let (first, keys): (Vec<_>, Vec<_>) = news
                    .iter()
                    .map(|change| (change, change.record_key()))
                    .filter(|(change, key)| !change.fields.is_empty() && seen.insert(key.clone()))
                    .unzip();
                for (change, presence) in first.into_iter().zip(database.presences(&keys).await?) {
                    *contents.new_records.entry(change.collection.clone()).or_default() +=
                        usize::from(presence == Presence::Absent);
                }
                for (collection, id) in
                    news.iter().flat_map(|change| &change.forgets).filter_map(|key| key.split_once('/'))
                {
                    contents.doomed += usize::from(database.get_untyped(collection, id).await?.is_some());
                }
            }
            progress(self.share(number));
        }
        for (key, number) in blobs.iter().zip(pages..) {
            if blob_key(&self.entry(blob_name(key)).await?) != *key {
                return Err(Error::Unreadable(blob_name(key)));
            }
            progress(self.share(number));
        }
        contents.new_records.retain(|_, count| *count > 0);
        self.contents = contents;
        Ok(())
    }

    /// If it is interrupted, what it has done is sound, and restoring again does the rest.
    pub async fn restore(&mut self, database: &Database, progress: &dyn Fn(f64)) -> Result<Reversal> {
        let (mut reversal, mut arrivals) = (Reversal::new(self.manifest.made_at), Arrivals::default());
        for number in 0..self.manifest.pages {
            for run in self.page(number).await? {
                arrivals.note(&run.changes);
                reversal.before(database, &run.changes).await?;
                match database.append(std::slice::from_ref(&run)).await {
                    Err(Error::Diverged { .. } | Error::Gap { .. }) => database.adopt(&run.changes).await?,
                    outcome => outcome?,
                }
            }
            progress(self.share(number));
        }
        for (key, number) in self.manifest.blobs.clone().iter().zip(self.manifest.pages..) {
            if database.awaits_blob(key).await? {
                database.put_blob(&self.entry(blob_name(key)).await?).await?;
            }
            progress(self.share(number));
        }
        for (profile, key) in &self.manifest.keys {
            if database.local(&key_slot(profile)).await?.is_none() && !database.is_forgotten::<Profile>(profile).await?
            {
                database.commit(&Batch::default().with_local(key_slot(profile), Some(key.clone()))).await?;
            }
        }
        let rescued = arrivals.rescue(database).await?;
        if !rescued.edits.is_empty() {
            database.commit(&rescued).await?;
        }
        reversal.finish(database).await
    }
}
