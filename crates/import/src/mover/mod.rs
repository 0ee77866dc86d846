//! What every format hands its records to. It counts what is new, and on the second pass stores it.

mod chats;
mod people;
mod undoing;

use std::{
    collections::{BTreeMap, HashSet},
    hash::{BuildHasher, RandomState},
};

use futures::future::LocalBoxFuture;
use household::study::{Book, Contents, bind};
use model::{contents::Moment, picture::Picture, words::Sentence};
use sync::{Batch, Collection, Database, Edit, Presence, blob_key, record_key};
pub use undoing::Undoing;

use crate::{
    Skipped, Stop,
    statement::Answers,
    stop::{Result, say},
};

const EDITS_PER_COMMIT: usize = 250;
const BYTES_PER_COMMIT: usize = 1 << 20;
const MOST_SKIPS_LISTED: usize = 1000;
/// What sync carries in one piece.
const LARGEST_PICTURE: usize = 30 << 20;

#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub database: &'a Database,
    pub moment: Moment<'a>,
    /// For one statement, named as in its [`Question`](crate::statement::Question).
    pub answers: &'a dyn Fn(&str) -> Answers,
    /// A browser takes API keys. A server's store never does.
    pub keeps_keys: bool,
    /// Is told the share of the file that has been read, and may pause. `false` cancels.
    pub pace: &'a dyn Fn(f64) -> LocalBoxFuture<'a, bool>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Report {
    /// By collection.
    pub new: BTreeMap<String, usize>,
    /// What the files are, and what else the person should know.
    pub remarks: Vec<Sentence>,
    /// The first thousand.
    pub skipped: Vec<Skipped>,
    pub skipped_count: usize,
    /// The newest conversation.
    pub thread: Option<(i64, String)>,
}

pub struct Mover<'a> {
    pub(crate) setting: Setting<'a>,
    stores: bool,
    pub report: Report,
    pub undoing: Undoing,
    /// The hash of each key that this import has met.
    met: (RandomState, HashSet<u64>),
    /// Records whose presence is yet to be looked up: collection, id and JSON.
    unchecked: Vec<(&'static str, String, String)>,
    batch: Batch,
    batch_bytes: usize,
    pub(crate) share: f64,
}

impl<'a> Mover<'a> {
    /// Unless it `stores`, it writes nothing.
    pub fn new(setting: Setting<'a>, stores: bool) -> Self {
        let (report, undoing, met, unchecked, batch) = Default::default();
        Self { setting, stores, report, undoing, met, unchecked, batch, batch_bytes: 0, share: 0.0 }
    }

    pub(crate) fn skip(&mut self, what: Sentence, why: Sentence) {
        self.report.skipped_count += 1;
        self.report.skipped.extend((self.report.skipped.len() < MOST_SKIPS_LISTED).then_some(Skipped { what, why }));
    }

    pub(crate) fn remark(&mut self, remark: Sentence) {
        if self.report.remarks.len() < 40 && !self.report.remarks.contains(&remark) {
            self.report.remarks.push(remark);
        }
    }

    pub(crate) fn count(&mut self, name: &str, is_new: bool) {
        *self.report.new.entry(name.into()).or_default() += usize::from(is_new);
    }

    fn is_first_meeting(&mut self, key: &str) -> bool {
        self.met.1.insert(self.met.0.hash_one(key))
    }

    pub(crate) async fn breathe(&self) -> Result<()> {
        (self.setting.pace)(self.share).await.then_some(()).ok_or(Stop::Cancelled)
    }

    /// What was deleted forever never comes back under its old id, so a file that is chosen again takes the next.
    async fn free(&self, keys: &mut [String]) -> Result<Vec<Presence>> {
        loop {
            let presences = self.setting.database.presences(keys).await?;
            if !presences.contains(&Presence::Forgotten) {
                return Ok(presences);
            }
            for (key, _) in keys.iter_mut().zip(presences).filter(|(_, presence)| *presence == Presence::Forgotten) {
                *key = key.replacen('/', "/x", 1);
            }
        }
    }

    /// For a record that has parts: the id that it takes, and whether it is new. The caller then writes it.
    pub(crate) async fn claim(
        &mut self,
        collection: &'static str,
        counted_as: &str,
        id: &str,
    ) -> Result<(String, bool)> {
        let mut keys = [record_key(collection, id)];
        let is_new = self.free(&mut keys).await? == [Presence::Absent] && self.is_first_meeting(&keys[0]);
        self.count(counted_as, is_new);
        Ok((keys[0][collection.len() + 1..].into(), is_new))
    }

    /// A record that is known to be new.
    pub(crate) async fn create(&mut self, edit: Edit) -> Result<()> {
        self.undoing.created.extend([&*edit.key(), "\n"].into_iter().filter(|_| self.stores));
        self.write(edit.if_absent()).await
    }

    async fn write(&mut self, edit: Edit) -> Result<()> {
        self.batch_bytes += edit.size();
        self.batch.edits.push(edit);
        if self.batch.edits.len() >= EDITS_PER_COMMIT || self.batch_bytes >= BYTES_PER_COMMIT {
            self.commit().await
        } else {
            Ok(())
        }
    }

    async fn commit(&mut self) -> Result<()> {
        let batch = std::mem::take(&mut self.batch);
        self.batch_bytes = 0;
        if self.stores && !(batch.edits.is_empty() && batch.blobs.is_empty() && batch.local.is_empty()) {
            self.setting.database.commit(&batch).await?;
        }
        self.breathe().await
    }

    /// A record, unless it is here already.
    pub(crate) async fn put<T: Collection>(&mut self, id: String, value: &T) -> Result<()> {
        self.unchecked.push((T::NAME, id, serde_json::to_string(value).map_err(sync::Error::from)?));
        if self.unchecked.len() >= EDITS_PER_COMMIT { self.check().await } else { Ok(()) }
    }

    async fn check(&mut self) -> Result<()> {
        let records = std::mem::take(&mut self.unchecked);
        let mut keys: Vec<_> = records.iter().map(|(collection, id, _)| record_key(collection, id)).collect();
        for (((collection, _, json), presence), key) in records.into_iter().zip(self.free(&mut keys).await?).zip(keys) {
            let is_new = presence == Presence::Absent && self.is_first_meeting(&key);
            self.count(collection, is_new);
            if is_new {
                self.create(Edit::difference(collection, &key[collection.len() + 1..], "{}", &json)?).await?;
            }
        }
        self.breathe().await
    }

    /// Changes a record that may be here already, in a way that can be undone.
    pub(crate) async fn amend<T: Collection>(&mut self, id: &str, change: impl FnOnce(&mut T)) -> Result<()> {
        self.finish().await?;
        let before = self.setting.database.get_or_default::<T>(id).await?.value;
        let mut after = before.clone();
        change(&mut after);
        self.undoing.reversals.extend(self.stores.then_some(Edit::between(id, &after, &before)?));
        self.write(Edit::between(id, &before, &after)?).await
    }

    /// It is kept as it is. `None`, with the reason noted, unless every browser and model can open it.
    pub(crate) async fn picture(&mut self, name: &str, bytes: Vec<u8>) -> Result<Option<Picture>> {
        let size = imagesize::blob_size(&bytes)
            .ok()
            .filter(|_| llm::media_type(&bytes).is_some() && bytes.len() <= LARGEST_PICTURE);
        let Some(size) = size else {
            self.skip(
                say!("The picture {}", "图片 {}", name),
                say!(
                    "It is not a JPEG, PNG, WebP or GIF of up to 30 MB.",
                    "它不是 30 MB 以内的 JPEG、PNG、WebP 或 GIF。"
                ),
            );
            return Ok(None);
        };
        let source = if self.stores { blob_key(&bytes) } else { String::new() };
        if self.stores && !self.setting.database.has_blob(&source).await? {
            self.batch_bytes += bytes.len();
            self.batch.blobs.push((source.clone(), Some(bytes)));
        }
        if self.batch_bytes >= 8 * BYTES_PER_COMMIT {
            self.commit().await?;
        }
        Ok(Some(Picture { source, width: size.width as u32, height: size.height as u32 }))
    }

    /// Returns its id if it is new. It goes last, so that it never shows without its text.
    pub(crate) async fn book(
        &mut self,
        id: &str,
        book: Book,
        text: &str,
        contents: &Contents,
    ) -> Result<Option<String>> {
        let (id, is_new) = self.claim(Book::NAME, Book::NAME, id).await?;
        if is_new && self.stores {
            for edit in bind(&id, text, contents)?
                .into_iter()
                .chain([Edit::put(&id, &Book { length: text.len() as u32, ..book })?])
            {
                self.create(edit).await?;
            }
        }
        Ok(is_new.then_some(id))
    }

    /// Stores whatever is still waiting.
    pub async fn finish(&mut self) -> Result<()> {
        self.check().await?;
        self.commit().await
    }
}
