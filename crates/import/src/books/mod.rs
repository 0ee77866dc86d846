//! Books: plain text, Markdown, EPUB, and the JSON that the original's study took.

mod epub;

pub(crate) use epub::take_epub;
use household::{
    Kept,
    study::{Book, Contents, chapters},
};
use serde_json::Value;

use crate::{
    Mover, digest,
    json::Loose,
    stop::{Result, say},
};

/// Returns its id if it is new.
async fn shelve(
    mover: &mut Mover<'_>,
    title: &str,
    author: &str,
    text: &str,
    contents: &Contents,
) -> Result<Option<String>> {
    let (id, moment) = (digest(&[&text.split_whitespace().collect::<String>()]), mover.setting.moment);
    mover.remark(say!("A book: {}. Chapters: {}.", "一本书：《{}》，共 {} 章。", title, contents.chapters.len()));
    mover
        .book(
            &id,
            Book { title: title.into(), author: author.into(), ..Book::bound(&id) }.made_at(moment.now, moment.zone),
            text,
            contents,
        )
        .await
}

pub(crate) async fn take_text(mover: &mut Mover<'_>, file: &str, source: &str) -> Result<()> {
    // As Project Gutenberg's header has them.
    let stated = |label: &str| {
        source.lines().take(40).find_map(|line| line.strip_prefix(label)).map(str::trim).filter(|text| !text.is_empty())
    };
    let (text, contents) = chapters::from_text(source);
    shelve(
        mover,
        stated("Title:").unwrap_or(file),
        stated("Author:").or(stated("作者：")).unwrap_or_default(),
        &text,
        &contents,
    )
    .await
    .map(drop)
}

/// `false` for JSON of something else.
pub(crate) async fn take_json(mover: &mut Mover<'_>, item: &Value) -> Result<bool> {
    let (title, source) = (item["title"].text(), item.any(&["notes", "body", "content", "text"]).text());
    if title.is_empty() || source.trim().is_empty() {
        return Ok(false);
    }
    let (text, contents) = chapters::from_text(source);
    shelve(mover, title, item["author"].text(), &text, &contents).await.map(|_| true)
}
