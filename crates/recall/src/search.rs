//! The person's own search: every word of a query, on any branch and in any room, but not in the bin.

use futures::future::join_all;
use model::{
    chat::{Message, Thread, Trees},
    words::Language,
};
use sync::{Collection, Database, Record, Result};

use crate::{
    Library, Passage,
    terms::{Kind, PREFIX_LENGTH, each_term, fold},
};

const LEAD_IN: usize = 24;
const SNIPPET: usize = 110;
const READ_AT_ONCE: usize = 50;

#[derive(Debug, Clone, PartialEq)]
pub struct Hit {
    pub passage: Passage,
    /// For a message, a thread that can show it.
    pub thread: Option<Record<Thread>>,
    /// The text before the first match, the match, and the text after it.
    pub snippet: [String; 3],
}

/// The index says which records could match. Each is then read, newest first, to see that it does.
pub struct Search {
    words: Vec<String>,
    /// The next last.
    keys: Vec<Box<str>>,
    trees: Trees,
}

/// Its own, if that is still there.
fn thread_of(trees: &Trees, passage: &Passage) -> Option<Record<Thread>> {
    let message = Record::new(
        passage.key.split_once('/')?.1,
        Message { thread: passage.thread.clone()?, at: passage.at, ..Message::default() },
    );
    trees.reaching(&message).max_by_key(|thread| thread.id == message.value.thread).cloned()
}

impl Library {
    fn trees(&self) -> Trees {
        Trees::of(self.circumstances.threads.values().filter(|thread| !thread.value.deleted).cloned().collect())
    }

    /// A thread that can show a message.
    pub fn thread_of(&self, passage: &Passage) -> Option<Record<Thread>> {
        thread_of(&self.trees(), passage)
    }

    /// In one collection, or else in all.
    pub fn search(&self, query: &str, collection: Option<&str>) -> Search {
        let (query, mut terms, documents) = (fold(query), Vec::new(), &self.index.documents);
        // A long word may be half typed, so only its start is looked up.
        each_term(&query, |kind, term, word| {
            terms.extend((kind != Kind::Word || word.chars().count() < PREFIX_LENGTH).then_some(term))
        });
        terms.sort_unstable();
        terms.dedup();
        let mut matched = vec![0; documents.len()];
        for (postings, count) in self.index.postings(&terms, usize::MAX).iter().zip(0..) {
            for first in
                postings.iter().map(|(number, _)| *number as usize - usize::from(documents[*number as usize].part))
            {
                matched[first] += usize::from(matched[first] == count);
            }
        }
        let could_match = |(number, document): &(usize, &crate::segment::Document)| {
            let is_there = document.part == 0 && self.index.is_current[*number] && !self.index.is_binned(document);
            is_there
                && matched[*number] == terms.len()
                && collection.is_none_or(|name| self.index.key(document).split('/').next() == Some(name))
        };
        let mut found: Vec<_> = documents
            .iter()
            .enumerate()
            .filter(could_match)
            .map(|(_, document)| document)
            .filter(|_| !query.trim().is_empty())
            .collect();
        found.sort_by_key(|document| document.at);
        Search {
            words: query.split_whitespace().map(Into::into).collect(),
            keys: found.into_iter().map(|document| self.index.key(document).into()).collect(),
            trees: self.trees(),
        }
    }

    /// The hits among the next few records, or `None` once there are none left to read.
    pub async fn more(&self, database: &Database, search: &mut Search, language: Language) -> Result<Option<Vec<Hit>>> {
        let keys = search.keys.split_off(search.keys.len().saturating_sub(READ_AT_ONCE));
        let passages = join_all(keys.iter().rev().map(|key| self.passage(database, key, language)))
            .await
            .into_iter()
            .collect::<Result<Vec<_>>>()?;
        Ok((!keys.is_empty())
            .then(|| passages.into_iter().flatten().filter_map(|passage| search.hit(passage)).collect()))
    }
}

impl Search {
    fn hit(&self, passage: Passage) -> Option<Hit> {
        let (text, first) = (fold(&passage.text), self.words.first()?);
        let start =
            text[..text.find(first).filter(|_| self.words.iter().all(|word| text.contains(word)))?].chars().count();
        let thread =
            if passage.key.starts_with(Message::NAME) { Some(thread_of(&self.trees, &passage)?) } else { None };
        let (from, end) = (start.saturating_sub(LEAD_IN), start + first.chars().count());
        let piece = |from, to| passage.text.chars().take(to).skip(from).collect::<String>();
        let snippet = [
            format!("{}{}", if from > 0 { "…" } else { "" }, piece(from, start)),
            piece(start, end),
            piece(end, from + SNIPPET),
        ];
        Some(Hit { passage, thread, snippet })
    }
}
