//! What kimi-core adds to a prompt, and what this device still owes it.

use llm::Prompt;
use serde::{Deserialize, Serialize};
use sync::{Collection, Database, Result, order_at, record_key};

use crate::{
    chat::{Message, Thread},
    memory::{Memory, Mute, Review},
    profile::offers,
    remote::CoreCall,
    time::Millis,
    words::Language,
};

/// The device-only folder of [`Owed`].
pub const OWED: &str = "owed";
/// The device-only folder of each conversation's standing context, which is fetched once.
pub const STANDING: &str = "standing";

pub fn standing_key(thread: &str) -> String {
    format!("{STANDING}/{thread}")
}

/// What stands goes with the persona, where it is cached, and what was found goes with the newest turn.
pub fn add_to_prompt(prompt: &mut Prompt, standing: &str, found: &str, language: Language) {
    if !standing.is_empty() {
        prompt.system.extend([
            "\n\n",
            language.pick("From your long-term memory:\n", "来自你的长期记忆：\n"),
            standing,
        ]);
    }
    if !found.is_empty() {
        let label = language.pick("Recalled from your long-term memory:", "从你的长期记忆里想起：");
        prompt.note = format!("<recalled>\n{label}\n{found}\n</recalled>\n{}", prompt.note);
    }
}

/// A message or a memory that is still to be written back. It holds no text, so what is deleted meanwhile is not sent.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Owed {
    pub id: String,
    pub is_memory: bool,
    pub at: Millis,
}

impl Owed {
    pub fn key(&self) -> String {
        format!("{OWED}/{}/{}", order_at(self.at), self.id)
    }

    /// The device-only values that note these. None without kimi-core.
    pub async fn note(database: &Database, owed: Vec<Self>) -> Result<Vec<(String, Option<String>)>> {
        let is_on = offers(database).await?.core.is_some();
        owed.iter().filter(|_| is_on).map(|owed| Ok((owed.key(), Some(serde_json::to_string(owed)?)))).collect()
    }

    pub async fn all(database: &Database) -> Result<Vec<Self>> {
        database.locals_under(OWED).await?.iter().map(|stored| Ok(serde_json::from_str(stored)?)).collect()
    }

    /// `None` if it is no longer for a model's eyes.
    pub async fn call(&self, database: &Database) -> Result<Option<CoreCall>> {
        let collection = if self.is_memory { Memory::NAME } else { Message::NAME };
        if database.get_or_default::<Mute>(&record_key(collection, &self.id)).await?.value.is_on {
            return Ok(None);
        } else if self.is_memory {
            let memory = database.get_or_default::<Memory>(&self.id).await?.value;
            let is_off_record = database
                .get_or_default::<Thread>(memory.thread.as_deref().unwrap_or_default())
                .await?
                .value
                .is_off_record;
            let call = CoreCall::WriteMemory {
                title: memory.name(),
                importance: if memory.rating == 0 { 3 } else { memory.rating },
                kind: memory.kind,
                text: memory.text,
            };
            return Ok((memory.review == Review::Approved && !memory.deleted && !is_off_record).then_some(call));
        }
        let message = database.get_or_default::<Message>(&self.id).await?.value;
        let is_shared =
            database.get::<Thread>(&message.thread).await?.is_some_and(|thread| thread.value.is_for_recall());
        let is_sent = is_shared && message.is_for_models() && !message.text.trim().is_empty();
        Ok(is_sent.then(|| CoreCall::WriteMessage {
            id: self.id.clone(),
            thread: message.thread,
            role: message.role,
            text: message.text,
        }))
    }
}
