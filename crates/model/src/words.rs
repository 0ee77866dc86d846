use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-Hans")]
    Chinese,
}

impl Language {
    pub fn from_tag(tag: &str) -> Self {
        if tag.starts_with("zh") { Self::Chinese } else { Self::English }
    }

    pub fn tag(self) -> &'static str {
        self.pick("en", "zh-Hans")
    }

    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }
}

/// Puts `values` in place of each `{}`, or of `{0}`, `{1}` where a language needs another order.
pub fn fill(template: &str, values: &[&dyn std::fmt::Display]) -> String {
    let mut pieces = template.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for (position, piece) in pieces.enumerate() {
        let (index, rest) = piece.split_once('}').unwrap_or(("", piece));
        filled.extend(values.get(index.parse().unwrap_or(position)).map(ToString::to_string));
        filled += rest;
    }
    filled
}

/// A sentence made where the reader's language is not known.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sentence {
    pub english: String,
    pub chinese: String,
}

impl Sentence {
    pub fn new(english: &str, chinese: &str, values: &[&dyn std::fmt::Display]) -> Self {
        Self { english: fill(english, values), chinese: fill(chinese, values) }
    }

    pub fn get(&self, language: Language) -> &str {
        language.pick(&self.english, &self.chinese)
    }
}

/// The ASCII character that a full-width one stands for.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        _ => c,
    }
}

/// Those that are not blank.
pub fn joined<const N: usize>(between: &str, parts: [&str; N]) -> String {
    fn join(between: &str, parts: &[&str]) -> String {
        parts.iter().map(|part| part.trim()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(between)
    }
    join(between, &parts)
}

/// Items typed with commas between them.
pub fn split_list(typed: &str) -> Vec<String> {
    typed
        .split([',', '，', '、'])
        .map(|item| item.trim().trim_start_matches('#'))
        .filter(|item| !item.is_empty())
        .map(Into::into)
        .collect()
}

/// The JSON object in a model's answer, without any fence or words around it.
pub fn object_in(answer: &str) -> Option<&str> {
    answer.get(answer.find('{')?..=answer.rfind('}')?)
}

/// A file's name without its extension.
pub fn stem_of(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
