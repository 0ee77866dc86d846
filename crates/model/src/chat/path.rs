//! Reading a conversation backwards from any message, a slice at a time.

use futures::future::join_all;
use sync::{Database, Error, Record, Result};

use super::{
    Message, depth_of,
    message::{at_depths, tree_of},
};

/// Small enough that reading one never holds up a page, large enough that few are needed.
pub(super) const SLICE: u32 = 500;
const LONGEST_REACH: u32 = 8 * SLICE;

/// One depth of the tree: the message on the path, and the others that have its parent.
pub(super) struct Rung {
    pub message: Record<Message>,
    pub siblings: Vec<Record<Message>>,
}

pub struct Walk<'a> {
    database: &'a Database,
    next: Option<String>,
    reach: u32,
}

impl<'a> Walk<'a> {
    pub fn back_from(database: &'a Database, last: Option<&str>) -> Self {
        Self { database, next: last.map(Into::into), reach: SLICE }
    }

    /// For a caller that will read to the start: the first slice is as large as any.
    #[must_use]
    pub fn in_long_strides(self) -> Self {
        Self { reach: LONGEST_REACH, ..self }
    }

    /// The next slice, newest first, or `None` past the first message.
    pub async fn slice(&mut self) -> Result<Option<Vec<Record<Message>>>> {
        let rungs = self.rungs(self.reach).await?;
        // Whoever has come this far is likely to go on.
        self.reach = (self.reach * 2).min(LONGEST_REACH);
        Ok((!rungs.is_empty()).then(|| rungs.into_iter().map(|rung| rung.message).collect()))
    }

    pub(super) async fn rungs(&mut self, count: u32) -> Result<Vec<Rung>> {
        let Some(last) = &self.next else { return Ok(Vec::new()) };
        let end = depth_of(last) + 1;
        let depths = end.saturating_sub(count)..end;
        // Asked for together, so that the store reads one while the one before is parsed.
        let scan = |start: u32| self.database.scan::<Message>(at_depths(tree_of(last), start..end.min(start + SLICE)));
        let mut rows = Vec::new();
        for slice in join_all(depths.clone().step_by(SLICE as usize).map(scan)).await {
            rows.append(&mut slice?);
        }
        let mut rungs = Vec::with_capacity(depths.len());
        for depth in depths.rev() {
            let Some(wanted) = self.next.take() else { break };
            let level = rows.iter().rev().take_while(|row| row.id == wanted || depth_of(&row.id) == depth).count();
            let mut siblings = rows.split_off(rows.len() - level);
            let Some(index) = siblings.iter().position(|row| row.id == wanted) else {
                // What followed a message that another device deleted forever is a conversation that starts there.
                return if self.database.is_forgotten::<Message>(&wanted).await? {
                    Ok(rungs)
                } else {
                    Err(Error::Missing(wanted))
                };
            };
            let message = siblings.remove(index);
            siblings.retain(|row| row.value.parent == message.value.parent);
            self.next.clone_from(&message.value.parent);
            rungs.push(Rung { message, siblings });
        }
        Ok(rungs)
    }
}

/// From the first message to `last`.
pub async fn whole_path(database: &Database, last: Option<&str>) -> Result<Vec<Record<Message>>> {
    let (mut walk, mut path) = (Walk::back_from(database, last), Vec::new());
    while let Some(slice) = walk.slice().await? {
        path.extend(slice);
    }
    path.reverse();
    Ok(path)
}

/// The ids on the way back from a head, kept so that scrolling through old messages walks each stretch once.
#[derive(Debug, Default)]
pub struct Trail {
    ids: Vec<String>,
}

impl Trail {
    /// The message at `depth` on the path to `head`, or `head` itself if the path is shorter.
    pub async fn at(&mut self, database: &Database, head: &str, depth: u32) -> Result<String> {
        if self.ids.first().is_none_or(|known| known != head) {
            self.ids = vec![head.into()];
        }
        let distance = depth_of(head).saturating_sub(depth) as usize;
        while self.ids.len() <= distance {
            let slice =
                Walk::back_from(database, self.ids.last().map(String::as_str)).slice().await?.unwrap_or_default();
            if slice.len() < 2 {
                return Err(Error::Missing(format!("the message before {}", self.ids[self.ids.len() - 1])));
            }
            self.ids.extend(slice.into_iter().skip(1).map(|message| message.id));
        }
        Ok(self.ids[distance].clone())
    }
}
