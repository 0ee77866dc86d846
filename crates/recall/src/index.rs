//! Documents, and which terms each has. It only grows: a record that changes is added again, and the newest copy counts.

use std::collections::HashMap;

use model::speech::passages;
use sync::Result;

use crate::{
    cue::has_any,
    segment::{Document, Open, Sealed},
    terms::{Kind, Term, each_term, fold, hash, runs},
};

/// A longer text is indexed a passage at a time, so that it does not match everything.
pub const PASSAGE_LENGTH: usize = 700;
pub const NONE: u32 = u32::MAX;

/// What is true of a document.
pub mod traits {
    pub const MESSAGE: u16 = 1;
    pub const BY_COMPANION: u16 = 1 << 1;
    /// In itself. Its thread, its branch and its room have a say too.
    pub const FOR_MODELS: u16 = 1 << 2;
    pub const DELETED: u16 = 1 << 3;
    /// A memory that is pinned, core or has keys.
    pub const ON_CALL: u16 = 1 << 4;
    pub const ASKS: u16 = 1 << 5;
    pub const ENDS_ASKING: u16 = 1 << 6;
    pub const TELLS_WHEN: u16 = 1 << 7;
    pub const OF_SELF: u16 = 1 << 8;
    pub const OF_OTHER: u16 = 1 << 9;
    pub const NAMES_THINGS: u16 = 1 << 10;
}

const TIME_WORDS: &str = "yesterday|last |ago|recently|next |tomorrow|weekend|this week|this month|tonight|since |the other day|just |day,|day.|day!|昨|前天|上周|上个月|去年|今天|明天|下周|最近|刚";

fn traits_of(text: &str, folded: &str) -> u16 {
    let count = |words: [&str; 4], character| {
        runs(folded).filter(|run| words.contains(run)).count() + folded.matches(character).count()
    };
    let (own, other) = (count(["i", "my", "we", "our"], '我'), count(["you", "your", "yours", "u"], '你'));
    let is_name = |pair: &[u8]| {
        (pair[0].is_ascii_lowercase()
            && pair[1] == b' '
            && pair[2].is_ascii_uppercase()
            && pair[3].is_ascii_lowercase())
            || pair[3].is_ascii_digit()
    };
    [
        (traits::ASKS, folded.contains('?')),
        (traits::ENDS_ASKING, folded.trim_end().ends_with(['?', '吗', '呢'])),
        (traits::TELLS_WHEN, has_any(folded, TIME_WORDS)),
        (traits::OF_SELF, own > other),
        (traits::OF_OTHER, other > own),
        (traits::NAMES_THINGS, text.contains(['"', '“', '《']) || text.as_bytes().windows(4).any(is_name)),
    ]
    .into_iter()
    .fold(0, |all, (flag, is_so)| if is_so { all | flag } else { all })
}

#[derive(Default)]
pub struct Index {
    pub documents: Vec<Document>,
    /// End to end, as an allocation to each would take half as much again.
    keys: String,
    /// From the hash of a key to the first passage of its newest copy.
    by_key: HashMap<u64, u32>,
    /// For each document, that of the message before it, if it is here.
    pub parents: Vec<u32>,
    /// Documents whose parents came after them, or have not come.
    orphans: Vec<u32>,
    /// False once a newer copy has been added.
    pub is_current: Vec<bool>,
    pub total_length: u64,
    sealed: Vec<Sealed>,
    open: Open,
}

impl Index {
    pub fn find(&self, key: &str) -> Option<u32> {
        self.by_key.get(&hash(key)).copied()
    }

    pub fn key(&self, document: &Document) -> &str {
        &self.keys[document.key.0 as usize..document.key.1 as usize]
    }

    /// Whether it, or the record that it is part of, is in the bin.
    pub fn is_binned(&self, document: &Document) -> bool {
        let is_part = document.parent != 0 && document.traits & traits::MESSAGE == 0;
        let whole = || {
            self.by_key.get(&document.parent).map_or(traits::DELETED, |whole| self.documents[*whole as usize].traits)
        };
        (document.traits | if is_part { whole() } else { 0 }) & traits::DELETED != 0
    }

    fn register(&mut self, key: &str, mut document: Document) {
        if document.part == 0 || !self.keys.ends_with(key) {
            self.keys.push_str(key);
        }
        document.key = ((self.keys.len() - key.len()) as u32, self.keys.len() as u32);
        let (number, parent) = (self.documents.len() as u32, self.by_key.get(&document.parent).copied());
        if document.part == 0
            && let Some(older) = self.by_key.insert(hash(key), number)
        {
            let parts = 1 + self.documents[older as usize + 1..].iter().take_while(|next| next.part > 0).count();
            self.is_current[older as usize..][..parts].fill(false);
        }
        self.orphans.extend((document.parent != 0 && parent.is_none()).then_some(number));
        self.parents.push(parent.unwrap_or(NONE));
        self.is_current.push(true);
        self.total_length += u64::from(document.length);
        self.documents.push(document);
    }

    pub fn adopt_orphans(&mut self) {
        self.orphans.retain(|orphan| {
            let parent = self.by_key.get(&self.documents[*orphan as usize].parent);
            parent.map(|parent| self.parents[*orphan as usize] = *parent).is_none()
        });
    }

    /// A text with no words still takes a place, since a message is a link in its conversation.
    pub fn add(&mut self, key: &str, document: &Document, text: &str) {
        let mut terms = Vec::new();
        for (passage, part) in
            passages(text, PASSAGE_LENGTH).chain(text.trim().is_empty().then_some("")).zip(0..=u16::MAX)
        {
            let (folded, mut length, mut novelty) = (fold(passage), 0, 0u8);
            terms.clear();
            each_term(&folded, |kind, term, _| {
                length += u16::from(matches!(kind, Kind::Word | Kind::Character));
                terms.push(term);
                let is_new = matches!(kind, Kind::Word | Kind::Pair)
                    && self.open.met.insert(term)
                    && self.sealed.last().is_none_or(|last| last.find(term).is_none());
                novelty = novelty.saturating_add(is_new.into());
            });
            self.open.add(self.documents.len() as u32, &mut terms);
            self.register(
                key,
                Document { length, novelty, part, traits: document.traits | traits_of(passage, &folded), ..*document },
            );
        }
    }

    pub fn is_full(&self) -> bool {
        self.open.is_full()
    }

    /// Closes the open segment, and returns it for storing.
    pub fn seal(&mut self) -> Result<Vec<u8>> {
        let open = std::mem::replace(&mut self.open, Open::after(self.documents.len()));
        let first = open.first;
        let bytes = open.seal(self.documents[first as usize..].iter().map(|document| (self.key(document), document)));
        self.sealed.push(Sealed::read(&bytes, first)?.0);
        Ok(bytes)
    }

    /// Takes the next stored segment. Nothing may have been added yet.
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        let (sealed, documents) = Sealed::read(bytes, self.documents.len() as u32)?;
        documents.into_iter().for_each(|(key, document)| self.register(key, document));
        self.sealed.push(sealed);
        self.open = Open::after(self.documents.len());
        Ok(())
    }

    /// For each term, its documents in order, with their counts. The rarest are unpacked first, and once about `budget`
    /// postings have been, the commoner terms are left empty.
    pub fn postings(&self, terms: &[Term], budget: usize) -> Vec<Vec<(u32, u8)>> {
        let packed: Vec<Vec<_>> = terms
            .iter()
            .map(|term| self.sealed.iter().filter_map(|segment| Some((segment, segment.find(*term)?))).collect())
            .collect();
        let mut lists = self.open.find(terms);
        let mut order: Vec<_> = packed
            .iter()
            .zip(&lists)
            .map(|(packed, open)| packed.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() + open.len())
            .zip(0..)
            .collect();
        order.sort_unstable();
        let mut spent = 0;
        for (size, index) in order {
            let (recent, list) = (std::mem::take(&mut lists[index]), &mut lists[index]);
            if spent < budget {
                spent += size;
                list.reserve(size);
                packed[index].iter().for_each(|(segment, bytes)| segment.unpack(bytes, list));
                list.extend(recent);
            }
        }
        lists
    }
}
