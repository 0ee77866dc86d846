use std::collections::HashMap;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use html5gum::{DefaultEmitter, Token, Tokenizer};
use model::remote::LinkedPage;

const LONGEST_TITLE: usize = 200;
const LONGEST_DESCRIPTION: usize = 300;

/// The card, and its picture's address as written.
pub(super) fn read(bytes: &[u8], content_type: &str) -> (LinkedPage, Option<String>) {
    let stated = content_type
        .split_once("charset=")
        .and_then(|(_, label)| Encoding::for_label(label.trim_matches('"').as_bytes()));
    let encoding = stated.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, false);
        detector.guess(None, Utf8Detection::Allow)
    });
    let facts = facts(&encoding.decode(bytes).0);
    let first = |names: &[&str], longest: usize| {
        let found = names.iter().find_map(|name| facts.get(*name)).map_or("", |fact| fact);
        found.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(longest).collect::<String>()
    };
    let card = LinkedPage {
        title: first(&["og:title", "twitter:title", "<title>"], LONGEST_TITLE),
        description: first(&["og:description", "twitter:description", "description"], LONGEST_DESCRIPTION),
        picture: None,
    };
    (card, Some(first(&["og:image", "twitter:image"], usize::MAX)).filter(|address| !address.is_empty()))
}

/// The first value of each `<meta>`, and of `<title>`.
fn facts(html: &str) -> HashMap<String, String> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let (mut facts, mut is_in_title, mut emitter) = (HashMap::new(), false, DefaultEmitter::default());
    emitter.naively_switch_states(true);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        let fact = match &token {
            Token::String(words) if is_in_title => Some(("<title>".into(), text(words))),
            Token::StartTag(tag) if *tag.name == b"meta" => {
                let attribute = |name: &[u8]| tag.attributes.get(name).map(|value| text(value));
                attribute(b"property")
                    .or_else(|| attribute(b"name"))
                    .map(|name| name.to_lowercase())
                    .zip(attribute(b"content"))
            }
            Token::Error(_) => continue,
            _ => None,
        };
        is_in_title = matches!(&token, Token::StartTag(tag) if *tag.name == b"title");
        if let Some((name, value)) = fact.filter(|(_, value)| !value.trim().is_empty()) {
            facts.entry(name).or_insert(value);
        }
    }
    facts
}
