//! A Markdown file with YAML frontmatter, and what can be wrong with one.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_saphyr::Spanned;

#[derive(Debug)]
pub struct Fault {
    pub line: u64,
    pub says: String,
}

impl Fault {
    pub fn new(line: u64, says: impl Into<String>) -> Self {
        Self { line, says: says.into() }
    }

    pub fn at<T>(value: &Spanned<T>, says: impl Into<String>) -> Self {
        Self::new(value.referenced.line(), says)
    }

    /// On the line of a top-level key, or else the first.
    pub fn at_key(text: &str, key: &str, says: impl Into<String>) -> Self {
        let line =
            text.lines().position(|line| line.strip_prefix(key).is_some_and(|rest| rest.trim_start().starts_with(':')));
        Self::new(line.map_or(1, |index| index as u64 + 1), says)
    }
}

/// `skipped` lines come before `text` in its file.
pub fn parse_yaml<T: DeserializeOwned>(text: &str, skipped: usize) -> Result<T, Fault> {
    serde_saphyr::from_str(&("\n".repeat(skipped) + text)).map_err(|error| {
        let (line, says) = (error.location().map_or(1, |place| place.line()), error.without_snippet().to_string());
        let hint =
            if says.contains("mapping values") { ". Put quotes around a text that has a colon in it" } else { "" };
        Fault::new(line.max(1), says + hint)
    })
}

#[derive(Clone)]
pub struct Document {
    pub front: BTreeMap<String, Value>,
    pub body: String,
}

impl Document {
    pub fn read(text: &str) -> Result<Self, Fault> {
        let is_rule = |line: &&str| line.trim_end() == "---";
        let mut lines = text.split_inclusive('\n');
        lines
            .next()
            .filter(is_rule)
            .ok_or(Fault::new(1, "the first line must be ---, with the frontmatter after it"))?;
        let count =
            lines.clone().position(|line| is_rule(&line)).ok_or(Fault::new(1, "the frontmatter has no closing ---"))?;
        let front: String = lines.by_ref().take(count).collect();
        Ok(Self { front: parse_yaml::<Option<_>>(&front, 1)?.unwrap_or_default(), body: lines.skip(1).collect() })
    }

    /// Empty if it is missing, or not a text.
    pub fn text(&self, key: &str) -> &str {
        self.front.get(key).and_then(Value::as_str).unwrap_or_default().trim()
    }

    /// From a YAML list or a text with commas, in which `Bash(git add, git log)` is one item. `Err` for any other value.
    pub fn list(&self, key: &str) -> Result<Option<Vec<String>>, ()> {
        let mut depth = 0;
        let ends_item = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0 && (c == ',' || c.is_whitespace())
        };
        match self.front.get(key) {
            None => Ok(None),
            Some(Value::String(text)) => {
                Ok(Some(text.split(ends_item).filter(|item| !item.is_empty()).map(Into::into).collect()))
            }
            Some(Value::Array(items)) => {
                items.iter().map(|item| Some(item.as_str()?.trim().into())).collect::<Option<_>>().map(Some).ok_or(())
            }
            Some(_) => Err(()),
        }
    }

    /// Every value is written as JSON, which is YAML that no reader can take for something else.
    pub fn written(&self) -> Vec<u8> {
        let mut entries: Vec<_> = self.front.iter().collect();
        entries.sort_by_key(|(key, _)| ["name", "description"].iter().position(|first| first == key).unwrap_or(2));
        let line = |(key, value): (&String, &Value)| {
            let is_plain = key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
            format!("{}: {value}\n", if is_plain { key.clone() } else { Value::from(&**key).to_string() })
        };
        format!("---\n{}---\n{}", entries.into_iter().map(line).collect::<String>(), self.body).into()
    }
}
