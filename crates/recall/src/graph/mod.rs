//! The person's memories as a graph: their tags, the people and topics that they share, and which are alike.

mod layout;

use std::collections::{BTreeMap, HashMap};

pub use layout::Layout;
use model::memory::{Memory, Mood};
use sync::Record;

use crate::{
    lexicon::LEXICON,
    terms::{Kind, each_term, fold},
};

/// Of a long memory, only so many characters are read.
const OPENING: usize = 600;
const TOPICS_PER_MEMORY: usize = 3;
const RELATIONS: &str = "mother|father|sister|brother|grandma|grandmother|grandpa|grandfather|aunt|uncle|cousin|husband|wife|daughter|son|boss|\
    妈妈|爸爸|姐姐|妹妹|哥哥|弟弟|奶奶|爷爷|外婆|外公|阿姨|叔叔|舅舅|表姐|表妹|表哥|表弟|老公|老婆|女儿|儿子|老板|室友";
const CALENDAR: &str = "monday|tuesday|wednesday|thursday|friday|saturday|sunday|january|february|march|april|may|june|july|august|september|october|november|december";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Memory,
    Tag,
    /// A relation, or a name: someone or somewhere.
    Person,
    Topic,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Node {
    pub sort: Sort,
    pub label: String,
    /// Of the memory, if it is one.
    pub id: String,
    pub mood: Option<Mood>,
    /// From 0 to 1.
    pub weight: f32,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Graph {
    /// The memories come first.
    pub nodes: Vec<Node>,
    pub links: Vec<(u32, u32)>,
}

/// A capital in the middle of a sentence marks a name.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split_whitespace().zip(text.split_whitespace().skip(1));
    let inner =
        words.filter(|(before, _)| before.ends_with(|c: char| c.is_alphanumeric() || c == ',')).map(|(_, word)| word);
    let names = inner.filter_map(|word| word.split(|c: char| !c.is_alphabetic()).next());
    names.filter(|name| {
        name.starts_with(char::is_uppercase)
            && name.chars().count() > 1
            && CALENDAR.split('|').all(|word| !name.eq_ignore_ascii_case(word))
    })
}

/// The telling words of a text, each as its term and as it was written.
fn topics_in(text: &str) -> Vec<(u32, String)> {
    let mut topics: Vec<(u32, String)> = Vec::new();
    each_term(&fold(text), |kind, term, word| {
        let is_telling = match kind {
            Kind::Word => word.len() > 2 && !word.starts_with(char::is_numeric) && !LEXICON.is_small_word(word),
            Kind::Pair => !word.contains(|c| LEXICON.is_empty_character(c)) && !LEXICON.small_phrases.contains(&word),
            _ => false,
        };
        topics.extend((is_telling && topics.iter().all(|(known, _)| *known != term)).then(|| (term, word.into())));
    });
    topics
}

/// Those of `memories` that share the most telling words with `text`, best first.
pub fn most_related(text: &str, memories: Vec<Record<Memory>>, limit: usize) -> Vec<Record<Memory>> {
    let mut said = std::collections::HashSet::new();
    each_term(&fold(text), |_, term, _| _ = said.insert(term));
    let shared =
        |memory: &Record<Memory>| topics_in(&memory.value.text).iter().filter(|(term, _)| said.contains(term)).count();
    let short = memories.into_iter().filter(|memory| memory.value.text.chars().count() <= OPENING);
    let mut related: Vec<_> = short.map(|memory| (shared(&memory), memory)).collect();
    related.sort_by_key(|(shared, _)| std::cmp::Reverse(*shared));
    related.into_iter().take(limit).map(|(_, memory)| memory).collect()
}

/// What one memory is about. Reading it is most of the work, so a page can do that a few at a time.
pub struct Reading {
    node: Node,
    labels: Vec<(Sort, String)>,
    topics: Vec<(u32, String)>,
}

impl Reading {
    pub fn of(Record { id, value: memory, .. }: &Record<Memory>) -> Self {
        let text: String = format!("{}. {}", memory.title, memory.text).chars().take(OPENING).collect();
        let mut topics = topics_in(&text);
        let relations =
            topics.extract_if(.., |(_, word)| RELATIONS.split('|').any(|relation| relation == LEXICON.base_form(word)));
        let people = relations.map(|(_, word)| LEXICON.base_form(&word).into()).chain(names_in(&text).map(Into::into));
        let labels = memory
            .tags
            .iter()
            .map(|tag| (Sort::Tag, tag.clone()))
            .chain(people.map(|name| (Sort::Person, name)))
            .collect();
        Self {
            node: Node {
                sort: Sort::Memory,
                label: memory.name(),
                id: id.clone(),
                mood: memory.mood,
                weight: memory.weight(),
            },
            labels,
            topics,
        }
    }
}

/// Chinese is read in pairs. Two that overlap, and are in the same memories, are parts of one word.
fn whole_words<'a>(topics: &[&'a (&str, Vec<u32>)]) -> Vec<(String, &'a [u32])> {
    let mut words: Vec<(String, &[u32])> = Vec::new();
    for (topic, holders) in topics.iter().copied() {
        let mut rest = topic.chars();
        let first = rest.next().filter(|first| !first.is_lowercase());
        match words.last_mut().filter(|(word, known)| known == holders && word.chars().last() == first) {
            Some((word, _)) => word.extend(rest),
            None => words.push(((*topic).into(), holders)),
        }
    }
    words
}

impl Graph {
    pub fn of(readings: &[Reading]) -> Self {
        let mut graph =
            Self { nodes: readings.iter().map(|reading| reading.node.clone()).collect(), links: Vec::new() };
        let mut holders = HashMap::<u32, (&str, Vec<u32>)>::new();
        // By the folded label, so that a tag, a name and a topic of one word are one node.
        let mut hubs = BTreeMap::<String, (Sort, String, Vec<u32>)>::new();
        for (reading, number) in readings.iter().zip(0..) {
            reading
                .topics
                .iter()
                .for_each(|(term, word)| holders.entry(*term).or_insert((word, Vec::new())).1.push(number));
            reading.labels.iter().for_each(|(sort, label)| {
                hubs.entry(fold(label)).or_insert((*sort, label.clone(), Vec::new())).2.push(number)
            });
        }
        let commonest = (readings.len() / 4).max(4);
        for (reading, number) in readings.iter().zip(0..) {
            let mut shared: Vec<_> = reading
                .topics
                .iter()
                .map(|(term, _)| &holders[term])
                .filter(|(_, holders)| (2..=commonest).contains(&holders.len()))
                .collect();
            let mut words = whole_words(&shared);
            words.sort_by_key(|(_, holders)| std::cmp::Reverse(holders.len()));
            for (word, _) in words.into_iter().take(TOPICS_PER_MEMORY) {
                hubs.entry(word.clone()).or_insert((Sort::Topic, word, Vec::new())).2.push(number);
            }
            shared.sort_by_key(|(_, holders)| std::cmp::Reverse(holders.len()));
            // The earlier memory that shares the most of its rarer words, if that is several.
            let mut earlier: Vec<_> = shared
                .iter()
                .rev()
                .take(8)
                .flat_map(|(_, holders)| holders.iter().copied().filter(|other| *other < number).rev().take(20))
                .collect();
            earlier.sort_unstable();
            graph.links.extend(
                earlier
                    .chunk_by(|a, b| a == b)
                    .filter(|same| same.len() >= 3)
                    .max_by_key(|same| same.len())
                    .map(|same| (number, same[0])),
            );
        }
        for (sort, label, mut members) in hubs.into_values() {
            members.sort_unstable();
            members.dedup();
            if sort != Sort::Topic || members.len() > 1 {
                graph.links.extend(members.iter().map(|member| (*member, graph.nodes.len() as u32)));
                graph.nodes.push(Node {
                    sort,
                    label,
                    id: String::new(),
                    mood: None,
                    weight: ((members.len() as f32).ln() / 3.0).min(1.0),
                });
            }
        }
        graph
    }

    pub fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        self.links.iter().filter_map(move |&(a, b)| (a == node).then_some(b).or((b == node).then_some(a)))
    }
}
