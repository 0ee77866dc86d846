//! The files that one harness should have.

use std::collections::BTreeMap;

use serde_json::Value;
use toml_writer::ToTomlValue;

use crate::{
    adapters::{Adapter, Agents},
    document::Document,
    instructions,
    source::{File, Source},
};

/// For the profile's author, and for no harness.
const BOOKKEEPING: [&str; 3] = ["version", "updated", "portability"];

pub struct Wanted {
    /// By their paths in the project.
    pub(crate) files: BTreeMap<String, File>,
    pub(crate) guidance: String,
    pub(crate) map: String,
    /// What could not be carried over.
    pub remarks: Vec<String>,
}

/// A rule about part of a tool, such as `Bash(git log:*)`, never allows the whole tool, and denies the whole.
fn narrowed(names: Vec<String>, is_denial: bool, tools: &str, renamed: &[(&str, &str)]) -> Vec<String> {
    let mut kept = Vec::new();
    for name in &names {
        let name = if is_denial { name.split('(').next().unwrap_or(name) } else { name };
        let name = renamed.iter().find(|(theirs, _)| *theirs == name).map_or(name, |(_, ours)| ours).to_owned();
        let is_known = name.starts_with("mcp__") || tools.split(' ').any(|tool| tool == name);
        kept.extend((is_known && !kept.contains(&name)).then_some(name));
    }
    kept
}

/// Its file's extension, and its bytes.
fn agent(source: &Document, servers: Option<&Vec<String>>, form: &Agents) -> (&'static str, Vec<u8>) {
    let mut agent = source.clone();
    match form {
        Agents::Markdown => {
            agent.front.retain(|key, _| !BOOKKEEPING.contains(&&**key));
            agent.front.extend(servers.map(|names| ("mcpServers".into(), names.clone().into())));
        }
        Agents::Narrowed { tools, renamed } => {
            agent.front.retain(|key, _| ["name", "description"].contains(&&**key));
            for (key, is_denial) in [("tools", false), ("disallowedTools", true)] {
                // To leave the list out is to allow everything.
                let names = source.list(key).ok().flatten().filter(|names| is_denial || *names != ["*"]);
                let names = names.map(|names| {
                    if names == ["*"] { tools.split(' ').chain(["mcp__*"]).map(Into::into).collect() } else { names }
                });
                agent
                    .front
                    .extend(names.map(|names| (key.into(), Value::from(narrowed(names, is_denial, tools, renamed)))));
            }
        }
        Agents::Toml => {
            let values = [
                ("name", source.text("name")),
                ("description", source.text("description")),
                ("developer_instructions", &source.body),
            ];
            return ("toml", values.map(|(key, value)| format!("{key} = {}\n", value.to_toml_value())).concat().into());
        }
    }
    ("md", agent.written())
}

impl Wanted {
    /// `companion` is a persona for the block.
    pub fn of(source: &Source, adapter: &Adapter, companion: Option<&str>) -> Self {
        let (terms, home, mut files) = (source.profile.for_harness(adapter.id), adapter.home, BTreeMap::new());
        for (name, skill) in &source.skills {
            let mut skill = skill.clone();
            for (theirs, ours) in adapter.skill_keys {
                let value = skill.front.remove(*theirs);
                skill.front.extend(value.map(|value| ((*ours).into(), value)));
            }
            files.insert(format!("{home}/skills/{name}/SKILL.md"), skill.written().into());
        }
        for (name, document) in &source.agents {
            let (extension, bytes) =
                agent(document, terms.agent_mcp_servers.as_ref().and_then(|all| all.get(name)), &adapter.agents);
            files.insert(format!("{home}/agents/{name}.{extension}"), bytes.into());
        }
        for (path, file) in &source.copies {
            files.insert(
                format!("{}/{path}", if path.starts_with("skills/") { home.into() } else { adapter.support() }),
                file.clone(),
            );
        }
        let limited = source
            .agents
            .iter()
            .filter(|(_, agent)| ["tools", "disallowedTools"].iter().any(|key| agent.front.contains_key(*key)));
        let limited: Vec<_> = limited.filter(|_| adapter.agents == Agents::Toml).map(|(name, _)| &**name).collect();
        let remark = || {
            format!(
                "{} loads subagents only in a project that you trust, and has no list of tools for one, so these are not limited there: {}",
                adapter.name,
                limited.join(", ")
            )
        };
        let remarks = (!limited.is_empty()).then(remark).into_iter().collect();
        Self {
            files,
            guidance: instructions::guidance(&terms, companion),
            map: instructions::map(source, adapter),
            remarks,
        }
    }
}
