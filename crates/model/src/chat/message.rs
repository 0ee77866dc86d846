use llm::{Role, Session, Usage};
use serde::{Deserialize, Serialize};
use sync::{Collection, Span};

use super::LinkCard;
use crate::{
    is_default,
    picture::Picture,
    settings::{Settings, or},
    time::Millis,
    words::Language,
};

/// What was said is written once and never changed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    pub parent: Option<String>,
    /// The thread in which it was written. Forks share it.
    pub thread: String,
    pub role: Role,
    pub at: Millis,
    pub text: String,
    #[serde(skip_serializing_if = "is_default")]
    pub thinking: String,
    #[serde(skip_serializing_if = "is_default")]
    pub thinking_millis: Option<Millis>,
    #[serde(skip_serializing_if = "is_default")]
    pub pictures: Vec<Picture>,
    #[serde(skip_serializing_if = "is_default")]
    pub tools: Vec<ToolCall>,
    /// Added once the server has read the page.
    #[serde(skip_serializing_if = "is_default")]
    pub link: Option<LinkCard>,
    pub outcome: Outcome,
    #[serde(skip_serializing_if = "is_default")]
    pub receipt: Option<Receipt>,
    /// The name that an imported file gave.
    #[serde(skip_serializing_if = "is_default")]
    pub speaker: String,
    /// Shown to the person, never to a model.
    #[serde(skip_serializing_if = "is_default")]
    pub is_hidden: bool,
    /// Set only on a reply that cost money, which lists it by time.
    #[serde(skip_serializing_if = "is_default")]
    pub order: Option<String>,
}

impl Collection for Message {
    const NAME: &'static str = "messages";
}

impl Message {
    pub fn speaker<'a>(&'a self, settings: &'a Settings, language: Language) -> &'a str {
        or(&self.speaker, if self.role == Role::User { settings.user(language) } else { settings.companion() })
    }

    /// The one rule for whether a message on the current path may be shown to a model.
    pub fn is_for_models(&self) -> bool {
        let is_blank = self.text.trim().is_empty() && self.pictures.is_empty();
        !self.is_hidden && !is_blank
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    #[default]
    Done,
    Stopped,
    CutOff,
    Failed,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Receipt {
    pub model: String,
    pub usage: Usage,
    /// Our own rough count of what was sent, to set against what the endpoint says that it read.
    pub estimate: u64,
    /// The endpoint seems to have dropped part of the prompt without saying so.
    #[serde(skip_serializing_if = "is_default")]
    pub was_truncated: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub session: Option<Session>,
    /// kimi-core should have added to the prompt, and did not answer.
    #[serde(skip_serializing_if = "is_default")]
    pub lacked_core: bool,
    /// The keys of what rode with the turn.
    #[serde(skip_serializing_if = "is_default")]
    pub recalled: Vec<String>,
}

impl Receipt {
    pub fn is_plan(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.is_plan)
    }

    /// The dollars that really moved.
    pub fn billed(&self) -> Option<f64> {
        self.usage.cost.filter(|cost| *cost > 0.0 && !self.is_plan())
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    pub arguments: String,
    pub started: Millis,
    pub ended: Option<Millis>,
    pub error: Option<String>,
}

/// `tree/depth/unique`, so that a stretch of a conversation, with all its candidates, is one range of keys.
pub fn message_id(tree: &str, parent: Option<&str>, unique: &str) -> String {
    format!("{tree}/{:08}/{unique}", parent.map_or(0, |parent| depth_of(parent) + 1))
}

/// How many messages come before this one.
pub fn depth_of(id: &str) -> u32 {
    id.split('/').nth(1).and_then(|depth| depth.parse().ok()).unwrap_or(0)
}

pub(super) fn tree_of(id: &str) -> &str {
    id.split('/').next().unwrap_or_default()
}

pub(super) fn at_depths(tree: &str, depths: std::ops::Range<u32>) -> Span {
    Span::between(format!("{tree}/{:08}", depths.start), format!("{tree}/{:08}", depths.end))
}
