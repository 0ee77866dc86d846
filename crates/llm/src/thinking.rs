//! Some models put their reasoning in the text, between tags that a chunk can cut anywhere.

use crate::Event;

const OPENING: [&str; 3] = ["<think>", "<thinking>", "<thought>"];
const CLOSING: [&str; 3] = ["</think>", "</thinking>", "</thought>"];

#[derive(Default)]
pub(crate) struct TagReader {
    /// The end of the input, while it could still become a tag.
    held: String,
    is_thinking: bool,
    has_thought: bool,
    has_spoken: bool,
    /// Inside backticks a tag is only being talked about.
    is_in_code: bool,
}

impl TagReader {
    /// Reasoning came in a field of its own, so a lone closing tag cannot mean that the text was reasoning.
    pub fn note_thought(&mut self) {
        self.has_thought = true;
    }

    pub fn push(&mut self, chunk: &str, events: &mut Vec<Event>) {
        let input = std::mem::take(&mut self.held) + chunk;
        let mut rest = &*input;
        while let Some(start) = rest.find('<') {
            self.emit(&rest[..start], events);
            rest = &rest[start..];
            let mut tags = self.expected_tags();
            if let Some(tag) = tags.clone().find(|tag| rest.starts_with(tag)) {
                let opens = OPENING.contains(&tag);
                if !opens && !self.is_thinking {
                    events.push(Event::TextWasThinking);
                }
                (self.is_thinking, self.has_thought) = (opens, true);
                rest = &rest[tag.len()..];
            } else if tags.any(|tag| tag.starts_with(rest)) {
                self.held = rest.into();
                return;
            } else {
                self.emit("<", events);
                rest = &rest[1..];
            }
        }
        self.emit(rest, events);
    }

    pub fn finish(&mut self, events: &mut Vec<Event>) {
        let held = std::mem::take(&mut self.held);
        self.emit(&held, events);
    }

    fn expected_tags(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        let can_open = !self.is_thinking && !self.is_in_code;
        let can_close = self.is_thinking || (can_open && !self.has_thought);
        // Once the reply has begun, only the first spelling counts: a story may well use the others.
        let spellings = if self.has_spoken && !self.is_thinking { 1 } else { OPENING.len() };
        let opening = OPENING.into_iter().take(spellings).filter(move |_| can_open);
        opening.chain(CLOSING.into_iter().take(spellings).filter(move |_| can_close))
    }

    fn emit(&mut self, text: &str, events: &mut Vec<Event>) {
        if text.is_empty() {
        } else if self.is_thinking {
            events.push(Event::Thinking(text.into()));
        } else {
            self.has_spoken |= !text.trim().is_empty();
            self.is_in_code ^= text.matches('`').count() % 2 == 1;
            events.push(Event::Text(text.into()));
        }
    }
}

/// The reasoning and the reply in a whole text.
pub fn split_thinking(whole: &str) -> (String, String) {
    let (mut reader, mut events) = (TagReader::default(), Vec::new());
    reader.push(whole, &mut events);
    reader.finish(&mut events);
    let (mut thinking, mut text) = (String::new(), String::new());
    for event in events {
        match event {
            Event::Text(more) => text += &more,
            Event::Thinking(more) => thinking += &more,
            _ => thinking += &std::mem::take(&mut text),
        }
    }
    (thinking, text)
}
