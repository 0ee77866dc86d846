//! The index, kept in step with the log a page at a time. Full segments are stored, so that a later page loads them and
//! indexes only what came after.

use std::{
    cell::{OnceCell, RefCell},
    collections::BTreeMap,
};

use futures::future::join_all;
use model::{
    chat::{Message, Role, Thread},
    lore::Lore,
    memory::{Condition, Memory, Mute, Review},
    settings::Settings,
};
use serde::{Deserialize, Serialize};
use sync::{
    Batch, Change, Collection, Database, Error, Fields, Head, INDEX, INDEX_PLACE, Log, Record, Result, State,
    record_key,
};

use crate::{
    cue::name_term,
    index::{Index, traits},
    passage::text_of,
    segment::Document,
    sight::{Circumstances, Sight, Source, is_for_models},
    terms::{fold, hash},
};

/// Raise it when terms, traits or segments change. A stored index of another version is built again.
pub const VERSION: u32 = 3;
/// Indexing this many takes a few milliseconds.
const CHANGES_PER_STEP: u32 = 100;
const MOST_NAMES: usize = 200;

/// How far the stored segments reach.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Place {
    /// The version, and what was indexed.
    recipe: String,
    segments: u32,
    read: State,
    /// The log as it was when the index was begun, which holds nothing that was forgotten by then.
    begun: State,
    /// Of everyone who has spoken, folded.
    names: Vec<String>,
}

pub struct Library {
    pub(crate) sources: Vec<Source>,
    pub(crate) index: Index,
    pub(crate) circumstances: Circumstances,
    /// The memories that are pinned, core or have keys, by id.
    pub(crate) on_call: BTreeMap<String, Memory>,
    /// By key.
    pub(crate) lore: BTreeMap<String, Lore>,
    pub(crate) settings: Settings,
    pub(crate) sight: OnceCell<Sight>,
    pub(crate) scratch: RefCell<Vec<f32>>,
    place: Place,
    /// The stored place, as this library last saw it. If another tab has moved it, this one stores nothing.
    stored: Option<String>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    New,
    Loading(u32),
    Following,
}

fn segment_key(number: u32) -> String {
    format!("{INDEX}/{number}")
}

impl Library {
    /// `sources` are what the rooms offer. Messages, memories, states and lore are always indexed.
    pub fn new(sources: &[Source]) -> Self {
        let memories = Source::shared(Memory::NAME, &["title", "text", "tags"]);
        Self {
            sources: sources
                .iter()
                .copied()
                .filter(|source| source.collection != Memory::NAME)
                .chain([memories, Source::shared(Lore::NAME, &["title", "text", "keys"])])
                .chain([Source::shared(Condition::NAME, &["title", "text"])])
                .collect(),
            index: Index::default(),
            circumstances: Circumstances::default(),
            on_call: BTreeMap::new(),
            lore: BTreeMap::new(),
            settings: Settings::default(),
            sight: OnceCell::new(),
            scratch: RefCell::default(),
            place: Place::default(),
            stored: None,
            stage: Stage::New,
        }
    }

    pub(crate) fn sight(&self) -> &Sight {
        self.sight.get_or_init(|| Sight::of(&self.index, &self.circumstances))
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let own = [&*self.settings.user_name, self.settings.companion()].map(|name| fold(name.trim()));
        let mut names = [&self.place.names[..], &own].concat();
        names.retain(|name| name.chars().count() > 1);
        names.sort();
        names.dedup();
        names
    }

    pub async fn catch_up(&mut self, database: &Database) -> Result<()> {
        while self.step(database).await? {}
        Ok(())
    }

    /// For a turn that cannot wait for the rest of the log, where anything may have been taken back. Until the next
    /// step a model sees only what is read afresh here. `false` if even that must wait.
    pub async fn make_do(&mut self, database: &Database) -> Result<bool> {
        if self.stage != Stage::Following {
            return Ok(false);
        }
        self.read_circumstances(database).await?;
        self.circumstances.vouched = Some(self.on_call.keys().map(|id| record_key(Memory::NAME, id)).collect());
        Ok(true)
    }

    /// Does a few milliseconds of work. `false` once there is none left.
    pub async fn step(&mut self, database: &Database) -> Result<bool> {
        if self.circumstances.vouched.take().is_some() {
            self.sight = OnceCell::new();
        }
        match self.stage {
            Stage::New => self.begin(database).await?,
            Stage::Loading(number) if number < self.place.segments => {
                match database.blob(&segment_key(number)).await? {
                    Some(bytes) if self.index.load(&bytes).is_ok() => self.stage = Stage::Loading(number + 1),
                    _ => self.start_afresh(database).await?,
                }
            }
            Stage::Loading(_) => self.read_circumstances(database).await?,
            Stage::Following if self.index.is_full() => self.store_segment(database).await?,
            Stage::Following => return self.follow(database).await,
        }
        Ok(true)
    }

    fn recipe(&self) -> String {
        self.sources.iter().fold(VERSION.to_string(), |recipe, source| {
            format!("{recipe} {}:{}", source.collection, source.texts.join(","))
        })
    }

    async fn begin(&mut self, database: &Database) -> Result<()> {
        self.stored = database.local(INDEX_PLACE).await?;
        match self
            .stored
            .as_deref()
            .and_then(|stored| serde_json::from_str::<Place>(stored).ok())
            .filter(|place| place.recipe == self.recipe())
        {
            Some(place) => (self.place, self.stage) = (place, Stage::Loading(0)),
            None => self.start_afresh(database).await?,
        }
        Ok(())
    }

    async fn start_afresh(&mut self, database: &Database) -> Result<()> {
        if self.stored.is_some() || !database.locals_under(INDEX).await?.is_empty() {
            database.drop_index().await?;
        }
        let place = Place {
            recipe: self.recipe(),
            begun: State { wanted: Vec::new(), ..database.state().await? },
            ..Place::default()
        };
        *self = Self { place, stage: Stage::Loading(0), ..Self::new(&self.sources) };
        Ok(())
    }

    async fn read_circumstances(&mut self, database: &Database) -> Result<()> {
        let is_on_call = |(number, document): &(usize, &Document)| {
            document.traits & traits::ON_CALL != 0 && document.part == 0 && self.index.is_current[*number]
        };
        let on_call: Vec<_> = self
            .index
            .documents
            .iter()
            .enumerate()
            .filter(is_on_call)
            .filter_map(|(_, document)| self.index.key(document).split_once('/'))
            .collect();
        self.on_call.clear();
        for memory in join_all(on_call.iter().map(|(_, id)| database.get::<Memory>(id))).await {
            let memory = memory?.filter(|memory| memory.value.review == Review::Approved && !memory.value.deleted);
            self.on_call.extend(memory.map(|memory| (memory.id, memory.value)));
        }
        self.circumstances.threads = database
            .slices(Thread::NAME)
            .all::<Thread>()
            .await?
            .into_iter()
            .map(|thread| (thread.id.clone(), thread))
            .collect();
        self.circumstances.muted = Mute::keys(database).await?.into_iter().collect();
        self.lore = database
            .slices(Lore::NAME)
            .all::<Lore>()
            .await?
            .into_iter()
            .map(|lore| (record_key(Lore::NAME, &lore.id), lore.value))
            .collect();
        self.read_settings(database).await?;
        self.index.adopt_orphans();
        (self.stage, self.sight) = (Stage::Following, OnceCell::new());
        Ok(())
    }

    async fn read_settings(&mut self, database: &Database) -> Result<()> {
        self.settings = database.get_or_default::<Settings>(Settings::ID).await?.value;
        self.circumstances.private = self
            .sources
            .iter()
            .filter(|source| !self.settings.shares(source))
            .map(|source| source.collection)
            .collect();
        Ok(())
    }

    async fn store_segment(&mut self, database: &Database) -> Result<()> {
        let (key, bytes) = (segment_key(self.place.segments), self.index.seal()?);
        self.place.segments += 1;
        // Once one segment has not been stored, none after it may be.
        let expected = self.stored.replace(String::new());
        if database.local(INDEX_PLACE).await? == expected {
            let place = Some(serde_json::to_string(&self.place)?);
            let batch = Batch { blobs: vec![(key.clone(), Some(bytes))], ..Batch::default() };
            database.commit(&batch.with_local(&key, Some(key.clone())).with_local(INDEX_PLACE, place.clone())).await?;
            self.stored = place;
        }
        Ok(())
    }

    async fn follow(&mut self, database: &Database) -> Result<bool> {
        let heads = database.state().await?.heads;
        let Some(Head { replica, .. }) = heads.iter().find(|head| !self.place.read.heads.contains(head)) else {
            return Ok(false);
        };
        let after = self.place.read.position(replica);
        let run = match database.read(replica, after, CHANGES_PER_STEP).await {
            Ok(run) if after == 0 || self.place.read.heads.contains(&run.after) => Some(run),
            // The series has been set aside since it was read.
            Ok(_) | Err(Error::Gap { .. }) => None,
            Err(error) => return Err(error),
        };
        let forgets = |(change, position): (&Change, u64)| {
            !change.forgets.is_empty() && position > self.place.begun.position(replica)
        };
        let Some(run) = run.filter(|run| !run.changes.iter().zip(after + 1..).any(forgets)) else {
            return self.start_afresh(database).await.map(|()| true);
        };
        self.sight = OnceCell::new();
        self.take(database, &run.changes).await?;
        self.index.adopt_orphans();
        self.place.read.heads.retain(|head| head.replica != *replica);
        self.place.read.heads.push(run.end());
        Ok(!heads.iter().all(|head| self.place.read.heads.contains(head)) || self.index.is_full())
    }

    async fn take(&mut self, database: &Database, changes: &[Change]) -> Result<()> {
        let mut seen = Vec::new();
        for Change { collection, record: id, fields, .. } in changes.iter().filter(|change| !change.fields.is_empty()) {
            // A message's words are in its first change, and never in a later one.
            if collection == Message::NAME {
                self.add_message(id, fields);
                continue;
            } else if seen.contains(&(collection, id)) {
                continue;
            }
            seen.push((collection, id));
            match &**collection {
                Thread::NAME => {
                    self.circumstances.threads.extend(database.get(id).await?.map(|thread| (id.clone(), thread)))
                }
                Mute::NAME => {
                    self.circumstances.muted.remove(id);
                    self.circumstances
                        .muted
                        .extend(database.get_or_default::<Mute>(id).await?.value.is_on.then(|| id.clone()));
                }
                Settings::NAME => self.read_settings(database).await?,
                _ => {
                    if let Some(source) = self.sources.iter().find(|source| source.collection == collection).copied()
                        && let Some(record) = database.get_untyped(collection, id).await?
                    {
                        self.add_record(source, &record)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn add_message(&mut self, id: &str, fields: &Fields) {
        let (key, record) = (record_key(Message::NAME, id), Record::new(id, fields.clone()));
        let Some(text) = record.field::<String>("text").filter(|_| self.index.find(&key).is_none()) else { return };
        let message = Message { text, is_hidden: record.field("is_hidden").unwrap_or(false), ..Message::default() };
        let speaker = record.field::<String>("speaker").unwrap_or_default();
        let name = fold(speaker.split_whitespace().next().unwrap_or_default());
        if self.place.names.len() < MOST_NAMES && !self.place.names.contains(&name) {
            self.place.names.push(name);
        }
        let key_hash =
            |collection, field| record.field::<String>(field).map_or(0, |id| hash(&record_key(collection, &id)));
        let document = Document {
            parent: key_hash(Message::NAME, "parent"),
            thread: key_hash(Thread::NAME, "thread"),
            at: record.field("at").unwrap_or(0),
            speaker: if speaker.is_empty() { 0 } else { name_term(&speaker) },
            traits: traits::MESSAGE
                | if record.field("role") == Some(Role::Assistant) { traits::BY_COMPANION } else { 0 }
                | if message.is_for_models() { traits::FOR_MODELS } else { 0 },
            ..Document::default()
        };
        self.index.add(&key, &document, &message.text);
    }

    fn add_record(&mut self, source: Source, record: &Record<Fields>) -> Result<()> {
        let is_for_models = is_for_models(source.collection, record);
        let mut flags =
            if is_for_models { traits::FOR_MODELS } else { 0 } | if record.is_deleted() { traits::DELETED } else { 0 };
        if source.collection == Lore::NAME {
            self.lore.insert(
                record_key(Lore::NAME, &record.id),
                serde_json::from_str(&serde_json::to_string(&record.value)?)?,
            );
        } else if source.collection == Memory::NAME {
            let memory: Memory = serde_json::from_str(&serde_json::to_string(&record.value)?)?;
            self.on_call.remove(&record.id);
            if is_for_models && (memory.is_standing() || !memory.keys.is_empty()) {
                flags |= traits::ON_CALL;
                self.on_call.insert(record.id.clone(), memory);
            }
        }
        let document = Document {
            parent: record
                .field::<String>("part_of")
                .filter(|_| source.collection != Lore::NAME)
                .map_or(0, |key| hash(&key)),
            thread: record.field::<String>("thread").map_or(0, |id| hash(&record_key(Thread::NAME, &id))),
            at: record.field("at").unwrap_or(0),
            traits: flags,
            ..Document::default()
        };
        let text = if record.is_deleted() { String::new() } else { text_of(source, record) };
        self.index.add(&record_key(source.collection, &record.id), &document, &text);
        Ok(())
    }
}
