//! A conversation that has been read from a file, and how it enters the store.

use model::{
    chat::{Message, Thread},
    words::Sentence,
};
use sync::{Batch, Database, Edit, Record, Result};

const MESSAGES_PER_COMMIT: usize = 250;

#[derive(Debug, Clone, PartialEq)]
pub struct Skipped {
    pub what: Sentence,
    pub why: Sentence,
}

/// Ids come from the content, so importing a file again adds nothing, and a longer one adds only what is new.
#[derive(Debug, Clone, PartialEq)]
pub struct Arrival {
    /// `None` for a chat with no messages.
    pub thread: Option<Record<Thread>>,
    /// On every branch, parents first.
    pub messages: Vec<Record<Message>>,
    pub speakers: Vec<String>,
    pub skipped: Vec<Skipped>,
}

impl Arrival {
    /// What was deleted forever never comes back under its old ids, so a file that is chosen again gets new ones.
    pub async fn avoid_forgotten(&mut self, database: &Database) -> Result<()> {
        let Some(thread) = &mut self.thread else { return Ok(()) };
        while database.is_forgotten::<Thread>(&thread.id).await? {
            let in_messages = self
                .messages
                .iter_mut()
                .flat_map(|Record { id, value, .. }| [id, &mut value.thread].into_iter().chain(&mut value.parent));
            in_messages
                .chain([&mut thread.id])
                .chain(&mut thread.value.head)
                .chain(&mut thread.value.imported_to)
                .for_each(|id| id.insert(0, 'x'));
        }
        Ok(())
    }
}

/// What was new.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub threads: usize,
    pub messages: usize,
}

/// Stores an arrival a step at a time. The thread goes last, so until then nothing of it shows anywhere.
pub struct Storing<'a> {
    arrival: &'a Arrival,
    pub done: usize,
    new_messages: usize,
}

impl<'a> Storing<'a> {
    pub fn new(arrival: &'a Arrival) -> Self {
        Self { arrival, done: 0, new_messages: 0 }
    }

    /// `false` once all the messages are in.
    pub async fn step(&mut self, database: &Database) -> Result<bool> {
        let messages = self.arrival.messages[self.done..].iter().take(MESSAGES_PER_COMMIT);
        let edits =
            messages.map(|message| Ok(Edit::put(&message.id, &message.value)?.if_absent())).collect::<Result<_>>()?;
        let changes = database.commit(&Batch { edits, ..Batch::default() }).await?;
        self.done += changes.len();
        self.new_messages += changes.iter().flatten().count();
        Ok(self.done < self.arrival.messages.len())
    }

    /// The last write, which makes the conversation appear.
    pub async fn finish(self, database: &Database) -> Result<(Batch, Tally)> {
        let mut tally = Tally { threads: 0, messages: self.new_messages };
        let Some(arrived) = &self.arrival.thread else { return Ok((Batch::default(), tally)) };
        let Some(existing) = database.get::<Thread>(&arrived.id).await? else {
            tally = Tally { threads: 1, messages: self.arrival.messages.len() };
            return Ok((Edit::put(&arrived.id, &arrived.value)?.into(), tally));
        };
        // Where the conversation has gone on here too, the file's new lines become a branch beside it.
        let is_continued = self.arrival.messages.iter().any(|message| message.value.parent == existing.value.head);
        let head = self.arrival.messages.iter().rfind(|message| Some(&message.id) == arrived.value.head.as_ref());
        tally.threads = usize::from(existing.value.deleted);
        let edit = existing.edit(|thread| {
            thread.deleted = false;
            if let Some(head) = head.filter(|_| is_continued && thread.imported_to != arrived.value.head) {
                thread.advance(head);
                thread.imported_to = Some(head.id.clone());
            }
        })?;
        Ok((edit.into(), tally))
    }
}
