//! A JSON file of any length, a value at a time, and loose ways to read what is in one.

use futures::{AsyncRead, AsyncReadExt};
use model::time::{Millis, Zone};
use serde_json::{Value, value::RawValue};

use crate::stop::{Result, damaged, say};

const PIECE: usize = 1 << 18;
/// Of one conversation, or of any file that is not a list of them.
pub(crate) const LARGEST_VALUE: usize = 512 << 20;

pub(crate) struct Stream<'a> {
    source: &'a mut (dyn AsyncRead + Unpin),
    buffer: Vec<u8>,
    start: usize,
    /// Of the buffer, in the file.
    offset: u64,
}

impl<'a> Stream<'a> {
    pub fn new(source: &'a mut (dyn AsyncRead + Unpin)) -> Self {
        Self { source, buffer: Vec::new(), start: 0, offset: 0 }
    }

    pub fn position(&self) -> u64 {
        self.offset + self.start as u64
    }

    /// Doubles what is held, so that parsing a long value afresh each time stays linear. `false` at the end.
    async fn read_more(&mut self) -> Result<bool> {
        self.offset += self.buffer.drain(..std::mem::take(&mut self.start)).len() as u64;
        if self.buffer.len() > LARGEST_VALUE {
            return Err(say!(
                "One item of the file is over the limit of 512 MB.",
                "文件里有一项超过了 512 MB 的上限。"
            )
            .into());
        }
        let wanted = self.buffer.len().max(PIECE) as u64;
        Ok((&mut self.source).take(wanted).read_to_end(&mut self.buffer).await? > 0)
    }

    /// The next byte that is not a space, a comma or a byte order mark.
    pub async fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            self.start +=
                self.buffer[self.start..].iter().take_while(|byte| b" \t\r\n,\xEF\xBB\xBF".contains(byte)).count();
            if self.start < self.buffer.len() || !self.read_more().await? {
                return Ok(self.buffer.get(self.start).copied());
            }
        }
    }

    pub async fn eat(&mut self, byte: u8) -> Result<bool> {
        let is_next = self.peek().await? == Some(byte);
        self.start += usize::from(is_next);
        Ok(is_next)
    }

    pub async fn value(&mut self) -> Result<Value> {
        self.peek().await?;
        let mut has_more = true;
        loop {
            let mut values = serde_json::Deserializer::from_slice(&self.buffer[self.start..]).into_iter::<&RawValue>();
            match values.next() {
                // A number may go on in the next piece.
                Some(Ok(raw)) if !has_more || self.start + values.byte_offset() < self.buffer.len() => {
                    let value = parse(raw.get()).map_err(damaged)?;
                    self.start += values.byte_offset();
                    return Ok(value);
                }
                Some(Err(error)) if !error.is_eof() => {
                    return Err(damaged(format!("the JSON that starts at byte {}: {error}", self.position())));
                }
                _ if has_more => has_more = self.read_more().await?,
                _ => return Err(damaged("the JSON ends too soon")),
            }
        }
    }
}

/// JavaScript can cut an emoji in half and write the half, which is read as U+FFFD.
pub(crate) fn parse(text: &str) -> serde_json::Result<Value> {
    serde_json::from_str(text).or_else(|_| {
        let unit = |at: usize| u16::from_str_radix(text.get(at..)?.strip_prefix("\\u")?.get(..4)?, 16).ok();
        let (mut mended, mut at) = (text.to_owned(), 0);
        while let Some(found) = text.as_bytes().get(at..).and_then(|rest| rest.iter().position(|byte| *byte == b'\\')) {
            at += found;
            match (unit(at), unit(at + 6)) {
                (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at += 10,
                (Some(0xD800..=0xDFFF), _) => mended.replace_range(at..at + 6, "\\ufffd"),
                _ => {}
            }
            at += 2;
        }
        serde_json::from_str(&mended)
    })
}

/// Null and a missing field are alike, and a number or a truth may come as text.
pub(crate) trait Loose {
    fn text(&self) -> &str;
    /// A word such as a role, however it is cased, spaced or stopped.
    fn keyword(&self) -> String;
    fn items(&self) -> &[Value];
    fn texts(&self) -> Vec<String>;
    fn number(&self) -> Option<f64>;
    fn truth(&self) -> Option<bool>;
    fn time(&self, zone: &dyn Zone) -> Option<Millis>;
    /// Text as it is, and a number in digits.
    fn spelled(&self) -> String;
    /// The first of these fields that is there.
    fn any(&self, names: &[&str]) -> &Value;
}

impl Loose for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn keyword(&self) -> String {
        self.text()
            .trim_matches(|c: char| !c.is_alphanumeric())
            .chars()
            .map(|c| model::words::narrow(c).to_ascii_lowercase())
            .collect()
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn texts(&self) -> Vec<String> {
        let items = if self.is_string() { std::slice::from_ref(self) } else { self.items() };
        items.iter().map(Loose::spelled).filter(|text| !text.trim().is_empty()).collect()
    }

    fn number(&self) -> Option<f64> {
        self.as_f64().or_else(|| self.as_str()?.trim().parse().ok()).filter(|number: &f64| number.is_finite())
    }

    fn truth(&self) -> Option<bool> {
        self.as_bool()
            .or_else(|| self.as_str()?.trim().to_lowercase().parse().ok())
            .or(self.number().map(|number| number != 0.0))
    }

    fn time(&self, zone: &dyn Zone) -> Option<Millis> {
        crate::sillytavern::dates::parse(&self.spelled(), zone)
    }

    fn spelled(&self) -> String {
        if self.is_number() { self.to_string() } else { self.text().into() }
    }

    fn any(&self, names: &[&str]) -> &Value {
        names.iter().map(|name| &self[*name]).find(|value| !value.is_null()).unwrap_or(&Value::Null)
    }
}

/// Base64, bare or as a `data:` address.
pub(crate) fn bytes_in(text: &str) -> Option<Vec<u8>> {
    use base64::Engine;
    let digits: String = text.rsplit("base64,").next()?.chars().filter(|c| !c.is_whitespace() && *c != '=').collect();
    base64::prelude::BASE64_STANDARD_NO_PAD.decode(digits).ok().filter(|bytes| !bytes.is_empty())
}
