//! SillyTavern's chat files: a header, then one JSON message a line.

pub(crate) mod dates;
mod row;

use model::{
    chat::{Fork, Message, Role, Thread, message_id},
    time::{Millis, Zone},
    words::Sentence,
};
use sync::Record;

use self::row::{Row, Version};
use crate::{Arrival, Mover, Skipped, digest};

/// Takes the file a piece at a time, so that a page can stay responsive between pieces.
pub struct Reader<'a> {
    zone: &'a dyn Zone,
    title: String,
    rest: &'a str,
    line: usize,
    has_header: bool,
    is_branch: bool,
    /// The time to give a message that states none.
    latest: Millis,
    thread: Option<Record<Thread>>,
    head: Option<usize>,
    messages: Vec<Record<Message>>,
    speakers: Vec<String>,
    skipped: Vec<Skipped>,
}

const ROWS_PER_STEP: usize = 400;

impl<'a> Reader<'a> {
    /// Times that name no zone are read in `zone`.
    pub fn new(file_name: &str, bytes: &'a [u8], zone: &'a dyn Zone, now: Millis) -> Result<Self, Sentence> {
        let text = std::str::from_utf8(bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].iter().filter(|byte| **byte == b'\n').count() + 1;
            Sentence::new(
                "Line {} is not UTF-8 text. Save the file as UTF-8 and try again.",
                "第 {} 行不是 UTF-8 文本。请另存为 UTF-8 后再试。",
                &[&line],
            )
        })?;
        Ok(Self {
            zone,
            title: model::words::stem_of(file_name).into(),
            rest: text.trim_start_matches('\u{FEFF}'),
            line: 1,
            has_header: false,
            is_branch: false,
            latest: now,
            thread: None,
            head: None,
            messages: Vec::new(),
            speakers: Vec::new(),
            skipped: Vec::new(),
        })
    }

    /// `false` once the whole file is read.
    pub fn step(&mut self) -> bool {
        for _ in 0..ROWS_PER_STEP {
            // Brackets and commas between rows are what a tool leaves when it makes the file one JSON array.
            let next = self.rest.trim_start_matches(|c: char| c.is_whitespace() || "[],".contains(c));
            self.consume(self.rest.len() - next.len());
            if self.rest.is_empty() {
                return false;
            }
            // Reading a value, not a line, also takes a file that an editor has re-indented.
            let mut rows = serde_json::Deserializer::from_str(self.rest).into_iter::<Row>();
            let length = match self.rest.starts_with('{').then(|| rows.next()).flatten() {
                Some(Ok(row)) => {
                    self.take(row);
                    rows.byte_offset()
                }
                _ => {
                    self.skip_line("It is not a chat message in JSON.", "不是 JSON 格式的聊天消息。");
                    self.rest.find(['\n', '\r']).unwrap_or(self.rest.len())
                }
            };
            self.consume(length);
        }
        true
    }

    pub fn finish(mut self) -> Result<Arrival, Sentence> {
        while self.step() {}
        if self.messages.is_empty() && !self.has_header {
            return Err(Sentence::new(
                "This is not a SillyTavern chat: no line of it is a JSON message with a “mes” field.",
                "这不是 SillyTavern 聊天记录：没有任何一行是带 “mes” 字段的 JSON 消息。",
                &[],
            ));
        }
        if let Some((thread, head)) = self.thread.as_mut().zip(self.head) {
            thread.value.advance(&self.messages[head]);
            thread.value.imported_to.clone_from(&thread.value.head);
            // A branch's file repeats its parent's lines, which are the same messages.
            if self.is_branch {
                let at = self.messages.iter().map(|message| message.value.at).max().unwrap_or(0);
                thread.value.lineage = vec![Fork { thread: thread.id.clone(), depth: thread.value.length(), at }];
                thread.id = digest(&[&thread.id, &self.title]);
            }
        }
        Ok(Arrival { thread: self.thread, messages: self.messages, skipped: self.skipped })
    }

    fn consume(&mut self, length: usize) {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        self.rest = rest;
    }

    fn skip_line(&mut self, english: &str, chinese: &str) {
        self.skip(Sentence::new("Line {}", "第 {} 行", &[&self.line]), Sentence::new(english, chinese, &[]));
    }

    fn skip(&mut self, what: Sentence, why: Sentence) {
        self.skipped.push(Skipped { what, why });
    }

    fn take(&mut self, row: Row) {
        if row.is_header() {
            (self.has_header, self.is_branch) = (true, row.is_branch());
            return;
        }
        let Some((versions, chosen)) = row.versions() else {
            return self.skip_line("It has no “mes” field.", "缺少 “mes” 字段。");
        };
        if row.has_attachments() {
            let why = Sentence::new(
                "A chat file names its pictures and files but does not hold them.",
                "聊天文件只记了图片和附件的名字，并不包含它们。",
                &[],
            );
            self.skip(Sentence::new("The attachment on line {}", "第 {} 行的附件", &[&self.line]), why);
        }
        if !row.speaker().is_empty() && !self.speakers.iter().any(|known| known == row.speaker()) {
            self.speakers.push(row.speaker().into());
        }
        let tree = self.thread_for(&row, &versions[chosen]);
        let parent = self.head.map(|head| self.messages[head].id.clone());
        let at = self.time_of(&versions[chosen]);
        self.head = Some(self.messages.len() + chosen);
        for (index, version) in versions.into_iter().enumerate() {
            let unique =
                format!("{index:04}{}", digest(&[parent.as_deref().unwrap_or_default(), row.speaker(), version.text]));
            let role = if row.is_user() { Role::User } else { Role::Assistant };
            let (thinking, text) = if role == Role::User {
                (String::new(), version.text.into())
            } else {
                llm::split_thinking(version.text)
            };
            let message = Message {
                parent: parent.clone(),
                thread: tree.clone(),
                role,
                at: dates::parse(&version.date, self.zone).unwrap_or(at),
                text: if thinking.is_empty() { text } else { text.trim_start().into() },
                thinking: [version.reasoning, thinking.trim()].concat(),
                speaker: row.speaker().into(),
                is_hidden: row.is_hidden(),
                ..Message::default()
            };
            self.messages.push(Record::new(message_id(&tree, parent.as_deref(), &unique), message));
        }
    }

    /// Chats with one character often open with the same greeting, so the id takes in its date too.
    fn thread_for(&mut self, row: &Row, first: &Version) -> String {
        let new = || {
            let date = dates::parse(&first.date, &|_| 0).map_or_else(|| self.title.clone(), |at| at.to_string());
            let id = digest(&[row.speaker(), first.text, &date]);
            Record::new(id, Thread { title: self.title.clone(), ..Thread::default() })
        };
        self.thread.get_or_insert_with(new).id.clone()
    }

    fn time_of(&mut self, version: &Version) -> Millis {
        match dates::parse(&version.date, self.zone) {
            Some(at) => self.latest = at,
            None if version.date.is_empty() => {}
            None => self.skip(
                Sentence::new("The date on line {}", "第 {} 行的日期", &[&self.line]),
                Sentence::new(
                    "“{}” is not a date that can be read for certain. The message is kept, with the time of the one before it.",
                    "无法确定 “{}” 是哪一天。消息已保留，时间沿用上一条。",
                    &[&version.date],
                ),
            ),
        }
        self.latest
    }
}

pub(crate) async fn take(mover: &mut Mover<'_>, name: &str, bytes: &[u8]) -> crate::stop::Result<()> {
    let moment = mover.setting.moment;
    let mut reader = Reader::new(name, bytes, moment.zone, moment.now)?;
    while reader.step() {
        mover.share = 0.5 - reader.rest.len() as f64 / bytes.len() as f64 / 2.0;
        mover.breathe().await?;
    }
    mover.remark(crate::stop::say!(
        "A SillyTavern chat: {}.",
        "SillyTavern 聊天记录：{}。",
        reader.speakers.join(" · ")
    ));
    mover.chat(reader.finish()?).await
}
