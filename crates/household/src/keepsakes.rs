//! Postcards.

use model::{
    chat::Message,
    contents::{Fact, Moment, Source},
    picture::Photo,
    words::{Language, fill},
};
use sync::{Collection, Database, Record, Result};

use crate::{days, kept::kept};

kept! {
    Keepsake in "keepsakes" {
        title: String,
        place: String,
        /// The person's line.
        text: String,
        /// The companion's.
        note: String,
        photo: Option<Photo>,
        /// Where it was said, if it is a message.
        thread: Option<String>,
        message: Option<String>,
    }
}

pub const SOURCES: &[Source] = &[Source::shared(Keepsake::NAME, &["title", "place", "text", "note"])];

impl Keepsake {
    pub fn of(Record { id, value: message, .. }: &Record<Message>, speaker: &str) -> Self {
        Self {
            title: speaker.into(),
            text: message.text.clone(),
            photo: message.pictures.first().cloned().map(Photo::whole),
            thread: Some(message.thread.clone()),
            message: Some(id.clone()),
            ..Self::default()
        }
    }

    pub fn described(&self) -> String {
        model::words::joined(" · ", [&self.title, &self.place, &self.day, &self.text])
    }

    pub fn asking(language: Language) -> &'static str {
        language.pick(
            "I am keeping this as a postcard. Write your note on the back: one or two short sentences in your own voice, and nothing else.",
            "我要把它留作一张明信片。请在背面写下你的话：用你自己的口吻，一两句短话，不要写别的。",
        )
    }
}

pub async fn today(database: &Database, moment: Moment<'_>) -> Result<Vec<Fact>> {
    let kept =
        database.list::<Keepsake>(&sync::Window { limit: Some(2), ..days(moment.today(), moment.today()) }).await?;
    let line = moment.language.pick("A new keepsake: {}", "新的信物：{}");
    Ok(kept.iter().map(|keepsake| Fact::of(keepsake, fill(line, &[&keepsake.value.described()]))).collect())
}
