//! A book's text is kept in leaves of a few pages, so that a page is one small read. An offset counts bytes of UTF-8.

use llm::{Role, Turn};
use model::words::{Language, fill};
use serde::{Deserialize, Serialize};
use sync::{Collection, Database, Edit, Record, Result, Span, Window, order_at, record_key};

use super::pages::pages;
use crate::kept::kept;

const PAGES_PER_LEAF: usize = 16;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Want,
    Reading,
    Read,
    Abandoned,
}

impl Status {
    pub const ALL: [Self; 4] = [Self::Want, Self::Reading, Self::Read, Self::Abandoned];
}

kept! {
    Book in "books" {
        title: String,
        author: String,
        /// For the spine, in place of the title.
        label: String,
        colour: u8,
        /// From 96 to 140.
        height: u8,
        status: Status,
        /// Of its text, or 0 without one.
        length: u32,
        /// The offset of the page that is open.
        place: u32,
        opened_at: i64,
    }
    listed by |book| match book.status {
        Status::Reading => format!("{}/{}", Book::IN_HAND, order_at(book.opened_at)),
        _ => format!("shelved/{}", order_at(book.at)),
    }
}

impl Book {
    pub const IN_HAND: &str = "reading";
    pub const COLOURS: u8 = 8;

    /// With a binding of its own, chosen by `seed`.
    pub fn bound(seed: &str) -> Self {
        let sum = seed.bytes().fold(0u8, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte));
        Self { colour: sum % Self::COLOURS, height: 104 + sum / 8, ..Self::default() }
    }

    pub fn percent(&self) -> u64 {
        u64::from(self.place) * 100 / u64::from(self.length.max(1))
    }
}

/// Its id is the book's, a slash and its offset.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Leaf {
    pub part_of: String,
    pub text: String,
}

impl Collection for Leaf {
    const NAME: &'static str = "leaves";
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Contents {
    pub part_of: String,
    /// Each title and its offset, in order.
    pub chapters: Vec<(String, u32)>,
}

impl Collection for Contents {
    const NAME: &'static str = "contents";
}

impl Contents {
    pub fn id(book: &str) -> String {
        format!("{book}/chapters")
    }

    pub fn chapter_at(&self, offset: u32) -> Option<usize> {
        self.chapters.partition_point(|(_, start)| *start <= offset).checked_sub(1)
    }
}

fn at_offset(book: &str, offset: u32) -> String {
    format!("{book}/{offset:010}")
}

/// The writes that store a text. Each chapter begins a page.
pub fn bind(book: &str, text: &str, contents: &Contents) -> Result<Vec<Edit>> {
    let mut starts: Vec<_> =
        contents.chapters.iter().map(|(_, start)| *start as usize).chain([0, text.len()]).collect();
    starts.sort_unstable();
    let part_of = record_key(Book::NAME, book);
    let mut edits = vec![Edit::put(&Contents::id(book), &Contents { part_of: part_of.clone(), ..contents.clone() })?];
    for chapter in starts.windows(2) {
        for leaf in pages(&text[chapter[0]..chapter[1]]).collect::<Vec<_>>().chunks(PAGES_PER_LEAF) {
            let text = leaf.iter().map(|(_, page)| *page).collect();
            edits.push(Edit::put(
                &at_offset(book, (chapter[0] + leaf[0].0) as u32),
                &Leaf { part_of: part_of.clone(), text },
            )?);
        }
    }
    Ok(edits)
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Page {
    pub start: u32,
    pub text: String,
}

/// The page that holds `offset`. `None` if that part of the text is not on this device.
pub async fn read_page(database: &Database, book: &str, offset: u32) -> Result<Option<Page>> {
    let before =
        Span { reverse: true, ..Span::between(at_offset(book, 0), at_offset(book, offset.saturating_add(1))).first() };
    let Some(Record { id, value: leaf, .. }) = database.scan::<Leaf>(before).await?.pop() else { return Ok(None) };
    let first: u32 = id.rsplit('/').next().and_then(|digits| digits.parse().ok()).unwrap_or(0);
    Ok(pages(&leaf.text)
        .map(|(start, text)| Page { start: first + start as u32, text: text.into() })
        .find(|page| offset < page.end()))
}

kept! {
    Highlight in "highlights" {
        part_of: String,
        start: u32,
        text: String,
        note: String,
    }
    listed by |highlight| at_offset(&highlight.part_of, highlight.start)
}

kept! {
    /// A line of the talk beside a page.
    Gloss in "glosses" {
        part_of: String,
        start: u32,
        text: String,
        is_companions: bool,
    }
    listed by |gloss| format!("{}/{}", at_offset(&gloss.part_of, gloss.start), order_at(gloss.at))
}

impl Page {
    pub fn end(&self) -> u32 {
        self.start + self.text.len() as u32
    }

    /// The highlights or the glosses that are on it.
    pub fn window(&self, book: &str) -> Window {
        let [from, to] = [self.start, self.end()].map(|offset| Some(at_offset(&record_key(Book::NAME, book), offset)));
        Window { from, to, ..Window::default() }
    }

    /// Its text in stretches, each with whether it is highlighted.
    pub fn marked(&self, highlights: &[Record<Highlight>]) -> Vec<(bool, &str)> {
        let (mut stretches, mut done) = (Vec::new(), 0);
        for Highlight { start, text, .. } in highlights.iter().map(|highlight| &highlight.value) {
            let from = start.saturating_sub(self.start) as usize;
            let [from, to] = [from, from + text.len()].map(|at| self.text.floor_char_boundary(at).max(done));
            stretches.extend([(false, &self.text[done..from]), (true, &self.text[from..to])]);
            done = to;
        }
        stretches.push((false, &self.text[done..]));
        stretches.retain(|(_, text)| !text.is_empty());
        stretches
    }

    /// What the companion is given: the pages just read, this one, and the talk beside it. Nothing further on.
    pub async fn talk(&self, database: &Database, book: &Record<Book>, language: Language) -> Result<Vec<Turn>> {
        let mut read = self.clone();
        for _ in 0..2 {
            let Some(offset) = read.start.checked_sub(1) else { break };
            let Some(page) = read_page(database, &book.id, offset).await? else { break };
            read = Self { start: page.start, text: page.text + &read.text };
        }
        let opening = language.pick(
            "We are reading “{}” together.\n\nJust before:\n{}\n\nThis page:\n{}\n\nReact to this page in a few sentences, as someone who reads it with me for the first time. You know nothing of what comes later.",
            "我们在一起读《{}》。\n\n前面：\n{}\n\n这一页：\n{}\n\n请像和我一起第一次读到这里那样，用几句话说说这一页。后面的内容你一无所知。",
        );
        let text = fill(opening, &[&book.value.title, &&read.text[..read.text.len() - self.text.len()], &self.text]);
        let mut turns = vec![Turn { text, ..Turn::default() }];
        for Record { value: gloss, .. } in database.list::<Gloss>(&self.window(&book.id)).await? {
            let role = if gloss.is_companions { Role::Assistant } else { Role::User };
            match turns.last_mut().filter(|last| last.role == role) {
                Some(last) => last.text.extend(["\n\n", &gloss.text]),
                None => turns.push(Turn { role, text: gloss.text, ..Turn::default() }),
            }
        }
        if turns.len() % 2 == 0 {
            turns.push(Turn { text: language.pick("Say more.", "再说说。").into(), ..Turn::default() });
        }
        Ok(turns)
    }
}
