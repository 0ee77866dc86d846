//! Closing a window: the model gives it a title, and the whole conversation waits for review as a memory.

use llm::{Prompt, Turn};
use sync::{Batch, Database, Edit, Record, Result, order_at};

use super::{Thread, whole_path};
use crate::{memory::Memory, settings::Settings, words::Language};

pub const TITLE_LIMIT: usize = 40;
/// A title needs only the start and the end of a long conversation.
const EXCERPT: usize = 3000;

pub async fn transcript(
    database: &Database,
    thread: &Thread,
    settings: &Settings,
    language: Language,
) -> Result<String> {
    let mut lines = Vec::new();
    for Record { value: message, .. } in whole_path(database, thread.head.as_deref()).await? {
        let name = message.speaker(settings, language);
        let pictures = language.pick(" (picture)", "（图片）").repeat(message.pictures.len());
        lines.extend(message.is_for_models().then(|| format!("{name}: {}{pictures}", message.text)));
    }
    Ok(lines.join("\n\n"))
}

pub fn title_prompt(transcript: &str, language: Language) -> Prompt {
    let start = transcript.char_indices().nth(EXCERPT).map_or(transcript.len(), |(at, _)| at);
    let end = transcript.char_indices().nth_back(EXCERPT).map_or(0, |(at, _)| at);
    let text =
        if start < end { format!("{}\n…\n{}", &transcript[..start], &transcript[end..]) } else { transcript.into() };
    let instruction = language.pick(
        "Give the conversation above a title of at most 40 characters, in its own language. Answer with the title alone.",
        "给上面的对话起一个不超过 40 个字的标题，用对话本身的语言。只回答标题。",
    );
    Prompt { system: String::new(), turns: vec![Turn { text, ..Turn::default() }], note: instruction.into() }
}

/// `None` if the model's answer holds no title.
pub fn title_from(answer: &str) -> Option<String> {
    let line = markdown::plain(answer.lines().find(|line| line.contains(char::is_alphanumeric))?, 200);
    let line = ["Title:", "标题：", "标题:"].iter().find_map(|label| line.strip_prefix(label)).unwrap_or(&line);
    let quotes = [('"', '"'), ('“', '”'), ('「', '」'), ('《', '》')];
    let line =
        quotes.iter().find_map(|(open, close)| line.trim().strip_prefix(*open)?.strip_suffix(*close)).unwrap_or(line);
    Some(line.trim().chars().take(TITLE_LIMIT).collect::<String>().trim_end().to_owned())
        .filter(|title| !title.is_empty())
}

pub fn keep(database: &Database, thread: &Record<Thread>, title: String, transcript: String) -> Result<Batch> {
    let id = database.new_id();
    let memory = Memory {
        title,
        text: transcript,
        thread: Some(thread.id.clone()),
        order: order_at(database.now()),
        ..Memory::default()
    };
    Ok(Batch::from(Edit::put(&id, &memory)?).with(thread.edit(|thread| thread.memory = Some(id.clone()))?))
}
