use std::{collections::HashMap, io::Cursor};

use household::study::Contents;
use html5gum::{Token, Tokenizer};
use rbook::Epub;

use crate::{
    Mover,
    stop::{Result, damaged, say},
};

const UNREAD: &str = "head script style rt rp svg";
const BLOCKS: &str = "p div h1 h2 h3 h4 h5 h6 li tr blockquote section pre dt dd hr figcaption";

/// Adds a document's words to `text`, and returns where each of its ids falls.
fn add_words(document: &str, text: &mut String) -> HashMap<String, usize> {
    let (mut anchors, mut unread, mut is_preformatted) = (HashMap::new(), Vec::<String>::new(), false);
    let (is_in, string) = (
        |names: &str, name: &str| names.split(' ').any(|known| known == name),
        |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned(),
    );
    let break_at = |text: &mut String, name: &str| {
        if name == "br" || is_in(BLOCKS, name) {
            text.truncate(text.trim_end_matches(' ').len());
            let breaks = if text.is_empty() || text.ends_with("\n\n") {
                0
            } else if name == "br" || text.ends_with('\n') {
                1
            } else {
                2
            };
            *text += &"\n".repeat(breaks);
        } else if name == "td" {
            text.push(' ');
        }
    };
    for Ok(token) in Tokenizer::new(document) {
        match token {
            Token::StartTag(tag) => {
                let name = string(&tag.name);
                break_at(text, &name);
                anchors.extend(
                    [&b"id"[..], b"name"]
                        .into_iter()
                        .filter_map(|attribute| tag.attributes.get(attribute))
                        .map(|id| (string(id), text.len())),
                );
                is_preformatted |= name == "pre";
                unread.extend((is_in(UNREAD, &name) && !tag.self_closing).then_some(name));
            }
            Token::EndTag(tag) => {
                let name = string(&tag.name);
                unread.truncate(unread.iter().rposition(|open| *open == name).unwrap_or(unread.len()));
                is_preformatted &= name != "pre";
                break_at(text, &name);
            }
            Token::String(words) if unread.is_empty() => {
                for c in string(&words).chars().filter(|c| *c != '\u{FEFF}') {
                    let is_space = c.is_ascii_whitespace() && !is_preformatted;
                    text.extend(
                        (!is_space || text.ends_with(|last: char| !last.is_ascii_whitespace()))
                            .then_some(if is_space { ' ' } else { c }),
                    );
                }
            }
            _ => {}
        }
    }
    break_at(text, "p");
    anchors
}

pub(crate) async fn take_epub(mover: &mut Mover<'_>, file: &str, bytes: Vec<u8>) -> Result<()> {
    let epub = Epub::options().strict(false).read(Cursor::new(bytes)).map_err(damaged)?;
    let (mut text, mut documents, mut spine) = (String::new(), HashMap::new(), epub.spine().iter().collect::<Vec<_>>());
    // What is outside the flow, such as notes, goes at the end.
    spine.sort_by_key(|entry| !entry.is_linear());
    for entry in spine.iter().filter_map(|entry| entry.manifest_entry()) {
        let path = entry.href().path().decode().into_owned();
        if documents.contains_key(&path) || !entry.media_type().contains("html") {
            continue;
        }
        let document = crate::decode(&entry.read_bytes().map_err(damaged)?);
        if !document.trim_start().starts_with('<') {
            return Err(say!(
                "The book is locked by DRM, or damaged: {} is not text.",
                "这本书有 DRM 保护，或者已损坏：{} 不是文本。",
                path
            )
            .into());
        }
        documents.insert(path, (text.len(), add_words(&document, &mut text)));
        mover.breathe().await?;
    }
    if text.trim().is_empty() {
        return Err(say!("The book has only pictures, and no text.", "这本书只有图片，没有文字。").into());
    }
    let chapter = |entry: rbook::epub::toc::EpubTocEntry| {
        let href = entry.href()?;
        let (start, anchors) = documents.get(&*href.path().decode())?;
        let at = *href.fragment().and_then(|fragment| anchors.get(fragment)).unwrap_or(start);
        Some((
            entry.label().split_whitespace().collect::<Vec<_>>().join(" "),
            text.floor_char_boundary(at.min(text.len() - 1)) as u32,
        ))
    };
    let mut chapters: Vec<_> =
        epub.toc().contents().map(|root| root.flatten().filter_map(chapter).collect()).unwrap_or_default();
    chapters.sort_by_key(|(_, start)| *start);
    let (metadata, contents) = (epub.metadata(), Contents { chapters, ..Contents::default() });
    let authors: Vec<_> = metadata.creators().map(|creator| creator.value()).collect();
    super::shelve(mover, metadata.title().map_or(file, |title| title.value()), &authors.join(", "), &text, &contents)
        .await
        .map(drop)
}
