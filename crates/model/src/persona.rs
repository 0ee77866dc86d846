//! Who the companion is: the part of every prompt that stays the same from turn to turn.

mod macros;

use serde::{Deserialize, Serialize};
use sync::{Batch, Collection, Database, Edit, Record, Result, order_at};

use crate::{
    chat::{Message, Role, Thread, message_id},
    is_default,
    picture::Picture,
    settings::{Settings, or},
    words::{Language, fill},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Persona {
    /// Blank stands for the default in the person's language.
    pub text: String,
    pub scenario: String,
    /// Said after the conversation, with each turn.
    pub after: String,
    /// While it is the one in use, the settings have these three.
    pub name: String,
    pub pronouns: String,
    pub portrait: Option<Picture>,
    pub greetings: Vec<String>,
    /// If it came from a card: its text as it was then, and the card's JSON, for export.
    #[serde(skip_serializing_if = "is_default")]
    pub card: Option<(String, String)>,
    #[serde(skip_serializing_if = "is_default")]
    pub order: String,
    pub deleted: bool,
}

impl Collection for Persona {
    const NAME: &'static str = "personas";
}

impl Persona {
    /// The one that the house begins with.
    pub const FIRST: &'static str = "current";
    /// For a card that has no system prompt of its own.
    pub const ROLE: &'static str =
        "You are {{char}}, talking with {{user}}. Stay in character, and answer in their language.";

    pub fn default_text(language: Language) -> &'static str {
        language.pick(include_str!("persona/english.txt"), include_str!("persona/chinese.txt")).trim_ascii_end()
    }

    pub async fn in_use(database: &Database, settings: &Settings) -> Result<Record<Self>> {
        database.get_or_default(settings.persona_id()).await
    }

    /// Keeps its name and face, as another is about to take over.
    pub fn put_away(&mut self, settings: &Settings) {
        (self.name, self.pronouns, self.portrait) =
            (settings.companion().into(), settings.companion_pronouns.clone(), settings.companion_portrait.clone());
        self.order = or(&self.order, &order_at(0)).into();
    }

    pub fn take_over(&self, id: &str, settings: &mut Settings) {
        (settings.persona, settings.companion_name) = (id.into(), self.name.clone());
        (settings.companion_pronouns, settings.companion_portrait) = (self.pronouns.clone(), self.portrait.clone());
    }

    /// Fills in `{{char}}`, `{{user}}` and a card's other macros.
    pub fn expand(text: &str, settings: &Settings, language: Language) -> String {
        macros::substitute(text, &names(settings, language)).0
    }

    /// Who it is, for any program.
    pub fn character(&self, settings: &Settings, language: Language) -> String {
        let (names, scenario) = (names(settings, language), Self::expand(self.scenario.trim(), settings, language));
        let original = Self::expand(Self::ROLE, settings, language);
        let variables = [&names[..], &[("scenario", &scenario), ("original", &original)]].concat();
        let (text, used) = macros::substitute(or(&self.text, Self::default_text(language)), &variables);

        // A scenario that the persona does not place still counts.
        let mut parts = vec![text.trim().to_owned()];
        parts.extend((!used.contains(&"scenario")).then(|| scenario.clone()));
        for (name, pronouns) in
            [(names[0].1, &settings.user_pronouns), (settings.companion(), &settings.companion_pronouns)]
        {
            let line = fill(language.pick("Pronouns for {}: {}.", "{}的人称代词：{}。"), &[&name, &pronouns.trim()]);
            parts.extend((!pronouns.trim().is_empty()).then_some(line));
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }

    pub fn system_prompt(&self, settings: &Settings, language: Language) -> String {
        let clock = language.pick(
            "The newest message ends with a line in square brackets that gives the local time. The app adds it. Be aware of it, and never repeat it.",
            "最新一条消息末尾的方括号里是当地时间，由应用自动附上。心里有数即可，不要复述。",
        );
        crate::words::joined("\n\n", [&self.character(settings, language), clock])
    }

    /// What goes before the clock, with its line break. Empty if there is nothing.
    pub fn afterword(&self, settings: &Settings, language: Language) -> String {
        let text = Self::expand(self.after.replace("{{original}}", "").trim(), settings, language);
        if text.is_empty() { text } else { text + "\n" }
    }

    /// A new thread that opens with its greetings, the first on show and the rest as candidates.
    pub fn greet(&self, id: &str, settings: &Settings, language: Language, at: i64) -> Result<Batch> {
        let (mut batch, mut thread) =
            (Batch::default(), Thread { title: settings.companion().into(), ..Thread::default() });
        for (index, greeting) in self.greetings.iter().enumerate().rev() {
            let message = Message {
                thread: id.into(),
                role: Role::Assistant,
                at,
                text: Self::expand(greeting, settings, language),
                ..Message::default()
            };
            let message = Record::new(message_id(id, None, &format!("{index:04}")), message);
            thread.advance(&message);
            batch.edits.push(Edit::put(&message.id, &message.value)?);
        }
        Ok(batch.with(Edit::put(id, &thread)?).with_local(crate::chat::OPEN_THREAD, Some(id.into())))
    }
}

fn names(settings: &Settings, language: Language) -> [(&'static str, &str); 5] {
    let (user, companion) = (or(&settings.user_name, language.pick("your person", "对方")), settings.companion());
    [("user", user), ("username", user), ("char", companion), ("charname", companion), ("bot", companion)]
}
