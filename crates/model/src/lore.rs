//! Entries of a lorebook, which are sent when their keys are said. The rules are SillyTavern's.

use regex_lite::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};
use sync::Collection;

use crate::{chat::estimate_tokens, time::Millis, words::narrow};

/// What the secondary keys must do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Logic {
    #[default]
    Any,
    NotAll,
    None,
    All,
}

impl Logic {
    pub const ALL: [Self; 4] = [Self::Any, Self::NotAll, Self::None, Self::All];
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lore {
    pub book: String,
    /// The key of the persona whose card it came with.
    pub part_of: Option<String>,
    pub title: String,
    pub text: String,
    /// A word, a phrase, or `/pattern/flags`.
    pub keys: Vec<String>,
    pub secondary: Vec<String>,
    pub logic: Logic,
    pub is_off: bool,
    pub is_constant: bool,
    /// The higher is admitted first, and comes later.
    pub rank: i32,
    /// In a hundred.
    pub chance: Option<u32>,
    /// Of the entries of one group, only one is sent.
    pub group: String,
    pub group_weight: Option<u32>,
    pub overrides_group: bool,
    /// How many messages are searched. `None` is two.
    pub scan_depth: Option<u32>,
    pub minds_case: bool,
    pub matches_inside_words: bool,
    /// Another entry's text never wakes it.
    pub ignores_lore: bool,
    pub wakes_nothing: bool,
    /// Only another entry's text wakes it.
    pub waits_for_lore: bool,
    /// These three count messages.
    pub sticky: u32,
    pub cooldown: u32,
    pub delay: u32,
    /// The rest of the entry's JSON, for export.
    pub imported: String,
    pub at: Millis,
    pub order: String,
    pub deleted: bool,
}

impl Collection for Lore {
    const NAME: &'static str = "lore";
}

/// `None` for a key that is not written as a pattern.
fn pattern(key: &str) -> Option<Result<Regex, regex_lite::Error>> {
    let (source, flags) = key
        .strip_prefix('/')?
        .rsplit_once('/')
        .filter(|(source, flags)| !source.is_empty() && flags.chars().all(|flag| "gimsuy".contains(flag)))?;
    Some(
        RegexBuilder::new(&source.replace("\\/", "/"))
            .case_insensitive(flags.contains('i'))
            .multi_line(flags.contains('m'))
            .dot_matches_new_line(flags.contains('s'))
            .build(),
    )
}

pub fn fold(text: &str) -> String {
    text.chars().map(narrow).flat_map(char::to_lowercase).collect()
}

/// Words are made of the letters before `beyond`. A key in any other script may be anywhere.
pub fn has_word(text: &str, key: &str, beyond: char) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() && c < beyond;
    let runs_on = |at: usize| {
        (key.starts_with(is_letter) && text[..at].ends_with(is_letter))
            || (key.ends_with(is_letter) && text[at + key.len()..].starts_with(is_letter))
    };
    !key.is_empty() && text.match_indices(key).any(|(at, _)| !runs_on(at))
}

/// A text as it was written, and folded.
type Scanned = (String, String);

impl Lore {
    pub fn unreadable_keys(&self) -> impl Iterator<Item = &String> {
        self.keys
            .iter()
            .chain(&self.secondary)
            .filter(|key| pattern(key.trim()).is_some_and(|pattern| pattern.is_err()))
    }

    fn is_called(&self, texts: &[&Scanned], expand: &dyn Fn(&str) -> String) -> bool {
        let is_said = |key: &String| {
            let key = expand(key.trim());
            if let Some(pattern) = pattern(&key) {
                return pattern.is_ok_and(|pattern| texts.iter().any(|(text, _)| pattern.is_match(text)));
            }
            let (key, is_loose) = (
                if self.minds_case { key.clone() } else { fold(&key) },
                self.matches_inside_words || key.contains(' '),
            );
            let mut texts = texts.iter().map(|(text, folded)| if self.minds_case { text } else { folded });
            !key.is_empty()
                && texts.any(|text| if is_loose { text.contains(&key) } else { has_word(text, &key, '\u{80}') })
        };
        let (count, all) = (|| self.secondary.iter().filter(|key| is_said(key)).count(), self.secondary.len());
        self.keys.iter().any(is_said)
            && (all == 0
                || Some(count())
                    .is_some_and(|count| [count > 0, count < all, count == 0, count == all][self.logic as usize]))
    }

    /// Nothing about it changes from turn to turn, so it can go with the persona, where it is cached.
    pub fn is_standing(&self) -> bool {
        self.is_constant && self.chance.is_none() && self.group.is_empty() && self.cooldown == 0 && self.delay == 0
    }

    /// `Some(true)` while it sticks and `Some(false)` while it cools. `sent` is how many messages ago, oldest first.
    fn timed(&self, sent: impl Iterator<Item = u32>) -> Option<bool> {
        let began = sent.reduce(|began, ago| if began - ago < self.sticky { began } else { ago })?;
        (began < self.sticky.saturating_add(self.cooldown)).then_some(began < self.sticky)
    }
}

/// The state of a conversation, as lore needs to know it.
pub struct Scene<'a> {
    /// The last messages with their speakers' names, newest first.
    pub lines: &'a [String],
    pub length: u32,
    /// The key of each thing that rode with an earlier turn, and how many messages ago, newest first.
    pub sent: &'a [(String, u32)],
    /// In tokens.
    pub budget: u64,
    /// Fills in `{{char}}` and its like.
    pub expand: &'a dyn Fn(&str) -> String,
    /// For a name, a number below the bound.
    pub roll: &'a dyn Fn(&str, u32) -> u32,
}

/// Of `entries`, each with its key, those that are sent, in the order in which they are.
pub fn activate<'a>(entries: &[(&'a str, &'a Lore)], scene: &Scene) -> Vec<(&'a str, &'a Lore)> {
    let scanned = |text: &str| (text.to_owned(), fold(text));
    let timed = |key: &str, lore: &Lore| {
        lore.timed(scene.sent.iter().rev().filter(|(sent, _)| sent == key).map(|(_, ago)| *ago))
    };
    let mut waiting: Vec<_> = entries.iter().map(|(key, lore)| (*key, *lore, timed(key, lore))).collect();
    waiting.retain(|(_, lore, timed)| {
        !lore.is_off && !lore.deleted && *timed != Some(false) && scene.length >= lore.delay
    });
    waiting.sort_by_key(|(_, lore, timed)| {
        std::cmp::Reverse((lore.is_standing(), timed.is_some(), lore.is_constant, lore.rank))
    });
    let (lines, mut woken): (Vec<_>, Vec<Scanned>) =
        (scene.lines.iter().map(|line| scanned(line)).collect(), Vec::new());
    let (mut sent, mut left) = (Vec::<(&str, &Lore)>::new(), scene.budget);
    loop {
        let is_first_round = woken.is_empty();
        let mut called: Vec<_> = waiting
            .extract_if(.., |(_, lore, timed)| {
                let texts: Vec<_> = lines.iter().take(lore.scan_depth.unwrap_or(2) as usize).chain(&woken).collect();
                let may_wake = if is_first_round { !lore.waits_for_lore } else { !lore.ignores_lore };
                timed.is_some() || (may_wake && (lore.is_constant || lore.is_called(&texts, scene.expand)))
            })
            .collect();
        called.retain(|(key, lore, timed)| {
            timed.is_some() || lore.chance.is_none_or(|chance| (scene.roll)(key, 100) < chance)
        });
        let known = woken.len();
        for (key, lore, _) in &called {
            let rivals: Vec<_> =
                called.iter().filter(|(_, other, _)| !lore.group.is_empty() && other.group == lore.group).collect();
            let weights = || rivals.iter().map(|(_, rival, _)| rival.group_weight.unwrap_or(100).min(1_000_000));
            let lot = (scene.roll)(&lore.group, weights().fold(0, u32::saturating_add).max(1));
            let drawn = weights()
                .scan(0u32, |sum, weight| {
                    *sum = sum.saturating_add(weight);
                    Some(*sum)
                })
                .position(|sum| lot < sum);
            let winner = rivals
                .iter()
                .position(|(_, rival, timed)| timed.is_some() || rival.overrides_group)
                .or(drawn)
                .unwrap_or(0);
            let is_beaten = rivals
                .get(winner)
                .is_some_and(|(winner, ..)| winner != key || sent.iter().any(|(_, other)| other.group == lore.group));
            if let Some(rest) = left.checked_sub(estimate_tokens(&lore.text)).filter(|_| !is_beaten) {
                left = rest;
                sent.push((key, lore));
                woken.extend((!lore.wakes_nothing).then(|| scanned(&(scene.expand)(&lore.text))));
            }
        }
        if woken.len() == known {
            sent.sort_by_key(|(_, lore)| lore.rank);
            return sent;
        }
    }
}
