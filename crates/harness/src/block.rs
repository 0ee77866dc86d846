//! Our part of a file that is otherwise the person's. Theirs is kept byte for byte, whatever its encoding or line ends.

use std::ops::Range;

use anyhow::{Result, bail, ensure};

const BEGIN: &str = "<!-- BEGIN KIMI-ROOM MANAGED BLOCK -->";
const END: &str = "<!-- END KIMI-ROOM MANAGED BLOCK -->";
const BOM: &[u8] = b"\xEF\xBB\xBF";

pub struct Shared<'a> {
    bom: &'a [u8],
    text: &'a [u8],
    /// From the start of the first marker's line to the end of the second's, and what is between them.
    block: Option<(Range<usize>, Range<usize>)>,
}

impl<'a> Shared<'a> {
    pub fn read(name: &str, bytes: &'a [u8]) -> Result<Self> {
        ensure!(
            !bytes.starts_with(b"\xFF\xFE") && !bytes.starts_with(b"\xFE\xFF"),
            "{name} is UTF-16: save it as UTF-8"
        );
        let (bom, text) = bytes.split_at(if bytes.starts_with(BOM) { BOM.len() } else { 0 });
        let (mut markers, mut at) = (Vec::new(), 0);
        for (line, number) in text.split_inclusive(|byte| *byte == b'\n').zip(1..) {
            let marker = [BEGIN, END].into_iter().find(|marker| line.trim_ascii() == marker.as_bytes());
            markers.extend(marker.map(|marker| (marker, at..at + line.len(), number)));
            at += line.len();
        }
        let block = match &markers[..] {
            [] => None,
            [(BEGIN, first, _), (END, last, _)] => Some((first.start..last.end, first.end..last.start)),
            [.., (_, _, line)] => bail!(
                "{name}:{line}: the markers of the managed block are not one pair. Keep one {BEGIN} with one {END} after it, or remove them"
            ),
        };
        Ok(Self { bom, text, block })
    }

    /// With plain line ends.
    pub fn content(&self) -> Option<String> {
        self.block.as_ref().map(|(_, inside)| String::from_utf8_lossy(&self.text[inside.clone()]).replace("\r\n", "\n"))
    }

    /// That of the block if there is one, and else of the first line.
    fn line_end(&self) -> &'static str {
        let from = self.block.as_ref().map_or(0, |(whole, _)| whole.start);
        let first = self.text[from..].split_inclusive(|byte| *byte == b'\n').next().unwrap_or_default();
        if first.ends_with(b"\r\n") { "\r\n" } else { "\n" }
    }

    /// The person's own text.
    pub fn without(&self) -> Vec<u8> {
        let Some((whole, _)) = &self.block else { return [self.bom, self.text].concat() };
        let (before, after) = (&self.text[..whole.start], &self.text[whole.end..]);
        // One line end went in with a block that was appended.
        let before = before.strip_suffix(self.line_end().as_bytes()).filter(|_| after.is_empty()).unwrap_or(before);
        [self.bom, before, after].concat()
    }

    /// In place, or else at the end. If it would then run past what a harness `reads`, it goes first.
    pub fn with(&self, content: &str, reads: Option<usize>) -> Vec<u8> {
        let (line_end, text) = (self.line_end(), self.text);
        let block = format!("{BEGIN}\n{content}{END}\n").replace('\n', line_end).into_bytes();
        let (before, gap, after) = match &self.block {
            Some((whole, _)) => (&text[..whole.start], "", &text[whole.end..]),
            None => (text, if text.is_empty() { "" } else { line_end }, &text[..0]),
        };
        if reads.is_some_and(|reads| self.bom.len() + before.len() + gap.len() + block.len() > reads) {
            return [self.bom, &block, &self.without()[self.bom.len()..]].concat();
        }
        [self.bom, before, gap.as_bytes(), &block, after].concat()
    }
}
