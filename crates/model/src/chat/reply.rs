//! A reply in progress. It is checkpointed on this device as it grows, and enters the log once.

use llm::{Event, Usage};
use serde::{Deserialize, Serialize};
use sync::{Batch, Database, Record, Result, order_at};

use super::{Charge, Message, Outcome, Receipt, Role, Thread, ToolCall};
use crate::{
    profile::{Prices, Profile},
    time::Millis,
};

/// The device-only folder of checkpoints.
pub const REPLIES: &str = "reply";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PendingReply {
    /// The thread as it was when the reply was asked for.
    pub thread: Record<Thread>,
    pub message: Record<Message>,
    /// The earlier candidate, if this is another try.
    pub displaced: Option<String>,
    /// The server runs it, under the message's id, so a later page can take it up.
    pub is_job: bool,
    prices: Prices,
    thinking_since: Option<Millis>,
}

impl PendingReply {
    /// `message` has its id, its parent, its time and the start of its receipt.
    pub fn begin(
        thread: Record<Thread>,
        mut message: Record<Message>,
        displaced: Option<String>,
        profile: &Profile,
    ) -> Self {
        // Cut off is what a checkpoint will say if no page ever finishes it.
        message.value =
            Message { thread: thread.id.clone(), role: Role::Assistant, outcome: Outcome::CutOff, ..message.value };
        Self {
            thread,
            message,
            displaced,
            is_job: profile.route.is_some(),
            prices: profile.prices,
            thinking_since: None,
        }
    }

    /// Empties it, to hear a job again from its start.
    pub fn rewind(&mut self) {
        let message = &mut self.message.value;
        (message.text, message.thinking, message.tools) = Default::default();
    }

    pub fn absorb(&mut self, event: Event, now: Millis) {
        let message = &mut self.message.value;
        match event {
            Event::Text(text) => message.text += if message.text.is_empty() { text.trim_start() } else { &text },
            Event::Thinking(text) => {
                message.thinking += if message.thinking.is_empty() { text.trim_start() } else { &text }
            }
            Event::TextAnew(text) => message.text = text,
            Event::TextWasThinking => {
                message.thinking += &std::mem::take(&mut message.text);
                self.thinking_since = Some(message.at);
            }
            Event::ToolStarted { id, name } => {
                message.tools.push(ToolCall { id, name, started: now, ..ToolCall::default() })
            }
            Event::ToolArguments(text) => message.tools.last_mut().into_iter().for_each(|tool| tool.arguments += &text),
            Event::ToolEnded { id, error } => {
                if let Some(tool) = message.tools.iter_mut().rfind(|tool| tool.id == id) {
                    (tool.ended, tool.error) = (Some(now), error);
                }
            }
            Event::Usage(usage) => {
                let cost = self.prices.cost(&usage);
                let receipt = message.receipt.get_or_insert_default();
                receipt.usage = Usage { cost, ..usage };
                message.order = receipt.billed().map(|_| order_at(message.at));
            }
            Event::Session(session) => message.receipt.get_or_insert_default().session = Some(session),
            Event::Done(_) => {}
        }
        self.tick(now);
    }

    /// Runs the thinking clock, which starts with the first thought and stops at the first word of the reply.
    pub fn tick(&mut self, now: Millis) {
        let message = &mut self.message.value;
        if !message.thinking.is_empty() && message.thinking_millis.is_none() {
            self.thinking_since.get_or_insert(now);
        }
        if let Some(since) = self.thinking_since {
            message.thinking_millis = Some(now - since);
            self.thinking_since = message.text.is_empty().then_some(since);
        }
    }

    pub fn is_blank(&self) -> bool {
        let message = &self.message.value;
        message.text.trim().is_empty() && message.thinking.is_empty() && message.tools.is_empty()
    }

    pub fn settle(&mut self, outcome: Outcome, previous: Option<&Receipt>) {
        self.message.value.outcome = outcome;
        let receipt = self.message.value.receipt.get_or_insert_default();
        receipt.was_truncated = receipt.suggests_truncation(previous);
    }

    pub(crate) fn key(&self) -> String {
        format!("{REPLIES}/{}", self.message.id)
    }

    pub fn checkpoint(&self) -> Result<Batch> {
        Ok(Batch::default().with_local(self.key(), Some(serde_json::to_string(self)?)))
    }

    /// Logs it and drops the checkpoint. If nothing came, only what it cost is kept.
    pub fn finish(&self) -> Result<Batch> {
        let Record { id, value: message, .. } = &self.message;
        let batch = match self.is_blank() {
            true => Charge::record(id, message.receipt.as_ref().and_then(Receipt::billed), message.at)?,
            false => Thread::append(&self.thread, &self.message, self.displaced.as_deref())?,
        };
        Ok(batch.with_local(self.key(), None))
    }

    /// For a checkpoint whose page is gone. It never overwrites a reply that was logged after all.
    pub async fn recover(&self, database: &Database) -> Result<Batch> {
        match database.get::<Message>(&self.message.id).await? {
            Some(_) => Ok(Batch::default().with_local(self.key(), None)),
            None if database.is_forgotten::<Thread>(&self.thread.id).await? => {
                Ok(Batch::default().with_local(self.key(), None))
            }
            None => self.finish(),
        }
    }

    pub async fn checkpoints(database: &Database) -> Result<Vec<Self>> {
        database.locals_under(REPLIES).await?.iter().map(|stored| Ok(serde_json::from_str(stored)?)).collect()
    }
}
