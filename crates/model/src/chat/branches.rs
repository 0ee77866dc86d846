//! Moving a thread's head: to another candidate, back, or into a new thread.

use serde::{Deserialize, Serialize};
use sync::{Batch, Collection, Database, Edit, Error, Record, Result};

use super::{
    Fork, Message, Role, Thread, Trail, Walk, depth_of,
    message::{at_depths, tree_of},
    path::SLICE,
};

/// Where a thread stood when it last left a candidate, so that coming back finds what followed it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Bookmark {
    head: Option<String>,
}

impl Collection for Bookmark {
    const NAME: &'static str = "bookmarks";
}

fn bookmark_id(thread: &Record<Thread>, candidate: &str) -> String {
    format!("{}/{candidate}", thread.id)
}

pub(super) fn leave_bookmark(thread: &Record<Thread>, candidate: Option<&str>) -> Result<Batch> {
    let Some(candidate) = candidate else { return Ok(Batch::default()) };
    Ok(Edit::field::<Bookmark>(&bookmark_id(thread, candidate), "head", &thread.value.head)?.into())
}

async fn message(database: &Database, id: &str) -> Result<Record<Message>> {
    database.get(id).await?.ok_or_else(|| Error::Missing(id.into()))
}

/// Puts `target` on the path, with whatever followed it. `leaving` is the candidate that it takes the place of.
pub async fn switch_to(
    database: &Database,
    thread: &Record<Thread>,
    leaving: Option<&str>,
    target: &str,
) -> Result<Batch> {
    let bookmark = database.get_or_default::<Bookmark>(&bookmark_id(thread, target)).await?;
    let head = match bookmark.value.head {
        Some(head) => message(database, &head).await?,
        None => newest_leaf(database, thread, message(database, target).await?).await?,
    };
    Ok(leave_bookmark(thread, leaving)?.with(thread.edit(|thread| thread.point_at(Some(&head)))?))
}

/// Like [`switch_to`], for a message anywhere in the tree. Writes nothing if it is on the path already.
pub async fn bring_on_path(database: &Database, thread: &Record<Thread>, target: &str) -> Result<Batch> {
    let (mut ours, mut theirs) = (Trail::default(), Trail::default());
    let Some(head) = &thread.value.head else { return switch_to(database, thread, None, target).await };
    let mut leaving = None;
    for depth in (0..=depth_of(target).min(depth_of(head))).rev() {
        let on_path = ours.at(database, head, depth).await?;
        if on_path == target {
            return Ok(Batch::default());
        } else if on_path == theirs.at(database, target, depth).await? {
            break;
        }
        leaving = Some(on_path);
    }
    switch_to(database, thread, leaving.as_deref(), target).await
}

async fn newest_leaf(
    database: &Database,
    thread: &Record<Thread>,
    mut leaf: Record<Message>,
) -> Result<Record<Message>> {
    loop {
        let start = depth_of(&leaf.id) + 1;
        let rows = database.scan::<Message>(at_depths(tree_of(&leaf.id), start..start + SLICE)).await?;
        for level in rows.chunk_by(|a, b| depth_of(&a.id) == depth_of(&b.id)) {
            let is_child = |row: &&Record<Message>| row.value.parent.as_ref() == Some(&leaf.id);
            match level.iter().filter(is_child).rfind(|row| thread.value.reaches(&thread.id, row)) {
                Some(child) => leaf = child.clone(),
                None => break,
            }
        }
        if depth_of(&leaf.id) + 1 < start + SLICE {
            return Ok(leaf);
        }
    }
}

/// Steps back to before the line that prompted `reply`, and returns that line for the composer.
pub async fn rewind(database: &Database, thread: &Record<Thread>, reply: &str) -> Result<(Batch, Option<Message>)> {
    let mut recent =
        Walk::back_from(database, Some(reply)).rungs(3).await?.into_iter().map(|rung| rung.message).peekable();
    let reply = recent.next();
    let prompt = recent.next_if(|message| message.value.role == Role::User);
    let first_gone = prompt.as_ref().or(reply.as_ref()).map(|message| &*message.id);
    let head = recent.next();
    let batch = leave_bookmark(thread, first_gone)?.with(thread.edit(|thread| thread.point_at(head.as_ref()))?);
    Ok((batch, prompt.map(|prompt| prompt.value)))
}

/// A second pointer into the same tree. The first is left as it is.
pub fn fork(database: &Database, thread: &Record<Thread>, at: &Record<Message>) -> Record<Thread> {
    let mut lineage = thread.value.lineage.clone();
    // The message may come from a device whose clock is ahead.
    lineage.push(Fork { thread: thread.id.clone(), depth: depth_of(&at.id), at: database.now().max(at.value.at) });
    let mut fork = Thread {
        opening: thread.value.name().into(),
        lineage,
        is_off_record: thread.value.is_off_record,
        ..Thread::default()
    };
    fork.point_at(Some(at));
    fork.touch(database.now());
    Record::new(database.new_id(), fork)
}
