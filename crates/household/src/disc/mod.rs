//! Conversations from elsewhere, and songs.

mod song;

use model::{
    contents::{Fact, Moment, Source},
    picture::Picture,
    words::{Language, fill, joined},
};
pub use song::{Audio, Chooser, Embed, Song};
use sync::{Collection, Database, Result, Window, order_at};

use crate::{days, kept::kept};

kept! {
    Disc in "discs" {
        title: String,
        note: String,
        /// Where it was said.
        origin: String,
        /// As it was pasted. See [`turns`].
        text: String,
        screenshot: Option<Picture>,
    }
    // As threads are, so that the two shuffle together.
    listed by |disc| order_at(disc.at)
}

pub const SOURCES: &[Source] = &[
    Source::shared(Disc::NAME, &["title", "note", "text"]),
    Source::shared(Song::NAME, &["title", "artist", "note", "tags"]),
];

const PERSON: [&str; 5] = ["我", "me", "user", "i", "human"];
const COMPANION: [&str; 12] =
    ["他", "她", "ta", "assistant", "her", "him", "them", "ai", "claude", "cc", "chatgpt", "kimi"];

/// Each message of a transcript, and whether it is the person's. One begins at a line that starts with a speaker and a
/// colon. `names` are the person's and the companion's.
pub fn turns(text: &str, names: [&str; 2]) -> Vec<(bool, String)> {
    let mut turns: Vec<(bool, String)> = Vec::new();
    for line in text.lines() {
        let begun = line.split_once([':', '：']).and_then(|(speaker, words)| {
            let speaker = speaker.trim_matches(['*', '[', ']', ' ']).to_lowercase();
            let is = |name: &str, others: &[&str]| speaker == name.to_lowercase() || others.contains(&&*speaker);
            let is_persons = is(names[0], &PERSON);
            (!speaker.is_empty() && (is_persons || is(names[1], &COMPANION)))
                .then(|| (is_persons, words.trim_start_matches("**").trim().to_owned()))
        });
        match (begun, turns.last_mut()) {
            (Some(turn), _) => turns.push(turn),
            (None, Some((_, words))) => words.extend(["\n", line]),
            (None, None) => turns.extend((!line.trim().is_empty()).then(|| (true, line.into()))),
        }
    }
    turns.into_iter().map(|(is_persons, words)| (is_persons, words.trim().into())).collect()
}

pub fn transcribing(language: Language) -> &'static str {
    language.pick(
        "Transcribe the conversation in this screenshot, word for word. Begin each message on a new line: with \"me: \" if it is on the right, and with \"them: \" if it is on the left. Write nothing else.",
        "请逐字转写这张截图里的对话。每条消息另起一行：右边的以“我：”开头，左边的以“TA：”开头。不要写别的。",
    )
}

pub async fn today(database: &Database, moment: Moment<'_>) -> Result<Vec<Fact>> {
    let added = database.list::<Song>(&Window { limit: Some(2), ..days(moment.today(), moment.today()) }).await?;
    let line = |song: &Song| {
        fill(
            moment.language.pick("New on your playlist: {}", "歌单里新加了：{}"),
            &[&joined(" · ", [&song.title, &song.artist])],
        )
    };
    Ok(added.iter().map(|song| Fact::of(song, line(&song.value))).collect())
}
