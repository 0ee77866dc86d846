//! Where the log is kept, be it a browser, SQLite, PostgreSQL or kimi-core. A backend reads no record.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::{Change, ChangeId, Error, Result, blob_key};

/// The most changes in a page, and the size past which no more are added to it.
pub const PAGE: u32 = 250;
const PAGE_BYTES: usize = 256 << 10;
pub const LARGEST_BLOB: usize = 32 << 20;

/// The last change of one device's series.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Head {
    pub replica: String,
    pub position: u64,
    pub change: ChangeId,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub heads: Vec<Head>,
    /// The blobs that a change names and that have not arrived.
    pub wanted: Vec<String>,
}

impl State {
    pub fn position(&self, replica: &str) -> u64 {
        self.heads.iter().find(|head| head.replica == replica).map_or(0, |head| head.position)
    }

    pub fn fingerprint(&self) -> String {
        let parts = self
            .heads
            .iter()
            .flat_map(|head| [&*head.replica, &*head.change])
            .chain(self.wanted.iter().map(String::as_str));
        blob_key(parts.collect::<String>().as_bytes())[..16].into()
    }

    /// How many changes this has that `other` lacks.
    pub fn lead_over(&self, other: &Self) -> u64 {
        self.heads.iter().map(|head| head.position.saturating_sub(other.position(&head.replica))).sum()
    }
}

/// A stretch of one series.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Run {
    /// What it follows: position 0 and no change, at the start. A change's id vouches for everything before it.
    pub after: Head,
    pub changes: Vec<Change>,
}

impl Run {
    /// `changes` begins with the one at position `after`, unless that is 0. It is cut to a page.
    pub fn page(replica: &str, after: u64, mut changes: Vec<Change>) -> Result<Self> {
        let change = match after {
            0 => ChangeId::new(),
            _ if changes.is_empty() => return Err(Error::Gap { replica: replica.into(), position: after }),
            _ => changes.remove(0).id,
        };
        let mut bytes = 0;
        changes.retain(|change| {
            let before = bytes;
            bytes += change.size();
            before < PAGE_BYTES
        });
        Ok(Self { after: Head { replica: replica.into(), position: after, change }, changes })
    }

    /// The head after the first `count` changes.
    pub fn head_after(&self, count: usize) -> Head {
        let change = count.checked_sub(1).map_or(&self.after.change, |last| &self.changes[last].id).clone();
        Head { replica: self.after.replica.clone(), position: self.after.position + count as u64, change }
    }

    pub fn end(&self) -> Head {
        self.head_after(self.changes.len())
    }

    /// The part that is new to a log whose series is at `head`, which may be empty. This is where a gap, or another
    /// history under the same name, is refused. `id_at` reads the log's own id at an earlier position.
    pub async fn news(&self, head: &Head, id_at: impl AsyncFnOnce(u64) -> Result<ChangeId>) -> Result<Self> {
        let replica = self.after.replica.clone();
        if !(1..=64).contains(&replica.len()) || !replica.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(Error::Unreadable("that is not the name of a series".into()));
        }
        self.changes.iter().try_for_each(|change| change.tick().map(drop))?;
        let Some(known) = head.position.checked_sub(self.after.position) else {
            return Err(Error::Gap { replica, position: self.after.position.saturating_add(1) });
        };
        let known = known.min(self.changes.len() as u64) as usize;
        let after = self.head_after(known);
        let ours = match after.position {
            0 => ChangeId::new(),
            position if position == head.position => head.change.clone(),
            position => id_at(position).await?,
        };
        if ours == after.change {
            Ok(Self { after, changes: self.changes[known..].to_vec() })
        } else {
            Err(Error::Diverged { replica })
        }
    }
}

#[async_trait(?Send)]
pub trait Log {
    /// Both lists are in a steady order, so equal states are equal values.
    async fn state(&self) -> Result<State>;

    /// Up to `limit` changes, cut by [`Run::page`].
    async fn read(&self, replica: &str, after: u64, limit: u32) -> Result<Run>;

    /// Adds each run's [`Run::news`]. `Ok` means that it is durable.
    ///
    /// A change that forgets records blanks every change to them, earlier or later, and drops the blobs that only
    /// they named.
    async fn append(&self, runs: &[Run]) -> Result<()>;

    async fn blob(&self, key: &str) -> Result<Option<Vec<u8>>>;

    /// Stores it under its [`checked_key`] if it is wanted, and otherwise does nothing.
    async fn put_blob(&self, bytes: &[u8]) -> Result<()>;
}

pub fn checked_key(blob: &[u8]) -> Result<String> {
    if blob.len() > LARGEST_BLOB { Err(Error::TooLarge { megabytes: LARGEST_BLOB >> 20 }) } else { Ok(blob_key(blob)) }
}
