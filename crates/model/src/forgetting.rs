//! *Delete forever*: what goes with a record, and what each device sweeps away afterwards.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use sync::{Batch, Change, Collection, DRAFTS, Database, Edit, Presence, Record, Result, Span, Window, record_key};

use crate::{
    chat::{Fork, Message, PendingReply, Thread, Trees, depth_of},
    core::standing_key,
    memory::{Memory, Mute},
    profile::{Profile, key_slot},
    speech::{RECORDINGS, recording_key, recordings},
};

/// Forgotten with each thread, to tell other devices which tree it was in. There are no such records.
pub const TREES: &str = "trees";
/// The device-only folder of what restoring a backup again would put back.
pub const UNDONE: &str = "undone";

#[derive(Serialize, Deserialize)]
pub struct Undone {
    /// Its own, in that folder.
    pub key: String,
    pub records: Vec<Reversed>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Reversed {
    pub collection: String,
    pub id: String,
    /// Each name, and its JSON without the restore and with it.
    pub fields: Vec<[String; 3]>,
}

const MADE_FROM_THREADS: [&str; 4] = [Memory::NAME, "promises", "diary", "papers"];
/// The person chose to keep these, so they stay.
const KEEPSAKES: &str = "keepsakes";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Doom {
    /// The record itself is last.
    pub keys: Vec<String>,
    pub messages: usize,
    /// Messages that another thread still reaches.
    pub spared: usize,
    /// The keys of the memories, and whatever else a model wrote, that were made from it.
    pub memories: Vec<String>,
    pub keepsakes: usize,
    /// A CLI keeps a transcript of its own.
    pub was_in_a_cli: bool,
    /// The keys of what may outlive a thread that is off the record, and has only that thread to say so.
    off_record: Vec<String>,
}

impl Doom {
    pub async fn carry_out(&self, database: &Database, takes_memories: bool) -> Result<()> {
        let keys = [if takes_memories { &self.memories[..] } else { &[] }, &self.keys].concat();
        let outliving = self.off_record.iter().filter(|key| !(takes_memories && self.memories.contains(key)));
        let edits: Vec<_> = outliving.map(|key| Edit::put(key, &Mute { is_on: true })).collect::<Result<_>>()?;
        if !edits.is_empty() {
            database.commit(&Batch { edits, ..Batch::default() }).await?;
        }
        database.forget(&keys).await
    }
}

async fn all_threads(database: &Database) -> Result<Vec<Record<Thread>>> {
    let mut threads = database.list(&Window::default()).await?;
    threads.extend(database.list(&Window { in_bin: true, ..Window::default() }).await?);
    Ok(threads)
}

/// Hands `visit` every message of a tree, from its root down.
async fn each_message(database: &Database, tree: &str, mut visit: impl FnMut(Record<Message>)) -> Result<()> {
    let mut slices = database.slices_within(Message::NAME, Span::under(tree));
    while let Some(slice) = slices.next().await? {
        slice.into_iter().for_each(&mut visit);
    }
    Ok(())
}

pub async fn doom(database: &Database, collection: &str, id: &str) -> Result<Doom> {
    let mut doom = Doom::default();
    if collection == Thread::NAME
        && let Some(thread) = database.get::<Thread>(id).await?
    {
        let others = Trees::of(all_threads(database).await?.into_iter().filter(|other| other.id != id).collect());
        each_message(database, thread.value.tree(id), |message| {
            let is_ours = thread.value.reaches(id, &message);
            doom.was_in_a_cli |=
                is_ours && message.value.receipt.as_ref().is_some_and(|receipt| receipt.session.is_some());
            match others.reaching(&message).next() {
                Some(_) => {
                    doom.spared += usize::from(is_ours);
                    let is_off_record = thread.value.is_off_record && message.value.thread == id;
                    doom.off_record.extend(is_off_record.then(|| record_key(Message::NAME, &message.id)));
                }
                None => doom.keys.extend(is_ours.then(|| record_key(Message::NAME, &message.id))),
            }
        })
        .await?;
        doom.messages = doom.keys.len();
        let bookmarks = database.slices_within("bookmarks", Span::under(id)).all::<sync::Fields>().await?;
        doom.keys.extend(bookmarks.iter().map(|bookmark| record_key("bookmarks", &bookmark.id)));
        doom.keys.extend([record_key("pins", id), record_key(TREES, thread.value.tree(id))]);
        for made in MADE_FROM_THREADS.into_iter().chain([KEEPSAKES]) {
            let is_from_it = |record: &Record<sync::Fields>| {
                record
                    .field::<Vec<String>>("threads")
                    .into_iter()
                    .flatten()
                    .chain(record.field("thread"))
                    .any(|from| from == id)
            };
            let records = database.slices(made).all().await?.into_iter().filter(is_from_it);
            for record in records {
                let key = record_key(made, &record.id);
                let is_off_record = thread.value.is_off_record && record.value.contains_key("thread");
                doom.off_record.extend(is_off_record.then(|| key.clone()));
                doom.keepsakes += usize::from(made == KEEPSAKES);
                doom.memories.extend((made != KEEPSAKES).then_some(key));
            }
        }
    }
    // A record's parts, such as a book's pages, have ids under its own.
    for other in
        database.collections().await?.iter().filter(|other| collection != Thread::NAME && *other != Message::NAME)
    {
        let parts = database.slices_within(other, Span::under(id)).all::<sync::Fields>().await?;
        let is_part = |part: &&Record<sync::Fields>| {
            part.field::<String>("part_of").is_some_and(|whole| whole == record_key(collection, id))
        };
        doom.keys.extend(parts.iter().filter(is_part).map(|part| record_key(other, &part.id)));
    }
    doom.keys.push(record_key(collection, id));
    Ok(doom)
}

/// Removes this device's own traces of what has been forgotten, here or elsewhere. Empty if there is nothing to do.
pub async fn sweep(database: &Database) -> Result<Batch> {
    let unswept = database.unswept().await?;
    if unswept.is_empty() {
        return Ok(Batch::default());
    }
    let (mut batch, forgotten): (_, HashSet<_>) =
        (Batch::default(), unswept.iter().flat_map(|(_, keys)| keys).collect());
    for stored in database.locals_under(UNDONE).await? {
        let mut undone: Undone = serde_json::from_str(&stored)?;
        undone.records.retain(|record| !forgotten.contains(&record_key(&record.collection, &record.id)));
        batch.local.push((undone.key.clone(), Some(serde_json::to_string(&undone)?)));
    }
    let (mut kept, checkpoints) = (recordings(database).await?, PendingReply::checkpoints(database).await?);
    let mut gone: Vec<String> = Vec::new();
    for (collection, id) in unswept.iter().flat_map(|(_, keys)| keys).filter_map(|key| key.split_once('/')) {
        match collection {
            Message::NAME => batch
                .blobs
                .extend(kept.extract_if(.., |key| key.starts_with(&recording_key(id, ""))).map(|key| (key, None))),
            Profile::NAME => gone.push(key_slot(id)),
            TREES => batch.edits.extend(rescue(database, id).await?),
            Thread::NAME => {
                database.discard_draft(&format!("{DRAFTS}/{id}")).await?;
                gone.extend([format!("edit/{id}"), standing_key(id)]);
                gone.extend(checkpoints.iter().filter(|reply| reply.thread.id == id).map(PendingReply::key));
            }
            _ => {}
        }
    }
    batch.local.push((RECORDINGS.into(), Some(kept.join("\n"))));
    batch.local.extend(gone.into_iter().chain(unswept.into_iter().map(|(key, _)| key)).map(|key| (key, None)));
    Ok(batch)
}

/// The trees that messages have come to from elsewhere, perhaps after this device swept their thread away.
#[derive(Default)]
pub struct Arrivals(BTreeSet<String>);

impl Arrivals {
    pub fn note(&mut self, changes: &[Change]) {
        let messages = changes.iter().filter(|change| change.collection == Message::NAME && !change.fields.is_empty());
        self.0.extend(messages.filter_map(|change| Some(change.record.split_once('/')?.0.into())));
    }

    pub async fn rescue(&self, database: &Database) -> Result<Batch> {
        let (keys, mut batch): (Vec<_>, _) =
            (self.0.iter().map(|tree| record_key(TREES, tree)).collect(), Batch::default());
        for (tree, presence) in self.0.iter().zip(database.presences(&keys).await?) {
            if presence == Presence::Forgotten {
                batch.edits.extend(rescue(database, tree).await?);
            }
        }
        Ok(batch)
    }
}

/// What was said in a thread while another device was deleting it was not deleted. It gets a thread of its own.
async fn rescue(database: &Database, tree: &str) -> Result<Vec<Edit>> {
    let (threads, mut strays) = (Trees::of(all_threads(database).await?), Vec::<Record<Message>>::new());
    each_message(database, tree, |message| {
        if threads.reaching(&message).next().is_none() {
            strays.retain(|stray| stray.value.thread != message.value.thread);
            strays.push(message);
        }
    })
    .await?;
    let mut edits = Vec::new();
    for last in strays {
        if database.is_forgotten::<Thread>(&last.value.thread).await? {
            let fork = |thread: &str| Fork { thread: thread.into(), depth: depth_of(&last.id), at: i64::MAX >> 11 };
            let mut thread = Thread { lineage: vec![fork(tree), fork(&last.value.thread)], ..Thread::default() };
            thread.lineage.dedup();
            thread.advance(&last);
            edits.push(Edit::put(&format!("kept-{}", &sync::blob_key(last.id.as_bytes())[..12]), &thread)?.if_absent());
        }
    }
    Ok(edits)
}
