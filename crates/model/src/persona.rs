//! Who the companion is: the part of every prompt that stays the same from turn to turn.

use serde::{Deserialize, Serialize};
use sync::Collection;

use crate::{
    settings::{Settings, or},
    words::{Language, fill},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Persona {
    /// Blank stands for the default in the person's language.
    pub text: String,
    pub scenario: String,
}

impl Collection for Persona {
    const NAME: &'static str = "personas";
}

impl Persona {
    pub const ID: &'static str = "current";

    pub fn default_text(language: Language) -> &'static str {
        language.pick(include_str!("persona/english.txt"), include_str!("persona/chinese.txt")).trim_ascii_end()
    }

    pub fn system_prompt(&self, settings: &Settings, language: Language) -> String {
        let user = or(&settings.user_name, language.pick("your person", "对方"));
        let names =
            [("user", user), ("username", user), ("char", settings.companion()), ("charname", settings.companion())];
        let (scenario, _) = substitute(self.scenario.trim(), &names);
        let variables = [&names[..], &[("scenario", &scenario)]].concat();
        let (text, used) = substitute(or(&self.text, Self::default_text(language)), &variables);

        // A scenario that the persona does not place still counts.
        let mut parts = vec![text.trim().to_owned()];
        parts.extend((!used.contains(&"scenario")).then(|| scenario.clone()));
        for (name, pronouns) in [(user, &settings.user_pronouns), (settings.companion(), &settings.companion_pronouns)]
        {
            let line = fill(language.pick("Pronouns for {}: {}.", "{}的人称代词：{}。"), &[&name, &pronouns.trim()]);
            parts.extend((!pronouns.trim().is_empty()).then_some(line));
        }
        parts.push(String::from(language.pick(
            "The newest message ends with a line in square brackets that gives the local time. The app adds it. Be aware of it, and never repeat it.",
            "最新一条消息末尾的方括号里是当地时间，由应用自动附上。心里有数即可，不要复述。",
        )));
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }
}

/// Fills `{{name}}` in one pass, ignoring case, spaces, hyphens and underscores, and says which names it met.
/// An unknown name stays as written, where the preview will show it.
fn substitute<'a>(template: &str, variables: &[(&'a str, &str)]) -> (String, Vec<&'a str>) {
    let mut pieces = template.split("{{");
    let (mut filled, mut used) = (pieces.next().unwrap_or_default().to_owned(), Vec::new());
    for piece in pieces {
        let known = piece.split_once("}}").and_then(|(written, rest)| {
            let written = written.replace([' ', '-', '_'], "");
            Some((variables.iter().find(|(name, _)| written.eq_ignore_ascii_case(name))?, rest))
        });
        match known {
            Some(((name, value), rest)) => {
                used.push(*name);
                filled.extend([*value, rest]);
            }
            None => filled.extend(["{{", piece]),
        }
    }
    (filled, used)
}
