//! One conversation, as it stands on screen, in a form to read or to process.

use chrono::{DateTime, SecondsFormat};
use model::{
    chat::{Message, Outcome, Receipt, Role, ToolCall},
    settings::Settings,
    time::{Zone, spell_clock, spell_day},
    words::Language,
};
use serde::Serialize;
use sync::Record;

pub struct Conversation<'a> {
    pub title: &'a str,
    pub messages: &'a [Record<Message>],
    pub settings: &'a Settings,
    pub language: Language,
}

#[derive(Serialize)]
struct Document<'a> {
    title: &'a str,
    messages: Vec<Exported<'a>>,
}

#[derive(Serialize)]
struct Exported<'a> {
    role: Role,
    speaker: &'a str,
    at: String,
    text: &'a str,
    thinking: &'a str,
    pictures: usize,
    tools: &'a [ToolCall],
    outcome: Outcome,
    receipt: Option<&'a Receipt>,
}

impl<'a> Conversation<'a> {
    pub fn to_json(&self) -> serde_json::Result<String> {
        let export = |Record { value: message, .. }: &'a Record<Message>| Exported {
            role: message.role,
            speaker: message.speaker(self.settings, self.language),
            at: DateTime::from_timestamp_millis(message.at)
                .unwrap_or_default()
                .to_rfc3339_opts(SecondsFormat::Millis, true),
            text: &message.text,
            thinking: &message.thinking,
            pictures: message.pictures.len(),
            tools: &message.tools,
            outcome: message.outcome,
            receipt: message.receipt.as_ref(),
        };
        serde_json::to_string_pretty(&Document {
            title: self.title,
            messages: self.messages.iter().map(export).collect(),
        })
    }

    /// In a vault its pictures lie beside it. Elsewhere they are only mentioned.
    pub fn to_markdown(&self, zone: &dyn Zone, is_in_vault: bool) -> String {
        let (mut document, mut day) = (format!("# {}\n", self.title), None);
        for Record { value: message, .. } in self.messages {
            let local = zone.local(message.at);
            if day.replace(local.date()) != Some(local.date()) {
                document += &format!("\n## {}\n", spell_day(local.date(), self.language));
            }
            let speaker = message.speaker(self.settings, self.language);
            let picture = |picture: &model::picture::Picture| match is_in_vault {
                true => format!("![](../{})\n\n", crate::everything::picture_name(&picture.source)),
                false => self.language.pick("*(picture)*\n\n", "*（图片）*\n\n").into(),
            };
            let pictures: String = message.pictures.iter().map(picture).collect();
            document += &format!("\n**{speaker}** · {}\n\n{pictures}{}\n", spell_clock(local), message.text.trim_end());
        }
        document
    }
}
