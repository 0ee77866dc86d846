//! What a message asks of the memory: its topic, whose words, when, and whether it asks anything at all.

use chrono::NaiveDate;
use llm::Role;

use crate::{
    dates::{self, Named},
    lexicon::LEXICON,
    terms::{Kind, Term, each_term, fold, is_unspaced, runs, stem, term},
};

/// Of a long message only the start and the end are read.
const LONGEST: usize = 600;
const REMEMBERING: &str = "remember|recall|remind me|did i|did you|did we|what did|what was|what were|told you|you told|you said|i said|mentioned|talk about|talked about|that day|that time|last time|\
    记得|记不记|想起|说过|提过|聊过|讲过|告诉过|来着|上次|那次|那天|之前|以前|聊了|说了";
const LEANING: &str = "it|that|they|them|he|she|him|her|his|there|then|one|those|next|why|else";
const LEANING_CHINESE: &str = "那|它|他|她|后来|然后|来着|为什么|结果|哪|叫什么";
const COMPANION_SPOKE: &str = "you said|you say|you told|you tell|you suggest|you recommend|you promise|you mention|you call|you think|you thought|your idea|your advice|your suggestion|\
    你说|你跟我说|你推荐|你给我|你建议|你答应|你提|你告诉|你讲|你教|你让我|你觉得|你帮我";
const ASKING_WHEN: &str =
    "when |how long|what year|which year|what month|which month|what day|what date|什么时候|哪天|几号|多久|哪一天";
/// Words of asking and telling, which a question uses and its answer does not.
const FRAMING: &str = "remember|recall|remind|mention|mentioned|say|said|tell|told|talk|talked|kind|kinds|type|types|likely|记得|曾经|告诉|提到|之前|以前|时候|来着|上次";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// Said, and no small talk.
    Topic,
    Small,
    Prefix,
    Kin,
}

#[derive(Debug, Clone)]
pub struct Wanted {
    pub term: Term,
    pub kind: Kind,
    pub part: Part,
    pub weight: f32,
}

pub struct Cue {
    pub terms: Vec<Wanted>,
    pub period: Option<Named>,
    /// The one speaker that it names, by the hash of the name.
    pub speaker: Option<Term>,
    pub role: Option<Role>,
    pub asks_when: bool,
    /// It is a question, or speaks of remembering.
    pub asks: bool,
    pub looks_back: bool,
}

pub fn has_any(text: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| text.contains(phrase))
}

fn has_word(text: &str, words: &str) -> bool {
    runs(text).any(|run| words.split('|').any(|word| word == run))
}

fn shortened(text: &str) -> String {
    let length = text.chars().count();
    fold(
        &text
            .chars()
            .enumerate()
            .filter(|(at, _)| *at < LONGEST / 2 || at + LONGEST / 2 >= length)
            .map(|(_, c)| c)
            .collect::<String>(),
    )
}

pub fn name_term(name: &str) -> Term {
    term(Kind::Word, fold(name).split_whitespace().next().unwrap_or_default())
}

/// `text` without `words`, which in an alphabet must stand alone.
fn without<'a>(text: &str, words: impl Iterator<Item = &'a str>) -> String {
    words.fold(text.to_owned(), |text, word| {
        let is_letter = |c: char| c.is_alphanumeric() && !is_unspaced(c);
        let (mut kept, mut rest) = (String::new(), &*text);
        while let Some((before, after)) = rest.split_once(word).filter(|_| !word.is_empty()) {
            let is_inside = (word.starts_with(is_letter) && before.ends_with(is_letter))
                || (word.ends_with(is_letter) && after.starts_with(is_letter));
            kept.extend([before, if is_inside { word } else { " " }]);
            rest = after.strip_prefix("'s").unwrap_or(after);
        }
        kept + rest
    })
}

impl Cue {
    /// `before` is the turn or two before it, newest first. `names` are those of everyone who has spoken, folded.
    pub fn read(said: &str, before: &[&str], names: &[String], today: NaiveDate) -> Self {
        let text = shortened(said);
        let named: Vec<_> = names.iter().filter(|name| without(&text, [name.as_str()].into_iter()) != text).collect();
        let role = match () {
            () if has_any(&text, COMPANION_SPOKE) => Some(Role::Assistant),
            () if has_word(&text, "i|my|me") || text.contains('我') => Some(Role::User),
            () => None,
        };
        let looks_back = has_any(&text, REMEMBERING);
        let mut cue = Self {
            terms: Vec::new(),
            period: dates::named(&text, today),
            speaker: named.first().filter(|_| named.len() == 1).map(|name| name_term(name)),
            role,
            asks_when: has_any(&text, ASKING_WHEN),
            asks: looks_back
                || has_any(&text, "?|吗|什么|哪|谁|几")
                || runs(&text).next().is_some_and(|first| has_word(first, "what|who|when|where|which|how|why")),
            looks_back,
        };
        cue.want(&text, names, 1.0);

        let topics =
            cue.terms.iter().filter(|wanted| wanted.part == Part::Topic && wanted.kind != Kind::Character).count();
        let is_short = runs(&text)
            .map(|run| if run.starts_with(is_unspaced) { run.chars().count().div_ceil(2) } else { 1 })
            .sum::<usize>()
            <= 10;
        let leans = has_word(&text, LEANING) || has_any(&text, LEANING_CHINESE) || topics == 0;
        if (cue.asks || text.contains('呢')) && is_short && leans && (cue.period.is_none() || topics > 0) {
            for (earlier, weight) in before.iter().map(|earlier| shortened(earlier)).zip([0.6, 0.9]) {
                cue.period = cue
                    .period
                    .take()
                    .or_else(|| dates::named(&earlier, today).filter(|_| has_any(&text, "that day|那天|then")));
                cue.want(&earlier, names, if topics > 2 { weight / 2.0 } else { weight });
            }
        }
        cue
    }

    fn want(&mut self, text: &str, names: &[String], weight: f32) {
        let dated = self.period.iter().flat_map(|period| &period.words);
        let text = without(text, dated.chain(names).map(String::as_str).chain(FRAMING.split('|')));
        let mut add = |term, kind, part, weight| match self.terms.iter_mut().find(|known| known.term == term) {
            Some(known) if known.part == Part::Kin && part != Part::Kin => *known = Wanted { term, kind, part, weight },
            Some(_) => {}
            None => self.terms.push(Wanted { term, kind, part, weight }),
        };
        // What is left once the phrases of small talk are taken out is the topic.
        each_term(&without(&text, LEXICON.small_phrases.iter().copied()), |kind, term, word| {
            if kind != Kind::Prefix && !(kind == Kind::Word && LEXICON.is_small_word(word)) {
                add(term, kind, Part::Topic, weight);
            }
        });
        // "Road trip" is also written "roadtrip".
        let words: Vec<_> = runs(&text).filter(|run| run.is_ascii()).collect();
        for pair in
            words.windows(2).filter(|pair| pair.iter().all(|word| word.len() > 2 && !LEXICON.is_empty_word(word)))
        {
            add(term(Kind::Word, &stem(&pair.concat())), Kind::Word, Part::Small, weight);
        }
        each_term(&text, |kind, term, word| {
            add(term, kind, if kind == Kind::Prefix { Part::Prefix } else { Part::Small }, weight);
            for kin in LEXICON.kin_of(word).iter().filter(|_| kind != Kind::Prefix) {
                let wanted = if kin.chars().count() == 1 {
                    Kind::Character
                } else if kin.starts_with(is_unspaced) {
                    Kind::Pair
                } else {
                    Kind::Word
                };
                each_term(kin, |kind, term, _| {
                    if kind == wanted {
                        add(term, kind, Part::Kin, weight)
                    }
                });
            }
        });
    }
}
