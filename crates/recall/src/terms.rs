//! From text to the terms that it is found by. English words are stemmed. Chinese needs no dictionary: it is indexed by
//! characters and by pairs of them.

use std::borrow::Cow;

use model::words::narrow;

use crate::lexicon::LEXICON;

/// A term is known only by its hash.
pub type Term = u32;

/// A word is also found by its first letters, which joins forms that stemming leaves apart.
pub const PREFIX_LENGTH: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Prefix,
    Character,
    Pair,
}

/// FNV-1a. It is stored, so it must never change without [`crate::library::VERSION`].
pub fn hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

pub fn term(kind: Kind, text: &str) -> Term {
    let hash = hash(text).wrapping_add(u64::from(kind == Kind::Prefix)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (hash >> 32) as Term
}

/// Han, kana and Hangul.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' | '\u{20000}'..='\u{323AF}')
}

/// Lower case and half width, one character for each, so that positions carry over to the original.
pub fn fold(text: &str) -> String {
    let fold = |c: char| match narrow(c) {
        '’' => '\'',
        c if c.is_ascii() => c.to_ascii_lowercase(),
        c if is_unspaced(c) => c,
        c => c.to_lowercase().next().unwrap_or(c),
    };
    text.chars().map(fold).collect()
}

/// Each word, and each run of unspaced script, of a folded text.
pub fn runs(folded: &str) -> impl Iterator<Item = &str> {
    let mut rest = folded;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !is_unspaced(c) && !c.is_alphanumeric());
        let is_run = is_unspaced(rest.chars().next()?);
        let ends =
            |c: char| if is_run { !is_unspaced(c) } else { is_unspaced(c) || !(c.is_alphanumeric() || c == '\'') };
        let (run, more) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        rest = more;
        // "Anna's" is Anna, and "didn't" is as empty as "did".
        Some(if run.ends_with("n't") { "not" } else { run.split('\'').next().unwrap_or(run) })
    })
}

pub fn stem(word: &str) -> Cow<'_, str> {
    rust_stemmers::Stemmer::create(rust_stemmers::Algorithm::English).stem(word)
}

/// Calls `found` with each term of a folded text, and with the word or characters that it stands for.
pub fn each_term(folded: &str, mut found: impl FnMut(Kind, Term, &str)) {
    let lexicon = &*LEXICON;
    for run in runs(folded) {
        if !run.starts_with(is_unspaced) {
            if !lexicon.is_empty_word(run) {
                found(Kind::Word, term(Kind::Word, &stem(lexicon.base_form(run))), run);
                if let Some((at, last)) = run.char_indices().nth(PREFIX_LENGTH - 1) {
                    found(Kind::Prefix, term(Kind::Prefix, &run[..at + last.len_utf8()]), run);
                }
            }
            continue;
        }
        let mut before = None;
        for (at, c) in run.char_indices() {
            let (end, is_empty) = (at + c.len_utf8(), lexicon.is_empty_character(c));
            if !is_empty {
                found(Kind::Character, term(Kind::Character, &run[at..end]), &run[at..end]);
            }
            // Two empty characters make an empty pair, and a particle is part of no word.
            let is_particle = is_empty && "的了吗呢吧啊呀嘛啦哦我你".contains(c);
            if let Some((start, _)) = before.filter(|(_, was_empty)| !(is_particle || (is_empty && *was_empty))) {
                found(Kind::Pair, term(Kind::Pair, &run[start..end]), &run[start..end]);
            }
            before = (!is_particle).then_some((at, is_empty));
        }
    }
}
