use llm::Role;
use serde::{Deserialize, Serialize};
use sync::{Batch, Collection, Database, Edit, Record, Result, Window, order_at};

use super::{Cut, Message, branches::leave_bookmark, depth_of};
use crate::{settings::or, time::Millis};

/// The device-only key of the thread last opened. A new window has an id but no record until something is said.
pub const OPEN_THREAD: &str = "open-thread";
const TITLE_LENGTH: usize = 60;
const PREVIEW_LENGTH: usize = 120;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Thread {
    /// The name that the person gave it.
    pub title: String,
    /// The person's first words, which name it until then.
    pub opening: String,
    /// What an import said of it.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub note: String,
    pub head: Option<String>,
    pub preview: String,
    pub updated: Millis,
    pub order: String,
    /// The threads that this one descends from, the first of them first.
    pub lineage: Vec<Fork>,
    /// The last message of the file that it was imported from.
    pub imported_to: Option<String>,
    pub cut: Option<Cut>,
    /// The memory that closeout made of it.
    pub memory: Option<String>,
    /// Nothing in it is recalled elsewhere, closed out or written back.
    pub is_off_record: bool,
    pub deleted: bool,
}

impl Collection for Thread {
    const NAME: &'static str = "threads";
}

/// Where, and when, a branch left a thread.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fork {
    pub thread: String,
    pub depth: u32,
    pub at: Millis,
}

/// Has the id of the thread that it pins.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pin {
    pub order: Option<String>,
}

impl Collection for Pin {
    const NAME: &'static str = "pins";
}

impl Thread {
    /// Empty until something has been said.
    pub fn name(&self) -> &str {
        or(&self.title, &self.opening)
    }

    /// Nothing has been said in it, so it has no record yet.
    pub fn is_blank(&self) -> bool {
        self.order.is_empty()
    }

    /// Whether what was said in it may reach a model from outside it.
    pub fn is_for_recall(&self) -> bool {
        !self.deleted && !self.is_off_record
    }

    pub fn length(&self) -> u32 {
        self.head.as_deref().map_or(0, |head| depth_of(head) + 1)
    }

    /// The tree that its messages are in, given its own id.
    pub fn tree<'a>(&'a self, id: &'a str) -> &'a str {
        self.lineage.first().map_or(id, |fork| &fork.thread)
    }

    /// Forks share a tree, but not what each has said since.
    pub fn reaches(&self, id: &str, message: &Record<Message>) -> bool {
        let Message { thread: written_in, at, .. } = &message.value;
        let mut since = self.lineage.iter().skip_while(|fork| fork.thread != *written_in).peekable();
        let is_inherited =
            since.peek().is_some_and(|fork| *at <= fork.at) && since.all(|fork| depth_of(&message.id) <= fork.depth);
        written_in == id || is_inherited
    }

    pub fn point_at(&mut self, message: Option<&Record<Message>>) {
        self.head = message.map(|message| message.id.clone());
        self.preview = markdown::plain(message.map_or("", |message| &message.value.text), PREVIEW_LENGTH);
    }

    /// Makes `message` the head and the latest activity.
    pub fn advance(&mut self, message: &Record<Message>) {
        self.point_at(Some(message));
        self.touch(message.value.at);
        if self.opening.is_empty() && message.value.role == Role::User {
            self.opening = markdown::plain(&message.value.text, TITLE_LENGTH);
        }
    }

    pub(super) fn touch(&mut self, at: Millis) {
        (self.updated, self.order) = (at, order_at(at));
    }

    /// Adds `message` and moves the head to it. `displaced` is the sibling that was on the path, if there was one.
    pub fn append(thread: &Record<Self>, message: &Record<Message>, displaced: Option<&str>) -> Result<Batch> {
        let batch = leave_bookmark(thread, displaced)?.with(Edit::put(&message.id, &message.value)?);
        Ok(batch.with(thread.edit(|thread| thread.advance(message))?))
    }
}

/// The thread last opened, or else the newest, or else a blank one. Tabs that ask together agree.
pub async fn open_thread(database: &Database) -> Result<Record<Thread>> {
    if let Some(id) = database.local(OPEN_THREAD).await? {
        let last = database.get_or_default::<Thread>(&id).await?;
        let is_gone = last.value.deleted || (last.value.is_blank() && database.is_forgotten::<Thread>(&id).await?);
        if !is_gone {
            return Ok(last);
        }
    }
    if let Some(newest) = database.list(&Window::last(1)).await?.pop() {
        return Ok(newest);
    }
    // Named after this device, or two new devices would each begin the same thread.
    let (device, mut number) = (database.replica_name().await?, 1);
    while database.has_known(&sync::record_key(Thread::NAME, &format!("{device}-{number}"))).await? {
        number += 1;
    }
    Ok(Record::new(format!("{device}-{number}"), Thread::default()))
}
