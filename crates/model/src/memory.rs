//! What the person has decided that the companion should remember.

use serde::{Deserialize, Serialize};
use sync::{Batch, Collection, Database, Edit, Record, Result, order_at};

use crate::{
    core::Owed,
    is_default,
    lore::{fold, has_word},
    time::Millis,
    words::Language,
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Review {
    #[default]
    Pending,
    Approved,
    Rejected,
}

impl Review {
    pub const ALL: [Self; 3] = [Self::Pending, Self::Approved, Self::Rejected];

    pub fn name(self) -> &'static str {
        ["pending", "approved", "rejected"][self as usize]
    }

    /// Memories in this state, newest first.
    pub fn window(self, limit: Option<u32>) -> sync::Window {
        let all = sync::Span::under(self.name());
        sync::Window { from: Some(all.from), to: Some(all.to), descending: true, limit, in_bin: false }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mood {
    #[default]
    Calm,
    Warm,
    Bright,
    Longing,
    Low,
    Stormy,
}

impl Mood {
    pub const ALL: [Self; 6] = [Self::Calm, Self::Warm, Self::Bright, Self::Longing, Self::Low, Self::Stormy];

    pub fn name(self) -> &'static str {
        ["calm", "warm", "bright", "longing", "low", "stormy"][self as usize]
    }

    /// The first that a model's answer names.
    pub fn named_in(answer: &str) -> Option<Self> {
        answer
            .to_lowercase()
            .split(|c: char| !c.is_ascii_alphabetic())
            .find_map(|word| Self::ALL.into_iter().find(|mood| mood.name() == word))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    pub title: String,
    pub text: String,
    pub review: Review,
    /// One of [`Memory::KINDS`], or whatever an import called it.
    pub kind: String,
    /// From 0, unrated, to 5.
    pub rating: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// When one of these is said, the memory is sent, whatever else is.
    #[serde(skip_serializing_if = "is_default")]
    pub keys: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_pinned: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub mood: Option<Mood>,
    /// The thread that it was made from, and the message, if it is a fact.
    #[serde(skip_serializing_if = "is_default")]
    pub thread: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub message: Option<String>,
    /// An approved memory that this one seems to contradict.
    #[serde(skip_serializing_if = "is_default")]
    pub contradicts: Option<String>,
    pub at: Millis,
    /// Its review, a slash and its time.
    pub order: String,
    pub deleted: bool,
}

impl Collection for Memory {
    const NAME: &'static str = "memories";
}

impl Memory {
    pub const KINDS: [&str; 7] = ["episode", "core", "preference", "boundary", "state", "register", "scene"];

    pub fn pending(title: String, text: String, at: Millis) -> Self {
        let mut memory = Self { title, text, at, kind: Self::KINDS[0].into(), ..Self::default() };
        memory.file(Review::Pending);
        memory
    }

    pub fn file(&mut self, review: Review) {
        (self.review, self.order) = (review, format!("{}/{}", review.name(), order_at(self.at)));
    }

    /// Sent with every turn, once it is approved.
    pub fn is_standing(&self) -> bool {
        self.is_pinned || self.kind == "core"
    }

    pub fn is_fired_by(&self, said: &str) -> bool {
        let said = fold(said);
        // Chinese and Japanese, which start there, mark no words.
        self.keys.iter().any(|key| has_word(&said, &fold(key.trim()), '\u{2E80}'))
    }

    /// From 0 to 1: how much it seems to matter.
    pub fn weight(&self) -> f32 {
        let length = (self.text.chars().count() as f32 / 400.0).min(1.0);
        (0.6 * f32::from(self.rating.min(5)) / 5.0
            + 0.2 * length
            + 0.05 * self.tags.len().min(4) as f32
            + if self.is_standing() { 0.3 } else { 0.0 })
        .min(1.0)
    }

    /// Its title, or else its first words.
    pub fn name(&self) -> String {
        markdown::plain(crate::settings::or(&self.title, &self.text), 60)
    }

    pub fn kind_name(kind: &str, language: Language) -> &str {
        let chinese = Self::KINDS
            .iter()
            .zip(["片段", "核心", "偏好", "边界", "状态", "语气", "场景"])
            .find(|(known, _)| **known == kind);
        language.pick(kind, chinese.map_or(kind, |(_, name)| name))
    }
}

/// The newest `limit` of those that are not rejected, oldest first.
pub async fn kept_memories(database: &Database, limit: Option<u32>) -> Result<Vec<Record<Memory>>> {
    let mut memories = database.list::<Memory>(&Review::Approved.window(limit)).await?;
    memories.extend(database.list(&Review::Pending.window(limit)).await?);
    memories.sort_by_key(|memory| memory.value.at);
    Ok(memories.split_off(limit.map_or(0, |limit| memories.len().saturating_sub(limit as usize))))
}

/// Files each of them. What is newly approved is owed to kimi-core, if there is one.
pub async fn review(database: &Database, memories: &[Record<Memory>], verdict: Review) -> Result<Batch> {
    let approved = memories.iter().filter(|memory| verdict == Review::Approved && memory.value.review != verdict);
    let owed = approved.map(|memory| Owed { id: memory.id.clone(), is_memory: true, at: memory.value.at }).collect();
    let edits =
        memories.iter().map(|memory| memory.edit(|memory| memory.file(verdict))).collect::<Result<Vec<Edit>>>()?;
    Ok(Batch { edits, local: Owed::note(database, owed).await?, ..Batch::default() })
}

/// Something that is true for now, such as a cold or a deadline.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Condition {
    pub title: String,
    pub text: String,
    pub at: Millis,
    /// When it stops being sent.
    pub until: Option<Millis>,
    pub order: String,
    pub deleted: bool,
}

impl Collection for Condition {
    const NAME: &'static str = "states";
}

impl Condition {
    pub fn is_current(&self, now: Millis) -> bool {
        !self.deleted && self.until.is_none_or(|until| now < until)
    }
}

/// "Don't recall this". Its id is the key of the record that it silences.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mute {
    pub is_on: bool,
}

impl Collection for Mute {
    const NAME: &'static str = "mutes";
}

impl Mute {
    /// Of what is silenced.
    pub async fn keys(database: &Database) -> Result<Vec<String>> {
        let mutes = database.slices(Self::NAME).all::<Self>().await?.into_iter();
        Ok(mutes.filter(|mute| mute.value.is_on).map(|mute| mute.id).collect())
    }
}
