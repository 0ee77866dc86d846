//! What is known of the two languages. The lists are in `lexicon/`, a word to a space.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use crate::terms::{is_unspaced, stem};

pub static LEXICON: LazyLock<Lexicon> = LazyLock::new(Lexicon::read);

pub struct Lexicon {
    empty_words: HashSet<&'static str>,
    /// One bit for each character of the basic plane.
    empty_characters: Vec<u64>,
    base_forms: HashMap<&'static str, &'static str>,
    small_words: HashSet<String>,
    /// Longest first.
    pub small_phrases: Vec<&'static str>,
    kin: HashMap<String, Vec<&'static str>>,
}

fn lines(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.starts_with('#'))
}

fn words(file: &'static str) -> impl Iterator<Item = &'static str> {
    lines(file).flat_map(str::split_whitespace)
}

impl Lexicon {
    fn read() -> Self {
        let (characters, empty_words): (HashSet<_>, _) =
            words(include_str!("lexicon/empty.txt")).partition(|word| word.starts_with(is_unspaced));
        let mut empty_characters = vec![0; 1 << 10];
        characters
            .iter()
            .flat_map(|run| run.chars())
            .for_each(|c| empty_characters[c as usize >> 6] |= 1 << (c as u32 & 63));
        let (mut small_phrases, small_words): (Vec<_>, _) =
            words(include_str!("lexicon/small-talk.txt")).partition(|word| word.starts_with(is_unspaced));
        small_phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.len()));
        let mut kin = HashMap::<_, Vec<_>>::new();
        for line in lines(include_str!("lexicon/kin.txt")) {
            let (asked, found) = line.split_once('>').unwrap_or((line, line));
            for word in asked.split_whitespace() {
                kin.entry(stem(word).into())
                    .or_default()
                    .extend(found.split_whitespace().filter(|other| *other != word));
            }
        }
        Self {
            empty_words,
            empty_characters,
            base_forms: words(include_str!("lexicon/forms.txt")).filter_map(|pair| pair.split_once('>')).collect(),
            small_words: small_words.into_iter().map(|word| stem(word).into()).collect(),
            small_phrases,
            kin,
        }
    }

    pub fn is_empty_word(&self, word: &str) -> bool {
        self.empty_words.contains(word)
    }

    pub fn is_empty_character(&self, c: char) -> bool {
        self.empty_characters.get(c as usize >> 6).is_some_and(|bits| bits >> (c as u32 & 63) & 1 == 1)
    }

    pub fn base_form<'a>(&self, word: &'a str) -> &'a str {
        self.base_forms.get(word).copied().unwrap_or(word)
    }

    /// Also when it is drawn out, as in "sooo".
    pub fn is_small_word(&self, word: &str) -> bool {
        let mut letters: Vec<char> = word.chars().collect();
        letters.dedup();
        let is_drawn_out = word
            .as_bytes()
            .windows(3)
            .any(|three| three[0] == three[1] && three[1] == three[2] && three[0].is_ascii_alphabetic());
        let is_laughter = word.len() > 2 && letters.iter().all(|c| "haeo".contains(*c));
        is_drawn_out || is_laughter || self.small_words.contains(&*stem(self.base_form(word)))
    }

    /// Words that an answer might use in place of this one.
    pub fn kin_of(&self, word: &str) -> &[&'static str] {
        self.kin.get(&*stem(self.base_form(word))).map_or(&[], |kin| kin)
    }
}
