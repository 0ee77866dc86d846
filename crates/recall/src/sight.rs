//! The one rule for what a model may be reminded of: only what is real, current and shared. It leaves out what is deleted,
//! pending, rejected, rewound away, an unchosen candidate, off the record, muted, sample data, or in a private room.

use std::collections::{BTreeMap, HashSet};

use model::{
    chat::Thread,
    lore::Lore,
    memory::{Condition, Memory, Review},
    time::{HOUR, Millis},
};
use sync::{Collection, Fields, Record, record_key};

use crate::{
    index::{Index, NONE, traits},
    terms::hash,
};

/// A longer pause begins a new sitting.
const LONGEST_PAUSE: Millis = 3 * HOUR;

pub use model::contents::Source;

/// The part of the rule that a record other than a message answers for itself.
pub fn is_for_models(collection: &str, record: &Record<Fields>) -> bool {
    let is_approved = collection != Memory::NAME || record.field("review") == Some(Review::Approved);
    // Lore goes by its keys alone, and a state by its dates.
    is_approved
        && ![Lore::NAME, Condition::NAME].contains(&collection)
        && !record.is_deleted()
        && record.field("is_sample") != Some(true)
}

/// What other records have to say about a document.
#[derive(Default)]
pub struct Circumstances {
    pub threads: BTreeMap<String, Record<Thread>>,
    /// Keys.
    pub muted: HashSet<String>,
    /// The collections that the person has not shared.
    pub private: Vec<&'static str>,
    /// While the index is behind the log: the keys of the only records, messages aside, that are known to stand.
    pub vouched: Option<HashSet<String>>,
}

/// For each document: whether a model may see it, and its place in a conversation as it stands.
#[derive(Default)]
pub struct Sight {
    pub is_visible: Vec<bool>,
    /// The message after it, or `NONE`.
    pub next: Vec<u32>,
    /// The last document of its sitting, which names the sitting. Outside a conversation, itself.
    pub sitting: Vec<u32>,
}

impl Sight {
    pub fn of(index: &Index, circumstances: &Circumstances) -> Self {
        let (documents, count) = (&index.documents, index.documents.len());
        let (mut is_on_a_path, mut next, mut sitting) =
            (vec![false; count], vec![NONE; count], (0..count as u32).collect::<Vec<_>>());
        let mut off_record = Vec::new();
        for thread in circumstances.threads.values() {
            off_record.extend(thread.value.is_off_record.then(|| hash(&record_key(Thread::NAME, &thread.id))));
            // Two devices that went on at once leave two heads, and both are real.
            let others = thread.other_versions::<String>("head").unwrap_or_default().into_iter().map(|(_, head)| head);
            for head in others.chain([thread.value.head.clone()]).flatten().filter(|_| thread.value.is_for_recall()) {
                let (mut at, mut after) = (index.find(&record_key("messages", &head)).unwrap_or(NONE), NONE);
                while at != NONE && !std::mem::replace(&mut is_on_a_path[at as usize], true) {
                    if after != NONE && documents[after as usize].at - documents[at as usize].at < LONGEST_PAUSE {
                        (next[at as usize], sitting[at as usize]) = (after, sitting[after as usize]);
                    }
                    (at, after) = (index.parents[at as usize], at);
                }
            }
        }
        let mut is_visible = Vec::with_capacity(count);
        for (number, document) in documents.iter().enumerate() {
            let is_shared = match document.traits & traits::MESSAGE {
                0 if circumstances.vouched.as_ref().is_some_and(|keys| !keys.contains(index.key(document))) => false,
                0 => !index
                    .key(document)
                    .split_once('/')
                    .is_some_and(|(collection, _)| circumstances.private.contains(&collection)),
                _ => is_on_a_path[number - usize::from(document.part)],
            };
            is_visible.push(
                is_shared
                    && index.is_current[number]
                    && !index.is_binned(document)
                    && document.traits & traits::FOR_MODELS != 0
                    && !off_record.contains(&document.thread),
            );
        }
        for first in circumstances.muted.iter().filter_map(|key| index.find(key)).map(|first| first as usize) {
            let parts = 1 + documents[first + 1..].iter().take_while(|document| document.part > 0).count();
            is_visible[first..][..parts].fill(false);
        }
        Self { is_visible, next, sitting }
    }
}
