//! Asking the companion for something outside the chat: from a room, the loop or another program.

use llm::{Prompt, Turn};
use model::{
    chat::clock_note,
    contents::{Fact, Moment},
    persona::Persona,
    settings::Settings,
};
use sync::{Database, Result};

use crate::{Library, Question, Recollection};

/// The house as it stands now.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub database: &'a Database,
    pub library: &'a Library,
    /// What the rooms say of today, shared or not.
    pub facts: &'a [Fact],
    pub moment: Moment<'a>,
    /// The model's, if it has one.
    pub budget: Option<u32>,
}

impl Scene<'_> {
    pub fn settings(&self) -> &Settings {
        &self.library.settings
    }
}

#[derive(Default)]
pub struct Errand {
    pub turns: Vec<Turn>,
    /// What to recall by.
    pub about: String,
    /// No record is recalled that has this id, or is part of the one that has.
    pub apart_from: Option<String>,
}

impl Errand {
    pub fn new(about: &str, request: &str) -> Self {
        Self {
            turns: vec![Turn { text: model::words::joined("\n\n", [about, request]), ..Turn::default() }],
            about: about.into(),
            apart_from: None,
        }
    }

    #[must_use]
    pub fn showing(mut self, pictures: Vec<Vec<u8>>) -> Self {
        self.turns[0].pictures = pictures;
        self
    }

    #[must_use]
    pub fn of(self, id: String) -> Self {
        Self { apart_from: Some(id), ..self }
    }

    /// With the persona, what is recalled, and the clock.
    pub async fn prompt(self, scene: Scene<'_>) -> Result<Prompt> {
        let Scene { database, library, facts, moment: Moment { now, zone, language }, budget } = scene;
        let question = Question { said: &self.about, before: &[], now, zone };
        let turn = Recollection { question, heads: &[], cut: 0, known: &[], facts, context: None, budget, language };
        let mut recalled = library.recall(database, &turn).await?;
        recalled.retain(|key| key.split('/').nth(1) != self.apart_from.as_deref());
        let persona = Persona::in_use(database, scene.settings()).await?.value;
        Ok(Prompt {
            system: persona.system_prompt(scene.settings(), language) + &library.standing(budget, language),
            turns: self.turns,
            note: recalled.note(&[], language) + &clock_note(now, zone, language, None),
        })
    }
}
