//! What the page and our own server say to each other.

use llm::{Event, Failure, Prompt, Sampling};
use serde::{Deserialize, Serialize};

use crate::words::Sentence;

/// The device-only key of the [`Offers`] as last heard.
pub const OFFERS: &str = "offers";

/// A way to a model that only the server has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Route {
    Claude,
    Codex,
    Kimi,
    Gateway,
}

impl Route {
    pub fn name(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::Codex => "Codex",
            Self::Kimi => "Kimi Code",
            Self::Gateway => "Gateway",
        }
    }

    /// Where the person's own limits and prices for it are kept.
    pub fn profile_id(self) -> &'static str {
        match self {
            Self::Claude => "server-claude",
            Self::Codex => "server-codex",
            Self::Kimi => "server-kimi",
            Self::Gateway => "server-gateway",
        }
    }
}

/// Stands for whichever model a CLI is itself set to use.
pub const OWN_MODEL: &str = "default";

/// What the server can do, as it is configured.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Offers {
    pub models: Vec<(Route, Vec<String>)>,
    /// Names the voice, if there is one.
    pub speech: Option<String>,
    /// `None` without kimi-core.
    pub core: Option<CoreContext>,
}

/// How much of kimi-core a direct or gateway turn carries.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CoreContext {
    Off,
    Rag,
    Full,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TurnRequest {
    /// The id of the reply to be. Asking twice under one id runs the turn once.
    pub job: String,
    pub model: String,
    pub prompt: Prompt,
    pub sampling: Sampling,
    /// `None` for a task, which leaves no session behind.
    pub thread: Option<String>,
    pub resume: Option<Resume>,
    /// Takes the place of the prompt's note if that session is resumed, as it has been told some of it.
    pub note_if_resumed: Option<String>,
}

/// The previous reply on this path, and the session that wrote it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Resume {
    pub session: String,
    pub reply: String,
}

/// One line of a job's output, whoever answers. The last is `Done`, `Failed` or `Stopped`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Frame {
    Event(Event),
    Failed(Failure),
    Stopped,
}

/// All that a page may have the server ask of kimi-core.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CoreCall {
    Search { query: String },
    Standing { thread: String },
    WriteMessage { id: String, thread: String, role: llm::Role, text: String },
    WriteMemory { title: String, text: String, kind: String, importance: u8 },
}

/// What a linked page says of itself.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LinkedPage {
    pub title: String,
    pub description: String,
    /// As a `data:` address.
    pub picture: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Health {
    Off,
    Works,
    /// It works, and the owner should know how.
    Notable,
    Broken,
}

/// One line of the doctor's report.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub part: Sentence,
    pub health: Health,
    /// What was found, and what to do next.
    pub says: Sentence,
}

/// A browser that takes notifications.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Subscription {
    pub endpoint: String,
    /// Its keys, in URL-safe base64.
    pub p256dh: String,
    pub auth: String,
    /// Where the browser reaches us, which a push service takes as our contact.
    pub site: String,
    pub shows_text: bool,
}

/// The times up to which a server has sent notifications.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Told {
    pub runs: i64,
    pub reminders: i64,
}
