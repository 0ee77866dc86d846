//! Books, what is written in their margins, and the catalogue of shorter things.

mod book;
pub mod chapters;
mod pages;

pub use book::{Book, Contents, Gloss, Highlight, Leaf, Page, Status, bind, read_page};
use model::{
    contents::{Fact, Moment, Source},
    memory::Mood,
    words::fill,
};
use sync::{Collection, Database, Result, Window, order_at};

use crate::{kept::kept, under};

kept! {
    /// A category of the person's own.
    Drawer in "drawers" {
        title: String,
        /// The companion reacts to each new piece in it.
        is_read_together: bool,
    }
}

kept! {
    /// A piece, a concept, a memo or a paper. One in a [`Drawer`] has an id under that drawer's.
    Slip in "slips" {
        /// A drawer's id, or one of [`Slip::DRAWERS`].
        drawer: String,
        part_of: Option<String>,
        title: String,
        text: String,
        reaction: String,
        /// A concept's sources, or a paper's authors.
        sources: String,
        mood: Option<Mood>,
        journal: String,
        topic: String,
        link: String,
        /// From 0 to 5.
        importance: u8,
        is_pinned: bool,
    }
    listed by |slip| format!("{}/{}{}", slip.drawer, u8::from(slip.is_pinned), order_at(slip.at))
}

impl Slip {
    pub const DRAWERS: [&str; 3] = ["concepts", "memos", "papers"];

    /// With its id, of which `unique` is the end.
    pub fn filed_in(self, drawer: &str, unique: &str) -> (String, Self) {
        let part_of = (!Self::DRAWERS.contains(&drawer)).then(|| sync::record_key(Drawer::NAME, drawer));
        (
            if part_of.is_some() { format!("{drawer}/{unique}") } else { unique.into() },
            Self { drawer: drawer.into(), part_of, ..self },
        )
    }
}

/// A book's own text is not among them: the companion has read only as far as the person.
pub const SOURCES: &[Source] = &[
    Source::shared(Book::NAME, &["title", "author"]),
    Source::shared(Highlight::NAME, &["text", "note"]),
    Source::shared(Gloss::NAME, &["text"]),
    Source::shared(Drawer::NAME, &["title"]),
    Source::shared(Slip::NAME, &["title", "text", "reaction", "sources", "journal", "topic"]),
];

pub async fn today(database: &Database, moment: Moment<'_>) -> Result<Vec<Fact>> {
    let in_hand = database.list::<Book>(&Window { descending: true, limit: Some(1), ..under(Book::IN_HAND) }).await?;
    let line = moment.language.pick("The book in hand: {}, {}% read.", "正在读：《{}》，读到 {}%。");
    Ok(in_hand.iter().map(|book| Fact::of(book, fill(line, &[&book.value.title, &book.value.percent()]))).collect())
}
