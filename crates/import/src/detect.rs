//! From a file to the reader of its format. The content decides; a name only tells a book from a broken table.

use std::{io, rc::Rc};

use futures::{AsyncRead, AsyncReadExt, io::Cursor};
use model::words::{Sentence, stem_of};
use serde_json::{Map, Value};

use crate::{
    Mover, Stop,
    archive::{Source, ZipReader},
    books, cards, chatgpt, claude, decode, ical,
    json::{Loose, Stream},
    lorebook, original, sillytavern, statement,
    stop::{Result, damaged, say},
};

/// For a format that is read whole: all but JSON and ZIP.
const LARGEST_WHOLE: u64 = 256 << 20;
/// A ZIP may unpack to this many times its size, or to [`LARGEST_WHOLE`].
const MOST_SWELLING: u64 = 100;
const DEEPEST_NESTING: u8 = 2;
const SNIFFED: u64 = 1 << 16;
const ZIP: &[u8] = b"PK\x03\x04";
const FORMATS: [&str; 12] = ["charx", "csv", "epub", "ics", "jsonl", "md", "ods", "tsv", "txt", "xls", "xlsx", "zip"];

#[derive(Clone)]
pub struct Upload {
    pub name: String,
    pub size: u64,
    pub open: Rc<dyn Fn() -> io::Result<Box<dyn Source>>>,
}

pub fn check_size(bytes: u64, limit: u64) -> std::result::Result<(), Sentence> {
    let limit_named = if limit >= 1 << 30 { format!("{} GB", limit >> 30) } else { format!("{} MB", limit >> 20) };
    if bytes > limit {
        Err(say!("The file is over the limit of {}.", "文件超过了 {} 的上限。", limit_named))
    } else {
        Ok(())
    }
}

impl Upload {
    pub fn of_bytes(name: &str, bytes: Vec<u8>) -> Self {
        let bytes: Rc<[u8]> = bytes.into();
        Self {
            name: name.into(),
            size: bytes.len() as u64,
            open: Rc::new(move || Ok(Box::new(Cursor::new(bytes.clone())))),
        }
    }

    async fn first(&self, count: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(count.min(self.size) as usize);
        (self.open)()?.take(count).read_to_end(&mut bytes).await?;
        Ok(bytes)
    }

    async fn whole(&self) -> Result<Vec<u8>> {
        check_size(self.size, LARGEST_WHOLE)?;
        self.first(LARGEST_WHOLE).await
    }

    pub async fn is_zip(&self) -> Result<bool> {
        Ok(self.first(4).await? == ZIP)
    }

    async fn zip(&self) -> Result<ZipReader> {
        ZipReader::open((self.open)()?).await.map_err(damaged)
    }

    fn is_named(&self, extensions: &[&str]) -> bool {
        is_named(&self.name, extensions)
    }
}

fn is_named(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extensions.contains(&&*extension.to_lowercase()))
}

fn unknown() -> Stop {
    say!(
        "This is none of the formats that can be imported: a kimi-room backup, a ChatGPT or Claude export, a SillyTavern chat, a character card, a lorebook, a calendar, a statement or a book.",
        "这不是能导入的格式。可以导入：kimi-room 备份、ChatGPT 或 Claude 的导出、SillyTavern 聊天记录、角色卡、世界书、日历、账单和书。",
    )
    .into()
}

impl Mover<'_> {
    pub async fn take(&mut self, upload: &Upload) -> Result<()> {
        self.share = 0.0;
        self.take_within(upload, 0).await?;
        self.finish().await
    }

    async fn take_within(&mut self, upload: &Upload, depth: u8) -> Result<()> {
        let head = upload.first(SNIFFED).await?;
        match &head[..] {
            [b'P', b'K', 3, 4, _, _, flags, ..] if flags & 1 != 0 => Err(say!(
                "The ZIP has a password. Unpack it, and choose the file inside.",
                "ZIP 有密码。请先解压，再选择里面的文件。"
            )
            .into()),
            [b'P', b'K', 3, 4, ..] => self.take_zip(upload, depth).await,
            [0x89, b'P', b'N', b'G', ..] => cards::take_png(self, upload.whole().await?, stem_of(&upload.name)).await,
            [0xD0, 0xCF, 0x11, 0xE0, ..] => statement::take_workbook(self, upload.whole().await?).await,
            // RisuAI puts a card's ZIP after its picture.
            [0xFF, 0xD8, 0xFF, ..] => {
                let bytes = upload.whole().await?;
                let start = bytes.windows(ZIP.len()).position(|some| some == ZIP).ok_or_else(cards::no_card)?;
                self.take_zip(&Upload::of_bytes(&upload.name, bytes[start..].into()), depth).await
            }
            [b'R', b'I', b'F', b'F', ..] => Err(cards::no_card()),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
                self.take_text(&Upload::of_bytes(&upload.name, decode(&upload.whole().await?).into())).await
            }
            _ => self.take_text(upload).await,
        }
    }

    async fn take_text(&mut self, upload: &Upload) -> Result<()> {
        let head = String::from_utf8_lossy(&upload.first(SNIFFED).await?).into_owned();
        let head = head.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
        let has_key = |key| head.split(key).skip(1).any(|rest| rest.trim_start().starts_with(':'));
        let is_json = head
            .strip_prefix(['{', '['])
            .is_some_and(|rest| rest.trim_start().starts_with(['"', '{', '[', ']', '}']) || upload.is_named(&["json"]));
        if head.is_empty() {
            Err(say!("The file is empty.", "文件是空的。").into())
        } else if (is_json || upload.is_named(&["jsonl"]))
            && ["\"mes\"", "\"chat_metadata\"", "\"user_name\"", "\"character_name\""].into_iter().any(has_key)
            && !has_key("\"spec\"")
        {
            sillytavern::take(self, &upload.name, &upload.whole().await?).await
        } else if is_json {
            let is_known = self.take_json(&mut (upload.open)()?, (0, upload.size), &upload.name, None).await?;
            is_known.then_some(()).ok_or_else(unknown)
        } else if head.contains('\0')
            || head.starts_with("%PDF")
            || head.starts_with('<')
            || upload.is_named(&["json", "jsonl"])
        {
            Err(unknown())
        } else if upload.is_named(&["ics"])
            || head.get(..15).is_some_and(|start| start.eq_ignore_ascii_case("BEGIN:VCALENDAR"))
        {
            ical::take(self, &upload.whole().await?).await
        } else {
            let text = decode(&upload.whole().await?);
            match upload.is_named(&["csv", "tsv", "xls"]) || statement::has_header(&text) {
                true => statement::take_text(self, &text).await,
                false if upload.name.contains('.') && !upload.is_named(&["txt", "text", "md", "markdown"]) => {
                    Err(unknown())
                }
                false => books::take_text(self, stem_of(&upload.name), &text).await,
            }
        }
    }

    async fn take_item(&mut self, item: &Value, pictures: &mut Option<&mut chatgpt::Pictures>) -> Result<bool> {
        self.breathe().await?;
        if item["mapping"].is_object() {
            chatgpt::take(self, item, pictures.as_deref_mut()).await.map(|()| true)
        } else {
            Ok(claude::take(self, item).await? || books::take_json(self, item).await?)
        }
    }

    /// `place` is where it starts among all that is being read, and the length of that. `false` if nothing in it is known.
    async fn take_json(
        &mut self,
        source: &mut (dyn AsyncRead + Unpin),
        place: (u64, u64),
        name: &str,
        mut pictures: Option<&mut chatgpt::Pictures>,
    ) -> Result<bool> {
        let (mut stream, mut is_known, mut number) = (Stream::new(source), false, 0);
        // The fields of the object that is being read, apart from its list of conversations.
        let (mut fields, mut in_list) = (None::<Map<String, Value>>, false);
        while in_list || fields.is_some() || stream.peek().await?.is_some() {
            self.share = (place.0 + stream.position()) as f64 / place.1 as f64;
            if in_list && stream.eat(b']').await? {
                (in_list, is_known) = (false, is_known || number == 0);
            } else if in_list {
                let item = stream.value().await?;
                number += 1;
                if self.take_item(&item, &mut pictures).await? {
                    is_known = true;
                } else {
                    let what = say!("Item {}, “{}”", "第 {} 项“{}”", number, item.any(&["title", "name"]).text());
                    self.skip(
                        what,
                        say!("It is a folder, or holds no conversation.", "它是文件夹，或者里面没有对话。"),
                    );
                }
            } else if let Some(known) = &mut fields {
                if stream.eat(b'}').await? {
                    let whole = Value::Object(fields.take().unwrap_or_default());
                    is_known |= original::take(self, &whole).await?
                        || cards::take_json(self, &whole, stem_of(name), None).await?
                        || lorebook::take_file(self, &whole, stem_of(name)).await?
                        || self.take_item(&whole, &mut pictures).await?;
                    continue;
                }
                let key = stream.value().await?;
                stream
                    .eat(b':')
                    .await?
                    .then_some(())
                    .ok_or_else(|| damaged(format!("the JSON lacks a colon at byte {}", stream.position())))?;
                in_list = key == "conversations" && stream.eat(b'[').await?;
                if !in_list {
                    known.insert(key.text().into(), stream.value().await?);
                }
            } else if stream.eat(b'[').await? {
                in_list = true;
            } else {
                fields = Some(
                    stream
                        .eat(b'{')
                        .await?
                        .then(Map::new)
                        .ok_or_else(|| damaged(format!("byte {} is not JSON", stream.position())))?,
                );
            }
        }
        Ok(is_known)
    }

    async fn take_zip(&mut self, upload: &Upload, depth: u8) -> Result<()> {
        let mut zip = upload.zip().await?;
        let entries = zip.entries();
        let (unpacked, has) = (entries.iter().fold(0u64, |sum, entry| sum.saturating_add(entry.size)), |name| {
            entries.iter().any(|entry| entry.name == name)
        });
        if unpacked > LARGEST_WHOLE.max(upload.size.saturating_mul(MOST_SWELLING)) || depth > DEEPEST_NESTING {
            return Err(say!(
                "The ZIP is past the limits: it may unpack to 100 times its size, and hold other ZIPs two deep.",
                "ZIP 超出了限制：解压后最多为原大小的 100 倍，最多嵌套两层。"
            )
            .into());
        } else if has("card.json") {
            return cards::take_charx(self, &mut zip, stem_of(&upload.name)).await;
        } else if has("META-INF/container.xml") || has("xl/workbook.xml") || has("content.xml") {
            // Other crates unpack these, and take the stated sizes on trust.
            check_size(unpacked, 2 * LARGEST_WHOLE)?;
            for entry in &entries {
                futures::io::copy(
                    zip.stream(entry).await.map_err(damaged)?.take(entry.size + 1),
                    &mut futures::io::sink(),
                )
                .await
                .ok()
                .filter(|size| *size == entry.size)
                .ok_or_else(|| damaged(&entry.name))?;
                self.breathe().await?;
            }
            let bytes = upload.whole().await?;
            return if has("META-INF/container.xml") {
                books::take_epub(self, stem_of(&upload.name), bytes).await
            } else {
                statement::take_workbook(self, bytes).await
            };
        }

        let is_talk = |entry: &&crate::archive::Entry| {
            entry.file_name().starts_with("conversations") && entry.name.ends_with(".json")
        };
        let is_export = entries.iter().any(|entry| is_talk(&entry));
        let is_extra = |entry: &&crate::archive::Entry| {
            ["projects.json", "memories.json"].contains(&entry.file_name())
                || entry.name.contains("projects/") && entry.name.ends_with(".json")
        };
        let (wanted, beside): (Vec<_>, Vec<_>) =
            entries.iter().partition(|entry| !is_export || is_talk(entry) || is_extra(entry));
        // An export has its own pictures, records and attachments there, which are named after their ids.
        let is_stray =
            |name: &str| is_named(name, &FORMATS) && !name.starts_with("file-") && !name.starts_with("file_");
        for entry in beside.iter().filter(|entry| is_stray(entry.file_name())) {
            let why = say!(
                "It is beside an export’s conversations. Choose it by itself.",
                "它和导出的对话放在一起。请单独选择它。"
            );
            self.skip(say!("{}", "{}", entry.name), why);
        }
        let (mut pictures, mut done, mut is_known) = (chatgpt::Pictures::among(upload.zip().await?), 0, false);
        for entry in &wanted {
            let place = (done, wanted.iter().map(|entry| entry.size).sum());
            done += entry.size;
            if is_export {
                let mut source = zip.stream(entry).await.map_err(damaged)?.take(entry.size + 1);
                is_known |= self.take_json(&mut source, place, entry.file_name(), Some(&mut pictures)).await?;
                continue;
            }
            check_size(entry.size, LARGEST_WHOLE)?;
            let inner = Upload::of_bytes(entry.file_name(), zip.whole(entry).await.map_err(damaged)?);
            // Tried first, so that a file which is refused half-way leaves nothing.
            match Box::pin(Mover::new(self.setting, false).take_within(&inner, depth + 1)).await {
                Err(Stop::Refused(why)) if wanted.len() > 1 => self.skip(say!("{}", "{}", entry.name), why),
                Err(stop @ Stop::Asks(_)) => return Err(stop.about(&entry.name)),
                tried => is_known |= tried.and(Box::pin(self.take_within(&inner, depth + 1)).await).map(|()| true)?,
            }
        }
        is_known.then_some(()).ok_or_else(unknown)
    }
}
