//! What the chat screen shows: a stretch of the path, never the whole of it.

use sync::{Database, Record, Result};

use super::{Message, Thread, Walk};
use crate::time::Millis;

#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub message: Record<Message>,
    /// The ids of this message and its alternatives, oldest first.
    pub candidates: Vec<String>,
    /// When the message before it was written.
    pub follows: Option<Millis>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Page {
    /// Oldest first.
    pub lines: Vec<Line>,
}

impl Page {
    /// Up to `count` messages that end with `last`.
    pub async fn read(database: &Database, thread: &Record<Thread>, last: Option<&str>, count: u32) -> Result<Self> {
        let rungs = Walk::back_from(database, last).rungs(count + 1).await?;
        let (mut lines, mut follows, spare) = (Vec::new(), None, rungs.len().saturating_sub(count as usize));
        for rung in rungs.into_iter().rev() {
            let reached = rung.siblings.into_iter().filter(|sibling| thread.value.reaches(&thread.id, sibling));
            let mut candidates: Vec<_> = reached.map(|sibling| sibling.id).collect();
            candidates.insert(candidates.partition_point(|id| *id < rung.message.id), rung.message.id.clone());
            let at = rung.message.value.at;
            lines.push(Line { message: rung.message, candidates, follows: follows.replace(at) });
        }
        lines.drain(..spare);
        Ok(Self { lines })
    }

    pub fn has_older(&self) -> bool {
        self.lines.first().is_some_and(|line| line.message.value.parent.is_some())
    }
}
