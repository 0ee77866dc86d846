//! The index is a row of segments. A full one is bytes that are stored as they are, and searched without unpacking.

use std::collections::HashSet;

use sync::{Error, Result};

use crate::terms::Term;

/// Sorting this many takes a few milliseconds, so sealing never holds up a page.
const POSTINGS_PER_SEGMENT: usize = 1 << 18;
/// A search of the dictionary ends in a block of this many terms, which is read through.
const BLOCK: usize = 32;
/// Most terms have a few bytes of postings, whose length fits in the low bits of the term's own number.
const SHORT_BITS: u32 = 4;
const LONG: u64 = (1 << SHORT_BITS) - 1;

/// A text, or a passage of a long one.
#[derive(Debug, Clone, Copy, Default)]
pub struct Document {
    /// Where its record's key, `collection/id`, starts and ends among the index's. Its passages share it.
    pub key: (u32, u32),
    /// The hash of the key of the message before it, or of the record that it is part of, or 0.
    pub parent: u64,
    /// The hash of the key of the thread that it was written in or made from, or 0.
    pub thread: u64,
    pub at: i64,
    /// The term of the speaker's name, or 0 for the person's or the companion's own.
    pub speaker: Term,
    pub length: u16,
    /// How many of its words had not come up lately.
    pub novelty: u8,
    /// Which passage it is. The others follow the first.
    pub part: u16,
    pub traits: u16,
}

fn write_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn read_number(bytes: &mut &[u8]) -> Option<u64> {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 0x7F).checked_shl(shift)?;
        if byte < 0x80 {
            return Some(number);
        }
        shift += 7;
    }
}

fn read_piece<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = read_number(bytes)?.try_into().ok()?;
    bytes.split_off(..length)
}

/// The segment that is being filled: each posting is a term, a document within it and a count.
#[derive(Default)]
pub struct Open {
    pub first: u32,
    postings: Vec<u64>,
    /// The words that it has met.
    pub met: HashSet<Term>,
}

impl Open {
    pub fn after(documents: usize) -> Self {
        Self { first: documents as u32, ..Self::default() }
    }

    pub fn add(&mut self, document: u32, terms: &mut [Term]) {
        terms.sort_unstable();
        let posting = |same: &[Term]| {
            u64::from(same[0]) << 32 | u64::from(document - self.first) << 2 | (same.len().min(4) - 1) as u64
        };
        self.postings.extend(terms.chunk_by(|a, b| a == b).map(posting));
    }

    pub fn is_full(&self) -> bool {
        self.postings.len() >= POSTINGS_PER_SEGMENT
    }

    /// For each of `terms`, its documents here and their counts.
    pub fn find(&self, terms: &[Term]) -> Vec<Vec<(u32, u8)>> {
        let (mut found, mut is_maybe) = (vec![Vec::new(); terms.len()], [false; 4096]);
        terms.iter().for_each(|term| is_maybe[*term as usize >> 20] = true);
        for posting in self.postings.iter().filter(|posting| is_maybe[(**posting >> 52) as usize]) {
            if let Some(index) = terms.iter().position(|term| *term == (posting >> 32) as Term) {
                found[index].push((self.first + (*posting as u32 >> 2), (posting & 3) as u8 + 1));
            }
        }
        found
    }

    /// `documents` are its own, each with its key.
    pub fn seal<'a>(mut self, documents: impl ExactSizeIterator<Item = (&'a str, &'a Document)>) -> Vec<u8> {
        let mut bytes = Vec::new();
        write_number(&mut bytes, documents.len() as u64);
        for (key, Document { key: _, parent, thread, at, speaker, length, novelty, part, traits }) in documents {
            write_number(&mut bytes, key.len() as u64);
            bytes.extend(key.bytes());
            let numbers = [
                *parent,
                *thread,
                at.cast_unsigned(),
                (*speaker).into(),
                (*length).into(),
                (*novelty).into(),
                (*part).into(),
                (*traits).into(),
            ];
            numbers.into_iter().for_each(|number| write_number(&mut bytes, number));
        }
        self.postings.sort_unstable();
        let (mut blocks, mut entries, mut list, mut before) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for (index, postings) in self.postings.chunk_by(|a, b| a >> 32 == b >> 32).enumerate() {
            let term = postings[0] >> 32;
            if index % BLOCK == 0 {
                blocks.extend([term as u32, entries.len() as u32].into_iter().flat_map(u32::to_le_bytes));
                before = term;
            }
            list.clear();
            postings.iter().fold(0, |last, posting| {
                write_number(&mut list, u64::from(*posting as u32 - last));
                *posting as u32 & !3
            });
            let (distance, length) = (term - std::mem::replace(&mut before, term), list.len() as u64);
            write_number(&mut entries, distance << SHORT_BITS | length.min(LONG));
            if length >= LONG {
                write_number(&mut entries, length);
            }
            entries.extend(&list);
        }
        write_number(&mut bytes, blocks.len() as u64);
        [bytes, blocks, entries].concat()
    }
}

pub struct Sealed {
    first: u32,
    /// The first term of each block, and where the block starts in `entries`.
    blocks: Vec<(Term, u32)>,
    /// For each term: its distance from the one before, the length of its postings, and those.
    entries: Box<[u8]>,
}

impl Sealed {
    /// With its documents and their keys. The first has the number `first`.
    pub fn read(mut bytes: &[u8], first: u32) -> Result<(Self, Vec<(&str, Document)>)> {
        let mut read = || {
            let mut documents = Vec::new();
            for _ in 0..read_number(&mut bytes)? {
                let key = std::str::from_utf8(read_piece(&mut bytes)?).ok()?;
                let [parent, thread, at, speaker, length, novelty, part, traits] =
                    [(); 8].map(|()| read_number(&mut bytes));
                let (at, speaker) = (at?.cast_signed(), speaker? as Term);
                documents.push((
                    key,
                    Document {
                        key: (0, 0),
                        parent: parent?,
                        thread: thread?,
                        at,
                        speaker,
                        length: length? as u16,
                        novelty: novelty? as u8,
                        part: part? as u16,
                        traits: traits? as u16,
                    },
                ));
            }
            let blocks = read_piece(&mut bytes)?.as_chunks().0.iter().map(|pair| u64::from_le_bytes(*pair));
            Some((
                Self {
                    first,
                    blocks: blocks.map(|pair| (pair as Term, (pair >> 32) as u32)).collect(),
                    entries: bytes.into(),
                },
                documents,
            ))
        };
        read().ok_or(Error::Unreadable("a part of the search index is damaged".into()))
    }

    /// A term's postings, still packed. Their length is about how many there are.
    pub fn find(&self, term: Term) -> Option<&[u8]> {
        let (mut known, start) =
            self.blocks[self.blocks.partition_point(|(first, _)| *first <= term).checked_sub(1)?];
        let mut entries = self.entries.get(start as usize..)?;
        for _ in 0..BLOCK {
            let head = read_number(&mut entries)?;
            known += (head >> SHORT_BITS) as Term;
            let postings = if head & LONG == LONG {
                read_piece(&mut entries)?
            } else {
                entries.split_off(..(head & LONG) as usize)?
            };
            if known >= term {
                return (known == term).then_some(postings);
            }
        }
        None
    }

    pub fn unpack(&self, mut postings: &[u8], into: &mut Vec<(u32, u8)>) {
        let mut document = self.first;
        while let Some(step) = read_number(&mut postings) {
            document += (step >> 2) as u32;
            into.push((document, (step & 3) as u8 + 1));
        }
    }
}
