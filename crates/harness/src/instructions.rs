//! What the managed block says. Many tools read it and it may be committed, so it names no tool and no machine's path.

use std::fmt::Write;

use crate::{
    adapters::Adapter,
    profile::Overrides,
    source::{SUPPORT, Source},
};

/// Text from a profile stays text: it can neither end the block, nor make a reader pull in a file with `@path`.
fn inert(text: &str) -> String {
    let mut inert = String::new();
    for c in text.trim().replace("\r\n", "\n").replace("<!--", "<\\!--").chars() {
        let begins_word = !inert.ends_with(|before: char| before.is_alphanumeric());
        inert.extend((c == '@' && begins_word).then_some('\\').into_iter().chain([c]));
    }
    inert
}

fn section(text: &mut String, heading: &str, items: impl IntoIterator<Item = String>) {
    let items: String = items.into_iter().map(|item| format!("- {}\n", inert(&item).replace('\n', "\n  "))).collect();
    if !items.is_empty() {
        write!(text, "\n### {heading}\n\n{items}").unwrap_or_default();
    }
}

/// All but the map.
pub fn guidance(terms: &Overrides, companion: Option<&str>) -> String {
    let mut text = String::from(
        "## Working with me\n\nThis is guidance for the whole project. It is written from a profile, so change it there, or write outside the markers.\n",
    );
    let labelled = |(label, value): (&str, Option<String>)| Some(format!("{label}: {}", value?));
    let (identity, likes) = (terms.identity.clone().unwrap_or_default(), terms.preferences.clone().unwrap_or_default());
    let who = [
        ("Name", identity.name),
        ("Role", identity.role),
        ("Email", identity.email),
        ("Website", identity.website),
        ("GitHub", identity.github),
    ];
    section(&mut text, "Who I am", who.into_iter().filter_map(labelled));
    let stakes = ["exploring", "personal use", "shared with others", "a public launch"];
    let preferences = [
        ("Programming language", likes.language),
        ("Answers", likes.style.map(|style| format!("{style:?}").to_lowercase())),
        ("Formatter", likes.formatter),
        ("Tests", likes.test_framework),
        ("What is at stake", terms.seriousness.map(|level| stakes[level as usize].into())),
    ];
    section(&mut text, "What I prefer", preferences.into_iter().filter_map(labelled));
    section(&mut text, "Rules", terms.rules.iter().flatten().map(|rule| rule.value.clone()));
    let habits = [
        "Plan work in sprints.",
        "Share large work among a team of subagents.",
        "Work on independent tasks side by side.",
        "Keep going until the work is done, without stopping to ask.",
        "Note what each task taught, and use it in the next.",
    ];
    let chosen = terms.enforcement.iter().flatten().filter(|(_, is_on)| **is_on);
    section(&mut text, "Ways of working", chosen.map(|(habit, _)| habits[*habit as usize].into()));
    section(
        &mut text,
        "MCP servers that I may have connected",
        terms.mcp_servers.iter().flatten().map(|(name, _)| name.clone()),
    );
    text.extend(companion.map(|persona| format!("\n### Who you are\n\n{}\n", inert(persona))));
    text
}

pub fn map(source: &Source, adapter: &Adapter) -> String {
    let support = adapter.support();
    let has_files = |part: &&str| source.copies.keys().any(|path| path.split('/').next() == Some(part));
    let lines: String =
        SUPPORT.into_iter().filter(has_files).map(|part| format!("- `{part}/…` is in `{support}/{part}/`\n")).collect();
    let lines = if lines.is_empty() {
        "There are none.\n".into()
    } else {
        format!("Read these when something refers to them. Paths are from the project's root.\n\n{lines}")
    };
    format!("\n### Support files\n\n{lines}")
}
