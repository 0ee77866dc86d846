//! The server's settings: the process's environment, and under it a `.env` file.

use std::{collections::BTreeMap, path::Path};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadSetting(pub String);

#[derive(Clone, Default)]
pub struct Environment(BTreeMap<String, String>);

/// A later value wins. A blank one counts as unset.
impl<K: AsRef<str>, V: AsRef<str>> FromIterator<(K, V)> for Environment {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let mut values = BTreeMap::new();
        for (name, value) in pairs {
            let name = name.as_ref().trim_start_matches("NEXT_PUBLIC_").to_owned();
            values.insert(name, value.as_ref().trim().to_owned());
        }
        values.retain(|_, value| !value.is_empty());
        Self(values)
    }
}

impl Environment {
    pub fn inherited() -> Self {
        std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok())).collect()
    }

    /// The file gives what is not set yet. Its values never enter this process's own environment, where a child could
    /// inherit them.
    pub fn over(self, file: &Path) -> Result<Self, BadSetting> {
        let bad = |why: &dyn std::fmt::Display| BadSetting(format!("{} cannot be read: {why}", file.display()));
        let bytes = match std::fs::read(file) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| bad(&error))?,
        };
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let written =
            dotenvy::from_read_iter(text.as_bytes()).collect::<Result<Vec<_>, _>>().map_err(|error| match error {
                // The error quotes the line, which may hold a secret.
                dotenvy::Error::LineParse(line, _) => {
                    let number = text.lines().position(|known| known.contains(line.lines().next().unwrap_or_default()));
                    bad(&format!(
                        "line {} should be NAME=value, with quotes around a value that has spaces",
                        number.unwrap_or(0) + 1
                    ))
                }
                other => bad(&other),
            })?;
        Ok(written.into_iter().chain(self.0).collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn all(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (&**name, &**value))
    }

    /// `because` names the setting that makes this one necessary.
    pub fn required(&self, name: &str, because: &str) -> Result<&str, BadSetting> {
        self.get(name).ok_or_else(|| BadSetting(format!("{because} needs {name} too")))
    }

    /// One of `choices`, and the first if it is unset.
    pub fn choice(&self, name: &str, choices: &[&'static str]) -> Result<&'static str, BadSetting> {
        let given = self.get(name).unwrap_or(choices[0]);
        let found = choices.iter().find(|choice| choice.eq_ignore_ascii_case(given));
        found.copied().ok_or_else(|| BadSetting(format!("{name} must be one of: {}", choices.join(", "))))
    }

    pub fn is_on(&self, name: &str) -> Result<bool, BadSetting> {
        let choice = self.choice(name, &["0", "1", "false", "true", "no", "yes", "off", "on"])?;
        Ok(["1", "true", "yes", "on"].contains(&choice))
    }

    /// Split at commas and spaces, but not inside brackets, so that `Bash(git log:*)` is one item.
    pub fn list(&self, name: &str) -> Vec<String> {
        let mut depth = 0;
        let items = self.get(name).unwrap_or_default().split(|c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0 && (c == ',' || c == '，' || c.is_whitespace())
        });
        items.filter(|item| !item.is_empty()).map(Into::into).collect()
    }

    pub fn url(&self, name: &str) -> Result<Option<reqwest::Url>, BadSetting> {
        let parse =
            |given: &str| reqwest::Url::parse(given).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let bad = || BadSetting(format!("{name} must be an address that starts with http:// or https://"));
        self.get(name).map(|given| parse(given).ok_or_else(bad)).transpose()
    }
}
