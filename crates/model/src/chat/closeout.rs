//! Closing a window: the model gives it a title and proposes a few facts. They wait for review, with the whole text.

use llm::{Prompt, Turn};
use sync::{Batch, Collection, Database, Edit, Record, Result, record_key};

use super::{Message, Thread, whole_path};
use crate::{
    memory::{Memory, Mute},
    settings::Settings,
    words::Language,
};

pub const TITLE_LIMIT: usize = 40;
const MOST_FACTS: usize = 6;
/// In characters. Of a long conversation, the model reads the opening and the end.
const OPENING_READ: usize = 3000;
const ENDING_READ: usize = 20_000;

/// Each message that a model may see: its id, and its line with the speaker's name.
pub struct Transcript(Vec<(String, String)>);

impl Transcript {
    pub async fn of(database: &Database, thread: &Thread, settings: &Settings, language: Language) -> Result<Self> {
        let (mut lines, muted) = (Vec::new(), Mute::keys(database).await?);
        for Record { id, value: message, .. } in whole_path(database, thread.head.as_deref()).await? {
            let (name, pictures) = (
                message.speaker(settings, language),
                language.pick(" (picture)", "（图片）").repeat(message.pictures.len()),
            );
            let is_kept = message.is_for_models() && !muted.contains(&record_key(Message::NAME, &id));
            lines.extend(is_kept.then(|| (id, format!("{name}: {}{pictures}", message.text))));
        }
        Ok(Self(lines))
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|(_, line)| &**line).collect::<Vec<_>>().join("\n\n")
    }

    /// With each line's number, so that a fact can name its source.
    pub fn excerpt(&self) -> String {
        let text: String = self.0.iter().zip(1..).map(|((_, line), number)| format!("[{number}] {line}\n")).collect();
        let start = text.char_indices().nth(OPENING_READ).map_or(text.len(), |(at, _)| at);
        let end = text.char_indices().nth_back(ENDING_READ).map_or(0, |(at, _)| at);
        if start < end { format!("{}\n…\n{}", &text[..start], &text[end..]) } else { text }
    }

    /// `known` are the approved memories that it might contradict.
    pub fn prompt(&self, known: &[Record<Memory>], language: Language) -> Prompt {
        let mut text = self.excerpt();
        if !known.is_empty() {
            text += language.pick("\nAlready remembered:\n", "\n已有的记忆：\n");
            text.extend(
                known
                    .iter()
                    .zip(1..)
                    .map(|(memory, number)| format!("[M{number}] {}\n", markdown::plain(&memory.value.text, 300))),
            );
        }
        let note = language.pick(
            "On the first line, give the conversation above a title of at most 40 characters. Then list up to 6 lasting facts from it that are not already remembered, one short sentence a line, as:\n- [number of the line that says it] fact\nIf a fact contradicts a memory, end its line with that memory's mark, such as [M2]. Write in the conversation's own language, and nothing else.",
            "第一行：给上面的对话起一个不超过 40 个字的标题。然后列出其中最多 6 条值得长久记住、而已有记忆里没有的事实，每行一句短话，格式：\n- [出处的行号] 事实\n如果某条事实与已有记忆矛盾，在行末写上那条记忆的标记，例如 [M2]。用对话本身的语言，不要写别的。",
        );
        Prompt { system: String::new(), turns: vec![Turn { text, ..Turn::default() }], note: note.into() }
    }

    /// A fact that names no real line has no source, and is left out.
    fn fact(&self, line: &str, known: &[Record<Memory>], at: i64) -> Option<Memory> {
        let (number, rest) = line
            .trim_start_matches(|c: char| !matches!(c, '[' | '【') && !c.is_alphabetic())
            .strip_prefix(['[', '【'])?
            .split_once([']', '】'])?;
        let (source, _) =
            self.0.get(number.split(|c: char| !c.is_ascii_digit()).next()?.parse::<usize>().ok()?.checked_sub(1)?)?;
        let (text, mark) = rest.rsplit_once("[M").unwrap_or((rest, ""));
        let rival = mark.split(']').next().and_then(|number| known.get(number.parse::<usize>().ok()?.checked_sub(1)?));
        let memory = Memory::pending(String::new(), text.trim().into(), at);
        (!memory.text.is_empty()).then(|| Memory {
            message: Some(source.clone()),
            contradicts: rival.map(|rival| rival.id.clone()),
            ..memory
        })
    }

    /// The title, and the writes. `None` if the model's answer holds no title.
    pub fn keep(
        &self,
        database: &Database,
        thread: &Record<Thread>,
        known: &[Record<Memory>],
        answer: &str,
    ) -> Result<Option<(String, Batch)>> {
        let Some(title) = title_from(answer) else { return Ok(None) };
        let (id, now) = (database.new_id(), database.now());
        let mut batch = Batch::from(thread.edit(|thread| thread.memory = Some(id.clone()))?);
        let facts = answer.lines().filter_map(|line| self.fact(line, known, now + 1)).take(MOST_FACTS);
        for (index, memory) in [Memory::pending(title.clone(), self.text(), now)].into_iter().chain(facts).enumerate() {
            let id = if index == 0 { id.clone() } else { format!("{id}-{index}") };
            batch.edits.push(Edit::put(&id, &Memory { thread: Some(thread.id.clone()), ..memory })?);
        }
        Ok(Some((title, batch)))
    }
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
