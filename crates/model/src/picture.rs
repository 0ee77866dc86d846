use serde::{Deserialize, Serialize};
use sync::Collection;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Picture {
    /// The key of a stored picture, or the path of one of the site's own files.
    pub source: String,
    pub width: u32,
    pub height: u32,
}

impl Picture {
    pub fn of_site(path: &str) -> Self {
        Self { source: path.into(), ..Self::default() }
    }

    pub fn is_stored(&self) -> bool {
        !self.source.starts_with('/')
    }
}

/// A picture with a small copy, for lists.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Photo {
    pub picture: Picture,
    pub thumbnail: Option<Picture>,
}

impl Photo {
    pub fn whole(picture: Picture) -> Self {
        Self { picture, thumbnail: None }
    }

    pub fn small(self) -> Picture {
        self.thumbnail.unwrap_or(self.picture)
    }
}

/// One of the person's own pictures, in the foyer's gallery or among the chat's backgrounds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hanging {
    pub picture: Picture,
    /// The gallery's name, a slash and the time.
    pub order: String,
    pub deleted: bool,
}

impl Collection for Hanging {
    const NAME: &'static str = "hangings";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gallery {
    Foyer,
    Backgrounds,
}

impl Gallery {
    fn name(self) -> &'static str {
        match self {
            Self::Foyer => "foyer",
            Self::Backgrounds => "backgrounds",
        }
    }

    pub fn hang(self, picture: Picture, now: i64) -> Hanging {
        Hanging { picture, order: format!("{}/{}", self.name(), sync::order_at(now)), deleted: false }
    }

    pub fn window(self) -> sync::Window {
        let all = sync::Span::under(self.name());
        sync::Window { from: Some(all.from), to: Some(all.to), ..sync::Window::default() }
    }
}
