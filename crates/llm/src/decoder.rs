use std::num::NonZeroUsize;

use sse_core::{SseDecoder, SseEvent};

use crate::{Cause, Ending, Event, Failure, Format, Usage, anthropic, openai, thinking::TagReader};

/// The most that one event, or one answer that is not a stream, may hold.
const SIZE_LIMIT: NonZeroUsize = NonZeroUsize::new(8 << 20).unwrap();

/// What a dialect has gathered from a stream.
#[derive(Default)]
pub(crate) struct Progress {
    pub events: Vec<Event>,
    pub tags: TagReader,
    pub usage: Usage,
    pub ending: Option<Ending>,
    /// The stream's own last word has come, so there is no need to wait for the connection to close.
    pub is_over: bool,
}

impl Progress {
    pub fn say(&mut self, text: Option<&str>) {
        self.tags.push(text.unwrap_or_default(), &mut self.events);
    }

    pub fn think(&mut self, thought: Option<String>) {
        if let Some(thought) = thought.filter(|thought| !thought.is_empty()) {
            self.tags.note_thought();
            self.events.push(Event::Thinking(thought));
        }
    }
}

/// Turns the body of a 200 response into events, however it is cut into chunks.
pub struct Decoder {
    format: Format,
    sse: SseDecoder,
    progress: Progress,
    /// The body so far, kept until it proves to be a stream.
    unrecognised: Option<Vec<u8>>,
}

impl Decoder {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            sse: SseDecoder::with_limit(SIZE_LIMIT),
            progress: Progress::default(),
            unrecognised: Some(Vec::new()),
        }
    }

    pub fn is_over(&self) -> bool {
        self.progress.is_over
    }

    /// Adds to `events` what came before any failure.
    pub fn push(&mut self, mut bytes: &[u8], events: &mut Vec<Event>) -> Result<(), Failure> {
        if let Some(body) = self.unrecognised.as_mut().filter(|body| body.len() < SIZE_LIMIT.get()) {
            body.extend(bytes);
        }
        let mut outcome = Ok(());
        while let Some(event) = (outcome.is_ok() && !self.is_over()).then(|| self.sse.next(&mut bytes)).flatten() {
            outcome = match event {
                Ok(SseEvent::Message(message)) if !message.data.trim().is_empty() => {
                    self.unrecognised = None;
                    self.read(&message.data)
                }
                Ok(_) => Ok(()),
                Err(too_large) => Err(Failure::new(Cause::ProviderTrouble, too_large.to_string())),
            };
        }
        if outcome.is_err() {
            self.progress.tags.finish(&mut self.progress.events);
        }
        events.append(&mut self.progress.events);
        outcome
    }

    /// Call when the body ends, cleanly or not. The last event is [`Event::Done`] unless this fails.
    pub fn finish(mut self, events: &mut Vec<Event>) -> Result<(), Failure> {
        // A last event that lacks its blank line still counts, but half of one only means that the line went dead.
        match self.push(b"\n\n", events) {
            Err(failure) if failure.cause != Cause::NotAnApi => return Err(failure),
            _ => {}
        }
        if let Some(body) = self.unrecognised.take() {
            let body = String::from_utf8_lossy(&body);
            let start = body.trim();
            let began_as_a_stream =
                ["data:", "event:", ":"].iter().any(|field| start.starts_with(field) || field.starts_with(start));
            // Some servers ignore `stream` and answer in one piece.
            if !began_as_a_stream && (self.read(&body).is_err() || self.progress.ending.is_none()) {
                return Err(Failure::from_unexpected(&body));
            }
        }
        let Progress { events: last, tags, ending, is_over, .. } = &mut self.progress;
        tags.finish(last);
        events.append(last);
        let ending = ending.or(is_over.then_some(Ending::Complete)).ok_or(Failure::new(Cause::CutOff, ""))?;
        events.push(Event::Done(ending));
        Ok(())
    }

    fn read(&mut self, data: &str) -> Result<(), Failure> {
        match self.format {
            Format::OpenAi => openai::read(data, &mut self.progress),
            Format::Anthropic => anthropic::read(data, &mut self.progress),
        }
    }
}

pub(crate) fn parse<'a, T: serde::Deserialize<'a>>(data: &'a str) -> Result<T, Failure> {
    serde_json::from_str(data).map_err(|error| Failure::new(Cause::NotAnApi, error.to_string()))
}
