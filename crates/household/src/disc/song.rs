use serde::{Deserialize, Serialize};

use crate::kept::kept;

kept! {
    Song in "songs" {
        title: String,
        artist: String,
        note: String,
        link: String,
        tags: Vec<String>,
        chosen_by: Chooser,
        audio: Option<Audio>,
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Chooser {
    #[default]
    Person,
    Companion,
    Both,
}

impl Chooser {
    pub const ALL: [Self; 3] = [Self::Person, Self::Companion, Self::Both];

    pub fn name(self) -> &'static str {
        ["person", "companion", "both"][self as usize]
    }
}

/// A stored file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Audio {
    pub source: String,
    pub name: String,
    pub media_type: String,
}

/// A service's own player. Only an id is taken from the link, so no other page can be framed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Embed {
    pub service: &'static str,
    pub address: String,
    /// In pixels.
    pub height: u32,
}

impl Embed {
    pub const ORIGINS: &str = "https://music.163.com https://open.spotify.com https://www.youtube-nocookie.com";

    /// The link may stand among the words that a "share" button puts around it.
    pub fn of(shared: &str) -> Option<Self> {
        let link = shared.split_once("://").map_or(shared.trim(), |(_, rest)| rest);
        let (host, path) = link.split_once('/')?;
        let after = |marks: &[&str]| {
            let rest = marks.iter().find_map(|mark| path.split_once(mark))?.1;
            rest.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).next().filter(|id| !id.is_empty())
        };
        let (service, address, height) = match host.to_ascii_lowercase().trim_start_matches("www.") {
            "music.163.com" | "y.music.163.com" if path.contains("song") => {
                let id: u64 = after(&["?id=", "&id=", "song/"])?.parse().ok()?;
                ("NetEase", format!("https://music.163.com/outchain/player?type=2&id={id}&auto=0&height=66"), 86)
            }
            "open.spotify.com" => {
                let (kind, id) = ["track/", "album/", "playlist/", "episode/"]
                    .into_iter()
                    .find_map(|kind| Some((kind, after(&[kind])?)))?;
                ("Spotify", format!("https://open.spotify.com/embed/{kind}{id}"), 152)
            }
            host @ ("youtu.be" | "youtube.com" | "m.youtube.com" | "music.youtube.com") => {
                let id = if host == "youtu.be" {
                    after(&[""])
                } else {
                    after(&["?v=", "&v=", "shorts/", "embed/", "live/"])
                };
                ("YouTube", format!("https://www.youtube-nocookie.com/embed/{}", id?), 220)
            }
            _ => return None,
        };
        Some(Self { service, address, height })
    }
}
