//! What the person has allowed the loop, and what it has done. `crates/vigil` runs it.

use chrono::NaiveTime;
use model::{
    profile::{ModelChoice, Profile, chosen},
    time::{MINUTE, Millis, parse_clock},
};
use serde::{Deserialize, Serialize};
use sync::{Collection, Record};

use crate::kept::kept;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    pub is_on: bool,
    /// `None` is the first that the server offers.
    pub model: Option<ModelChoice>,
    pub works_at_night: bool,
    /// `HH:MM`. If the two are equal, no hour is quiet.
    pub quiet_from: String,
    pub quiet_until: String,
    /// The most in one of the person's days.
    pub messages: u32,
    pub calls: u32,
    pub tokens: u32,
    pub cents: u32,
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            is_on: false,
            model: None,
            works_at_night: true,
            quiet_from: "22:00".into(),
            quiet_until: "08:00".into(),
            messages: 2,
            calls: 8,
            tokens: 100_000,
            cents: 100,
        }
    }
}

impl Collection for Terms {
    const NAME: &'static str = "loop";
}

impl Terms {
    pub const ID: &'static str = "terms";

    /// It never falls back to a provider that the person did not choose.
    pub fn model_among<'a>(&self, profiles: &'a [Record<Profile>]) -> Option<(&'a Record<Profile>, &'a str)> {
        let choice = self.model.as_ref();
        chosen(profiles, choice).filter(|(profile, _)| choice.is_none_or(|choice| choice.profile == profile.id))
    }

    pub fn caps(&self) -> [u32; 3] {
        [self.calls, self.tokens, self.cents]
    }

    pub fn is_quiet(&self, time: NaiveTime) -> bool {
        let [from, until] = [&self.quiet_from, &self.quiet_until].map(|clock| parse_clock(clock).unwrap_or_default());
        if from <= until { (from..until).contains(&time) } else { !(until..from).contains(&time) }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    #[default]
    Night,
    /// The companion seemed to promise something, which is to be noted.
    Promise,
    FollowUp,
    Event,
    Anniversary,
    Silence,
    /// The person asked for a word.
    Asked,
}

impl Reason {
    pub fn writes_first(self) -> bool {
        !matches!(self, Self::Night | Self::Promise)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    #[default]
    Running,
    Done,
    OverCap,
    /// The person spoke, or the quiet hours began, while it was writing.
    Overtaken,
    Failed,
}

kept! {
    /// Its id names its occasion, which is how nothing runs twice.
    Run in "runs" {
        reason: Reason,
        /// The person pressed "run now".
        was_asked: bool,
        model: String,
        /// [`Terms::caps`], as they were.
        caps: [u32; 3],
        ending: Ending,
        ended: Millis,
        /// What a failure said.
        detail: String,
        /// The keys of what it wrote.
        wrote: Vec<String>,
        /// A call is counted at its largest before it is made, and put right afterwards.
        calls: u32,
        tokens: u64,
        dollars: Option<f64>,
    }
}

impl Run {
    /// After this, one that has not ended belongs to a server that stopped.
    pub const LONGEST: Millis = 20 * MINUTE;

    pub fn is_running(&self, now: Millis) -> bool {
        self.ending == Ending::Running && (now - self.at).abs() < Self::LONGEST
    }

    /// A cap stopped it before it asked anything, so its occasion may have another turn.
    pub fn was_put_off(&self) -> bool {
        self.ending == Ending::OverCap && self.calls == 0
    }

    /// The id of the message that it sent.
    pub fn message(&self) -> Option<&str> {
        self.wrote.iter().find_map(|key| key.strip_prefix("messages/"))
    }
}

kept! {
    /// Something that the companion means to come back to. It is dated when it falls due.
    Promise in "promises" {
        text: String,
        thread: Option<String>,
        message: Option<String>,
    }
}
