//! The one small record that every screen reads. Its fields merge one by one.

use serde::{Deserialize, Serialize};
use sync::Collection;

use crate::{
    almanac::Hemisphere,
    contents::Source,
    foyer::{Place, Turned},
    layout::Layout,
    picture::Picture,
    profile::ModelChoice,
    words::Language,
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    Night,
    Day,
}

impl Theme {
    pub fn name(self) -> &'static str {
        match self {
            Self::Night => "night",
            Self::Day => "day",
        }
    }

    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::Night { Self::Day } else { Self::Night }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub user_name: String,
    pub user_pronouns: String,
    pub user_portrait: Option<Picture>,
    pub companion_name: String,
    pub companion_pronouns: String,
    pub companion_portrait: Option<Picture>,

    /// The id of the persona in use. Empty is the first.
    pub persona: String,

    /// `None` follows the browser.
    pub language: Option<Language>,
    /// An IANA name. Empty follows the device.
    pub time_zone: String,
    pub theme: Theme,
    pub layout: Layout,
    /// `None` is the first model of the first profile.
    pub model: Option<ModelChoice>,

    /// `YYYY-MM-DD`, or empty.
    pub together_since: String,
    pub foyer_line: String,
    pub door_note: String,
    pub place: Option<Place>,
    /// `None` follows the place, or else the time zone.
    pub hemisphere: Option<Hemisphere>,
    pub skips_foyer: bool,
    pub shows_triptych: bool,
    pub window_turned: Option<Turned>,
    pub flowers_turned: Option<Turned>,

    pub shows_avatars: bool,
    /// From -1 to 2; 0 is the usual size.
    pub text_size: i8,
    pub background: Option<Picture>,
    pub crops_background: bool,
    /// What the context gauge measures against. It limits nothing.
    pub gauge_tokens: Option<u32>,

    /// No line from another time is brought back. Pinned memories, keys and states still are.
    pub skips_recall: bool,
    /// The collections that the person has shared with the companion, or kept from it.
    pub sharing: Vec<(String, bool)>,
}

impl Collection for Settings {
    const NAME: &'static str = "settings";
}

impl Settings {
    pub const ID: &'static str = "house";
    pub const GAUGES: [u32; 3] = [128_000, 200_000, 1_000_000];

    pub fn user(&self, language: Language) -> &str {
        or(&self.user_name, language.pick("You", "你"))
    }

    pub fn companion(&self) -> &str {
        or(&self.companion_name, "Kimi")
    }

    pub fn persona_id(&self) -> &str {
        or(&self.persona, crate::persona::Persona::FIRST)
    }

    pub fn shares(&self, source: &Source) -> bool {
        self.sharing
            .iter()
            .find(|(collection, _)| collection == source.collection)
            .map_or(source.private_as.is_none(), |(_, is_shared)| *is_shared)
    }

    pub fn gauge(&self) -> u32 {
        self.gauge_tokens.filter(|tokens| *tokens > 0).unwrap_or(Self::GAUGES[1])
    }

    pub fn hemisphere(&self, zone_name: impl FnOnce() -> String) -> Hemisphere {
        self.hemisphere
            .or(self.place.as_ref().map(Place::hemisphere))
            .unwrap_or_else(|| Hemisphere::of_zone(&zone_name()))
    }
}

pub(crate) fn or<'a>(given: &'a str, fallback: &'a str) -> &'a str {
    Some(given.trim()).filter(|given| !given.is_empty()).unwrap_or(fallback)
}
