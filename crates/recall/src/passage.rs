//! From a key back to what it stands for.

use model::{
    chat::Message,
    contents::{Source, title_of},
    settings::Settings,
    time::Millis,
    words::Language,
};
use sync::{Collection, Database, Fields, Record, Result};

use crate::Library;

/// One message or one record.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Passage {
    /// `collection/id`.
    pub key: String,
    pub text: String,
    /// Empty but for a message, and for what was only imagined.
    pub speaker: String,
    pub is_persons: bool,
    /// Empty for a message.
    pub title: String,
    pub at: Millis,
    pub thread: Option<String>,
}

pub(crate) fn text_of(source: Source, record: &Record<Fields>) -> String {
    let texts = source.texts.iter().filter_map(|field| {
        record.field::<String>(field).or_else(|| Some(record.field::<Vec<String>>(field)?.join(" ")))
    });
    texts.filter(|text| !text.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

impl Passage {
    /// `None` if it has been deleted forever.
    pub async fn read(
        database: &Database,
        key: &str,
        sources: &[Source],
        settings: &Settings,
        language: Language,
    ) -> Result<Option<Self>> {
        let (collection, id) = key.split_once('/').unwrap_or_default();
        if collection == Message::NAME {
            return Ok(database.get::<Message>(id).await?.map(|Record { value: message, .. }| Self {
                key: key.into(),
                speaker: message.speaker(settings, language).into(),
                is_persons: message.role == llm::Role::User,
                text: message.text,
                title: String::new(),
                at: message.at,
                thread: Some(message.thread),
            }));
        }
        let source = sources.iter().find(|source| source.collection == collection).copied();
        let source = source.unwrap_or(Source::shared("", &["title", "text"]));
        Ok(database.get_untyped(collection, id).await?.map(|record| Self {
            key: key.into(),
            text: text_of(source, &record),
            speaker: match record.field("is_imagined") {
                Some(true) => language.pick("Imagined together, not lived", "一起想象的，并未真的发生").into(),
                _ => String::new(),
            },
            title: title_of(&record),
            at: record.field("at").unwrap_or(0),
            thread: record.field("thread"),
            ..Self::default()
        }))
    }
}

impl Library {
    pub(crate) async fn passage(&self, database: &Database, key: &str, language: Language) -> Result<Option<Passage>> {
        Passage::read(database, key, &self.sources, &self.settings, language).await
    }
}
