//! A reply's text, in passages. A CLI whose stream breaks asks again, and the new passage takes the place of the broken one.

use llm::Event;

#[derive(Default)]
pub struct Speech {
    /// All that the events so far add up to.
    said: String,
    /// The length of the passages that were finished.
    settled: usize,
    /// Where the passage in hand starts, once it has a word.
    start: Option<usize>,
}

impl Speech {
    pub fn is_empty(&self) -> bool {
        self.said.is_empty()
    }

    /// An unfinished passage stays until there are words to replace it, in case none come.
    pub fn begin(&mut self) {
        self.start = None;
    }

    pub fn say(&mut self, words: &str) -> Event {
        let is_replacing = self.start.is_none() && self.said.len() > self.settled;
        if self.start.is_none() {
            self.said.truncate(self.settled);
        }
        let from = self.said.len();
        if self.start.is_none() {
            self.said += if self.is_empty() { "" } else { "\n\n" };
            self.start = Some(self.said.len());
        }
        self.said += words;
        if is_replacing { Event::TextAnew(self.said.clone()) } else { Event::Text(self.said[from..].into()) }
    }

    pub fn settle(&mut self) {
        if self.start.take().is_some() {
            self.settled = self.said.len();
        }
    }

    /// With the whole passage, which may not have been streamed.
    pub fn finish(&mut self, whole: &str) -> Option<Event> {
        let is_missing = !whole.is_empty() && self.start.is_none_or(|start| self.said[start..].trim() != whole.trim());
        let event = is_missing.then(|| (self.begin(), self.say(whole)).1);
        self.settle();
        event
    }
}
