//! A profile with what lies beside it, read and checked. What a harness would silently drop is a fault here.

use std::{
    collections::BTreeMap,
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use rust_embed::Embed;
use walkdir::WalkDir;

use crate::{
    document::{Document, Fault},
    profile::Profile,
};

pub const SUPPORT: [&str; 3] = ["rules", "templates", "hooks"];
const PROFILE: &str = "profile.yaml";
const SKILL: &str = "SKILL.md";
/// A subagent of one of these names would be dropped, or would take over.
const BUILT_IN_AGENTS: [&str; 4] = ["agent", "coder", "explore", "plan"];
const LARGEST: u64 = 256 << 20;

#[derive(Embed)]
#[folder = "builtin"]
struct BuiltIn;

#[derive(Debug, Clone, PartialEq)]
pub struct File {
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

impl From<Vec<u8>> for File {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, is_executable: false }
    }
}

pub struct Source {
    pub(crate) profile: Profile,
    /// By name. Commands are among them.
    pub(crate) skills: BTreeMap<String, Document>,
    pub(crate) agents: BTreeMap<String, Document>,
    /// What is copied as it is, by its path in the profile.
    pub(crate) copies: BTreeMap<String, File>,
}

fn built_in() -> BTreeMap<String, File> {
    BuiltIn::iter().filter_map(|path| Some((path.to_string(), BuiltIn::get(&path)?.data.into_owned().into()))).collect()
}

fn text_of(file: &File) -> Result<String, Fault> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&file.bytes);
    if is_damaged { Err(Fault::new(1, "save it as UTF-8")) } else { Ok(text.into()) }
}

fn checked(text: &str, name: &str, is_agent: bool) -> Result<Document, Vec<Fault>> {
    let (mut document, mut faults) = (Document::read(text).map_err(|fault| vec![fault])?, Vec::new());
    let given = document.front.entry("name".into()).or_insert(name.into()).clone();
    let mut check =
        |is_right: bool, key: &str, says: String| faults.extend((!is_right).then(|| Fault::at_key(text, key, says)));
    let is_word =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    check(given == name, "name", format!("name must be {name:?}, as its file or folder is"));
    check(
        name.split('-').all(is_word) && name.len() <= 64,
        "name",
        format!("{name:?} must be up to 64 small letters, digits and hyphens"),
    );
    check(
        (1..=2048).contains(&document.text("description").chars().count()),
        "description",
        "description is required, as a text of up to 2048 characters".into(),
    );
    if is_agent {
        check(!BUILT_IN_AGENTS.contains(&name), "name", format!("{name:?} is the name of a built-in agent"));
        check(!document.body.trim().is_empty(), "", "its instructions, after the frontmatter, are empty".into());
        for key in ["tools", "disallowedTools"] {
            check(
                document.list(key).is_ok(),
                key,
                format!("{key} must be a list of names. Write [] for none, or leave the line out"),
            );
        }
    } else {
        let is_known =
            !document.front.contains_key("type") || ["prompt", "inline", "flow"].contains(&document.text("type"));
        check(is_known, "type", "type must be prompt, inline or flow".into());
    }
    if faults.is_empty() { Ok(document) } else { Err(faults) }
}

impl Source {
    pub fn built_in() -> Result<Self> {
        Self::of(built_in(), None)
    }

    /// `path` is a profile, or a folder that has a `profile.yaml`.
    pub fn read(path: &Path) -> Result<Self> {
        let profile = if path.is_dir() { path.join(PROFILE) } else { path.into() };
        let (folder, mut size) = (profile.parent().unwrap_or(path), 0);
        let mut read = |path: &Path| {
            let about = fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
            size += about.len();
            ensure!(size <= LARGEST, "a profile may hold {} MB, and {} goes over that", LARGEST >> 20, path.display());
            let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            Ok(File { bytes, is_executable: about.permissions().mode() & 0o100 != 0 })
        };
        let mut files = BTreeMap::from([(PROFILE.to_owned(), read(&profile)?)]);
        for part in ["skills", "commands", "agents"]
            .into_iter()
            .chain(SUPPORT)
            .map(|part| folder.join(part))
            .filter(|part| part.exists())
        {
            let is_shown = |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
            for entry in WalkDir::new(part).follow_links(true).into_iter().filter_entry(is_shown) {
                let entry = entry?;
                if entry.file_type().is_file() {
                    let name = entry
                        .path()
                        .strip_prefix(folder)?
                        .to_str()
                        .with_context(|| format!("rename {}", entry.path().display()))?;
                    files.insert(name.into(), read(entry.path())?);
                }
            }
        }
        Self::of(files, Some(&profile))
    }

    fn of(files: BTreeMap<String, File>, origin: Option<&Path>) -> Result<Self> {
        let mut source = Self {
            profile: Profile::default(),
            skills: BTreeMap::new(),
            agents: BTreeMap::new(),
            copies: BTreeMap::new(),
        };
        let mut report = Vec::new();
        for (path, file) in &files {
            let mut take = || {
                let (name, is_agent) = match path.split('/').collect::<Vec<_>>()[..] {
                    [PROFILE] => {
                        source.profile = Profile::read(&text_of(file).map_err(|fault| vec![fault])?, origin.is_some())?;
                        return Ok(());
                    }
                    [_, "README.md"] if !SUPPORT.iter().any(|part| path.starts_with(part)) => return Ok(()),
                    ["skills", name, SKILL] => (name, false),
                    ["skills", name, _, ..] if !files.contains_key(&format!("skills/{name}/{SKILL}")) => {
                        return Err(vec![Fault::new(1, format!("its folder has no {SKILL}"))]);
                    }
                    ["skills", _, _, ..] | ["rules" | "templates" | "hooks", ..] => {
                        source.copies.insert(path.clone(), file.clone());
                        return Ok(());
                    }
                    [kind, name] if name.ends_with(".md") => (name.trim_end_matches(".md"), kind == "agents"),
                    _ => return Err(vec![Fault::new(1, "only a .md file, directly in this folder, can be installed")]),
                };
                let document = checked(&text_of(file).map_err(|fault| vec![fault])?, name, is_agent)?;
                match if is_agent { &mut source.agents } else { &mut source.skills }.insert(name.into(), document) {
                    Some(_) => Err(vec![Fault::new(1, format!("another skill or command is called {name:?}"))]),
                    None => Ok(()),
                }
            };
            let shown: PathBuf =
                origin.map_or(
                    path.into(),
                    |profile| if path == PROFILE { profile.into() } else { profile.with_file_name(path) },
                );
            report.extend(
                take()
                    .err()
                    .into_iter()
                    .flatten()
                    .map(|Fault { line, says }| format!("{}:{line}: {says}", shown.display())),
            );
        }
        if !report.is_empty() {
            bail!("the profile cannot be installed as it is:\n{}", report.join("\n"));
        }
        Ok(source)
    }

    pub fn summary(&self) -> String {
        format!("skills: {}, subagents: {}, other files: {}", self.skills.len(), self.agents.len(), self.copies.len())
    }
}

/// The built-in profile under the person's `name`, for them to change. It replaces nothing.
pub fn write_starter(profile: &Path, name: &str) -> Result<()> {
    let place = |path: &str| if path == PROFILE { profile.into() } else { profile.with_file_name(path) };
    let files = built_in();
    if let Some(taken) = files.keys().map(|path| place(path)).find(|path| path.symlink_metadata().is_ok()) {
        bail!("{} is there already", taken.display());
    }
    for (path, File { mut bytes, .. }) in files {
        if path == PROFILE {
            bytes.extend(format!("identity:\n  name: {}\n", serde_json::Value::from(name)).bytes());
        }
        let file = place(&path);
        fs::create_dir_all(file.parent().unwrap_or(profile))
            .and_then(|()| fs::write(&file, bytes))
            .with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(())
}
