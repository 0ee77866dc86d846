//! Ranking, in two steps. BM25 over everything finds candidates. Each is then weighed with the lines around it, since an
//! answer seldom repeats the words of its question.

use chrono::{Months, NaiveTime};
use llm::Role;
use model::time::{DAY, Millis, Zone};

use crate::{
    Library,
    cue::{Cue, Part, Wanted, name_term},
    index::{NONE, traits},
    segment::Document,
    terms::Kind,
};

const K1: f32 = 1.2;
const B: f32 = 0.3;
/// Beyond this many postings, a query's commonest terms are left out. They would count for least.
const POSTINGS_BUDGET: usize = 150_000;
/// A new library counts as this many lines, or every word in it would seem common.
const FEWEST: f32 = 20.0;
const SEEDS: usize = 60;
const MOST_DATED: usize = 80;
/// How rare, from 0 to 1, the topic that a line shares with a message must be, for a question and for a remark.
const LEAST_ANCHOR: [f32; 2] = [0.3, 0.5];

/// How many lines on either side make a stretch of talk.
const STRETCH: u32 = 5;

const LEXICAL: usize = 12;
pub const SIGNALS: usize = 32;
/// Fitted by softmax regression. `docs/recall.md` says on what. In the order of [`Weighing::signals`].
const WEIGHTS: [f32; SIGNALS] = [
    0.83, 1.7, 0.81, -0.13, 0.23, 0.75, 0.75, 0.91, 1.08, 1.45, 1.71, 1.35, 0.79, -0.53, -0.05, 2.23, 0.03, 3.81, 0.32,
    1.32, 0.1, 0.06, 0.31, -0.84, -0.28, 0.03, -0.17, 0.53, -0.18, -0.17, 0.12, -0.36,
];

pub struct Question<'a> {
    pub said: &'a str,
    /// The turn or two before it, newest first.
    pub before: &'a [&'a str],
    pub now: Millis,
    pub zone: &'a dyn Zone,
}

/// Each document that has a term, and how often.
type Postings = Vec<(u32, u8)>;

struct Weighing<'a> {
    library: &'a Library,
    cue: &'a Cue,
    now: Millis,
    /// Each wanted term that occurs, with its rarity and its postings.
    terms: Vec<(&'a Wanted, f32, Postings)>,
    periods: Vec<(Millis, Millis)>,
    average_length: f32,
}

fn saturate(count: f32, length: f32) -> f32 {
    count * (K1 + 1.0) / (count + K1 * length)
}

fn share_of(wanted: &Wanted) -> f32 {
    let by_kind = if wanted.kind == Kind::Character { 0.6 } else { 1.0 };
    wanted.weight * by_kind * if wanted.part == Part::Small { 0.7 } else { 1.0 }
}

impl<'a> Weighing<'a> {
    fn new(library: &'a Library, cue: &'a Cue, question: &Question) -> Self {
        let (index, count) = (&library.index, library.index.documents.len() as f32);
        let postings = index.postings(&cue.terms.iter().map(|wanted| wanted.term).collect::<Vec<_>>(), POSTINGS_BUDGET);
        let terms =
            cue.terms.iter().zip(postings).filter(|(_, postings)| !postings.is_empty()).map(|(wanted, postings)| {
                (
                    wanted,
                    (1.0 + (count.max(FEWEST) - postings.len() as f32 + 0.5) / (postings.len() as f32 + 0.5)).ln(),
                    postings,
                )
            });
        let periods = cue.period.iter().flat_map(|period| {
            (0..if period.is_yearly { 10 } else { 1 }).filter_map(|years| {
                let instant = |day: chrono::NaiveDate| {
                    Some(
                        question
                            .zone
                            .instant(day.checked_sub_months(Months::new(12 * years))?.and_time(NaiveTime::MIN)),
                    )
                };
                instant(period.days.0).zip(instant(period.days.1))
            })
        });
        let average_length = (index.total_length as f32 / count).max(1.0);
        Self { library, cue, now: question.now, terms: terms.collect(), periods: periods.collect(), average_length }
    }

    fn document(&self, number: u32) -> &Document {
        &self.library.index.documents[number as usize]
    }

    fn is_within(&self, at: Millis, after: Millis) -> bool {
        self.periods.iter().any(|(start, end)| (*start..end + after).contains(&at))
    }

    /// Two lines back, one back, itself, one on and two on, within its sitting.
    fn window(&self, number: u32) -> [u32; 5] {
        let (sight, first) = (self.library.sight(), number - u32::from(self.document(number).part));
        let back = |at: u32| {
            self.library
                .index
                .parents
                .get(at as usize)
                .copied()
                .filter(|before| *before != NONE && sight.sitting[*before as usize] == sight.sitting[at as usize])
                .unwrap_or(NONE)
        };
        let on = |at: u32| sight.next.get(at as usize).copied().unwrap_or(NONE);
        [back(back(first)), back(first), number, on(first), on(on(first))]
    }

    /// The best by their own words, the lines around those, and those of the days that were named.
    fn candidates(&self, is_wanted: &dyn Fn(u32) -> bool) -> Vec<u32> {
        let (documents, mut scores) = (&self.library.index.documents, self.library.scratch.borrow_mut());
        scores.clear();
        scores.resize(documents.len(), 0.0);
        for (wanted, rarity, postings) in &self.terms {
            let weight =
                rarity * share_of(wanted) * if matches!(wanted.part, Part::Kin | Part::Prefix) { 0.3 } else { 1.0 };
            let by_count = [1.0, 2.0, 3.0, 4.0].map(|count| weight * saturate(count, 1.0));
            postings
                .iter()
                .for_each(|(number, count)| scores[*number as usize] += by_count[usize::from(count - 1) & 3]);
        }
        let best = |count: usize, numbers: &mut dyn Iterator<Item = u32>| {
            let (mut best, mut floor) = (Vec::<u32>::new(), -1.0);
            for number in numbers {
                if scores[number as usize] > floor && is_wanted(number) {
                    best.insert(
                        best.partition_point(|known| scores[*known as usize] >= scores[number as usize]),
                        number,
                    );
                    best.truncate(count);
                    floor = best.get(count - 1).map_or(floor, |last| scores[*last as usize]);
                }
            }
            best
        };
        // Newest first, so that of equals the newest stay.
        let newest_first = || (0..documents.len() as u32).rev();
        let mut all: Vec<_> = best(SEEDS, &mut newest_first().filter(|number| scores[*number as usize] > 0.0))
            .into_iter()
            .flat_map(|seed| self.window(seed))
            .collect();
        if !self.periods.is_empty() {
            all.extend(best(
                MOST_DATED,
                &mut newest_first().filter(|number| self.is_within(self.document(*number).at, 7 * DAY)),
            ));
        }
        all.retain(|number| *number != NONE && is_wanted(*number));
        all.sort_unstable();
        all.dedup();
        all
    }

    /// What the words say of a candidate, and how rare the topic is that it shares with the message.
    fn lexical(&self, number: u32) -> ([f32; LEXICAL], f32) {
        let (window, document) = (self.window(number), self.document(number));
        let was_asked = window[1] != NONE && self.document(window[1]).traits & traits::ASKS != 0;
        let (spread, length) = (
            [0.15, if was_asked { 0.6 } else { 0.15 }, 1.0, 0.15, 0.1],
            1.0 - B + B * f32::from(document.length) / self.average_length,
        );
        let (mut sums, mut anchor, mut kin) = ([0.0; LEXICAL], 0.0, [0f32; 2]);
        let stretch = number.saturating_sub(STRETCH)..=number + STRETCH;
        let (lowest, highest) = window
            .iter()
            .filter(|at| **at != NONE)
            .fold((*stretch.start(), *stretch.end()), |(lowest, highest), at| (lowest.min(*at), highest.max(*at)));
        let sitting = &self.library.sight().sitting;
        for (wanted, rarity, postings) in &self.terms {
            let near = &postings[postings.partition_point(|(at, _)| *at < lowest)..];
            let near = &near
                [..near[..near.len().min((highest - lowest) as usize + 1)].partition_point(|(at, _)| *at <= highest)];
            if near.is_empty() {
                continue;
            }
            let counts = window
                .map(|at| near.binary_search_by_key(&at, |(at, _)| *at).map_or(0.0, |found| f32::from(near[found].1)));
            let (weight, around) =
                (rarity * share_of(wanted), counts.iter().zip(spread).map(|(count, share)| count * share).sum());
            let mut add = |index: usize, count: f32| sums[index] += weight * saturate(count, length);
            match wanted.part {
                Part::Prefix => add(7, around),
                Part::Kin => {
                    kin = [kin[0].max(weight * counts[2].min(1.0)), kin[1] + weight * saturate(around, length)]
                }
                Part::Topic | Part::Small => {
                    [
                        (0, counts[2]),
                        (1, around),
                        (if was_asked { 2 } else { 3 }, counts[1]),
                        (4, counts[3]),
                        (5, counts[0]),
                    ]
                    .into_iter()
                    .for_each(|(index, count)| add(index, count));
                    sums[6] += if counts.iter().any(|count| *count > 0.0) { weight } else { 0.0 };
                    let is_in_stretch = near
                        .iter()
                        .any(|(at, _)| stretch.contains(at) && sitting[*at as usize] == sitting[number as usize]);
                    sums[10] += if is_in_stretch { weight } else { 0.0 };
                    // A common word counts here as much as a rare one.
                    sums[11] += if counts[1] + counts[2] > 0.0 { 3.0 * share_of(wanted) } else { 0.0 };
                }
            }
            if wanted.part == Part::Topic && counts[1..4].iter().any(|count| *count > 0.0) {
                anchor += rarity * if wanted.kind == Kind::Character { 0.5 } else { 1.0 };
            }
        }
        (sums[8], sums[9]) = (kin[0], kin[1].sqrt());
        (sums, anchor / (self.library.index.documents.len() as f32).max(FEWEST).ln())
    }

    /// What else is true of it. A record has no speaker, so it counts as half a match for any.
    fn circumstantial(&self, number: u32) -> [f32; SIGNALS - LEXICAL - 3] {
        let (cue, document, settings) = (self.cue, self.document(number), &self.library.settings);
        let (has, window) = (|flag: u16| f32::from(document.traits & flag != 0), self.window(number));
        let role = if document.traits & traits::BY_COMPANION == 0 { Role::User } else { Role::Assistant };
        let is_named = |name| {
            name == document.speaker
                || (document.speaker == 0
                    && name == name_term(if role == Role::User { &settings.user_name } else { settings.companion() }))
        };
        let spoke = |is_so: Option<bool>| {
            is_so.map_or(0.0, |is_so| if has(traits::MESSAGE) == 0.0 { 0.7 } else { f32::from(is_so) })
        };
        let is_within = self.is_within(document.at, 0);
        [
            spoke(cue.speaker.map(is_named)),
            spoke(cue.role.map(|wanted| wanted == role)),
            f32::from(is_within),
            f32::from(!is_within && self.is_within(document.at, 7 * DAY)),
            has(traits::TELLS_WHEN) * f32::from(cue.asks_when),
            (1.0 + f32::from(document.length) / self.average_length).min(4.0).ln(),
            has(traits::TELLS_WHEN),
            f32::from(document.novelty.min(12)).ln_1p(),
            if window[1] == NONE {
                0.0
            } else {
                (f32::from(self.document(window[1]).length) / self.average_length).min(3.0).ln_1p()
            },
            has(traits::ENDS_ASKING),
            has(traits::OF_SELF),
            has(traits::OF_OTHER),
            has(traits::NAMES_THINGS),
            f32::from(window[0] == NONE),
            f32::from(window[4] == NONE) * has(traits::MESSAGE),
            f32::from(window[1] != NONE && self.document(window[1]).traits & traits::ASKS != 0),
            1.0 / (1.0 + ((self.now - document.at).max(0) / DAY) as f32 / 30.0),
        ]
    }

    /// Nothing, unless the message has a topic that some line shares, or asks about days that have lines.
    fn signals(&self, is_wanted: &dyn Fn(u32) -> bool) -> Vec<(u32, [f32; SIGNALS])> {
        let (cue, sight, candidates) = (self.cue, self.library.sight(), self.candidates(is_wanted));
        let lexical: Vec<_> = candidates.iter().map(|number| self.lexical(*number)).collect();
        let asks_of_days = cue.asks && (cue.looks_back || cue.speaker.is_some()) && !self.periods.is_empty();
        let least = if cue.looks_back || cue.speaker.is_some() { 0.0 } else { LEAST_ANCHOR[usize::from(!cue.asks)] };
        let is_anchored = |(sums, anchor): &([f32; LEXICAL], f32)| {
            *anchor > least || (cue.speaker.is_some() && cue.asks && sums.iter().any(|sum| *sum > 0.0))
        };
        if !asks_of_days && !lexical.iter().any(is_anchored) {
            return Vec::new();
        }

        let best = |index: usize| lexical.iter().map(|(sums, _)| sums[index]).fold(0.0, f32::max);
        let scale = best(1).max(best(8)).max(1.0);
        let sitting_of = |number: u32| sight.sitting[(number - u32::from(self.document(number).part)) as usize];
        let mut sittings: Vec<_> = candidates.iter().map(|number| (sitting_of(*number), 0.0)).collect();
        sittings.sort_unstable_by_key(|(sitting, _)| *sitting);
        sittings.dedup();
        let mut counts = self.library.scratch.borrow_mut();
        counts.fill(0.0);
        for (wanted, rarity, postings) in
            self.terms.iter().filter(|(wanted, ..)| matches!(wanted.part, Part::Topic | Part::Small))
        {
            sittings.iter().for_each(|(sitting, _)| counts[*sitting as usize] = 0.0);
            postings.iter().for_each(|(number, _)| counts[sight.sitting[*number as usize] as usize] += 1.0);
            sittings.iter_mut().for_each(|(sitting, score)| {
                *score += rarity * share_of(wanted) * saturate(counts[*sitting as usize], 1.0)
            });
        }
        let best_sitting = sittings.iter().map(|(_, score)| *score).fold(1.0, f32::max);

        let signals = candidates.iter().zip(&lexical).map(|(number, (sums, _))| {
            let (mut signals, sitting) =
                ([0.0; SIGNALS], sittings[sittings.partition_point(|(sitting, _)| *sitting < sitting_of(*number))].1);
            signals[..LEXICAL].copy_from_slice(&sums.map(|sum| (sum / scale).min(1.5)));
            signals[LEXICAL..][..3].copy_from_slice(&[
                sitting / best_sitting,
                (sums[1] / scale).sqrt(),
                f32::from(sums[8] > 0.0),
            ]);
            signals[LEXICAL + 3..].copy_from_slice(&self.circumstantial(*number));
            (*number, signals)
        });
        signals.collect()
    }
}

impl Library {
    /// Each candidate's key and what is known of it, before any weighing: what the weights are fitted on.
    pub fn signals(&self, question: &Question) -> Vec<(&str, [f32; SIGNALS])> {
        self.weigh(question, &|_| true)
            .into_iter()
            .map(|(number, signals)| (self.index.key(&self.index.documents[number as usize]), signals))
            .collect()
    }

    fn weigh(&self, question: &Question, is_wanted: &dyn Fn(u32) -> bool) -> Vec<(u32, [f32; SIGNALS])> {
        let cue = Cue::read(question.said, question.before, &self.names(), question.zone.local(question.now).date());
        let is_visible = &self.sight().is_visible;
        Weighing::new(self, &cue, question).signals(&|number| is_visible[number as usize] && is_wanted(number))
    }

    /// The best passage of each record that a model may see, best first, with its score.
    pub(crate) fn rank(
        &self,
        question: &Question,
        limit: usize,
        is_wanted: &dyn Fn(u32) -> bool,
    ) -> Vec<(&Document, f32)> {
        let score = |(number, signals): (u32, [f32; SIGNALS])| {
            (
                &self.index.documents[number as usize],
                signals.iter().zip(WEIGHTS).map(|(signal, weight)| signal * weight).sum(),
            )
        };
        let mut scored: Vec<(_, f32)> = self.weigh(question, is_wanted).into_iter().map(score).collect();
        scored.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(b.0.at.cmp(&a.0.at)));
        let mut best: Vec<(&Document, f32)> = Vec::new();
        for (document, score) in scored {
            if best.len() < limit && best.iter().all(|(known, _)| known.key != document.key) {
                best.push((document, score));
            }
        }
        best
    }
}
