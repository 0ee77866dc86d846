//! What the companion writes of its own accord: papers, and a diary.

mod genre;
mod reading;

pub use genre::{BY_RULE, Block, Column, GENRES, Genre, Name, Slot};
use model::{
    contents::{Fact, Moment, Source},
    words::{Language, fill},
};
use sync::{Collection, Database, Result};

use crate::{days, kept::kept};

/// The cells of each row.
pub type Rows = Vec<Vec<String>>;

kept! {
    Paper in "papers" {
        genre: String,
        title: String,
        /// Each slot's id, and what fills it.
        parts: Vec<(String, Rows)>,
        closing: String,
        /// Its words again, for search.
        text: String,
        signature: String,
        recipient: String,
        language: Language,
        /// The threads that it was written from.
        threads: Vec<String>,
    }
}

kept! {
    Diary in "diary" {
        text: String,
        threads: Vec<String>,
    }
}

/// Private at first: they retell lines that the person may since have muted or taken off the record.
pub const SOURCES: &[Source] = &[
    Source::private(Paper::NAME, &["title", "text", "closing"], ["Papers", "小报"]),
    Source::private(Diary::NAME, &["text"], ["The diary", "日记"]),
];

impl Paper {
    pub fn genre(&self) -> &'static Genre {
        Genre::named(&self.genre).unwrap_or(Genre::morning())
    }

    /// The slots that have anything in them. What a later version calls a slot is kept, and set as prose.
    pub fn filled(&self) -> impl Iterator<Item = (&'static Slot, &Rows)> {
        let slot =
            |id: &str| self.genre().slots.iter().find(|slot| slot.id == id).unwrap_or(&Genre::morning().slots[0]);
        self.parts.iter().filter(|(_, rows)| !rows.is_empty()).map(move |(id, rows)| (slot(id), rows))
    }

    pub fn of(genre: &Genre, title: String, parts: Vec<(String, Rows)>, closing: String) -> Self {
        let lines: Vec<_> = parts.iter().flat_map(|(_, rows)| rows).map(|cells| cells.join(" ")).collect();
        Self { genre: genre.id.into(), title, text: lines.join("\n"), parts, closing, ..Self::default() }
    }
}

pub async fn today(database: &Database, moment: Moment<'_>) -> Result<Vec<Fact>> {
    let papers = database.list::<Paper>(&days(moment.today(), moment.today())).await?;
    let line = moment.language.pick("You wrote them a paper: {}", "你给对方写了一份小报：{}");
    Ok(papers.last().map(|paper| Fact::of(paper, fill(line, &[&paper.value.title]))).into_iter().collect())
}
