use serde::{Deserialize, Serialize};

/// What any backend reports while it answers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Text(String),
    Thinking(String),
    /// The text so far was reasoning after all: the model sent only a closing tag.
    TextWasThinking,
    /// In place of the text so far.
    TextAnew(String),
    ToolStarted {
        id: String,
        name: String,
    },
    /// More of the latest tool call's arguments.
    ToolArguments(String),
    ToolEnded {
        id: String,
        error: Option<String>,
    },
    /// The figures so far, in place of any earlier ones.
    Usage(Usage),
    Session(Session),
    Done(Ending),
}

/// The session in which a CLI answered.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    pub id: String,
    pub is_resumed: bool,
    /// A subscription paid, so the cost is only what the API would have charged.
    pub is_plan: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Complete,
    /// It ran into the output limit or the context window.
    OutOfRoom,
    Refused,
}

/// One turn's tokens. What the backend did not report is `None`, never 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    /// Everything that the model read, cached or not.
    pub context: Option<u64>,
    pub cache_read: Option<u64>,
    pub cache_written: Option<u64>,
    pub output: Option<u64>,
    /// In US dollars, where the provider states what it charged.
    pub cost: Option<f64>,
}

impl Usage {
    /// The part of the context that neither came from the cache nor went into it.
    pub fn fresh(&self) -> Option<u64> {
        Some(self.context?.saturating_sub(self.cache_read.unwrap_or(0) + self.cache_written.unwrap_or(0)))
    }
}
