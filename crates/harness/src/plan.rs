//! What would change. Making a plan writes nothing.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use crate::{
    Backups, Project, Wanted,
    adapters::{ADAPTERS, Adapter, INSTRUCTIONS},
    block::Shared,
    manifest::{Manifest, hash},
    source::File,
};

pub(crate) const IMPORT: &str = "@AGENTS.md\n";

pub struct Change {
    pub path: String,
    pub(crate) before: Option<File>,
    pub(crate) after: Option<File>,
}

impl Change {
    pub fn verb(&self) -> &'static str {
        match (&self.before, &self.after) {
            (None, _) => "add",
            (_, None) => "remove",
            _ => "change",
        }
    }

    /// In the unified form.
    pub fn difference(&self) -> String {
        let [before, after] =
            [&self.before, &self.after].map(|file| std::str::from_utf8(file.as_ref().map_or(&[], |file| &file.bytes)));
        let (Ok(before), Ok(after)) = (before, after) else {
            return format!("{} {}, which is not UTF-8 text\n", self.verb(), self.path);
        };
        similar::TextDiff::from_lines(before, after)
            .unified_diff()
            .header(&format!("a/{}", self.path), &format!("b/{}", self.path))
            .to_string()
    }
}

pub struct Plan<'a> {
    pub(crate) project: &'a Project,
    pub(crate) backups: &'a Backups,
    adapter: &'static Adapter,
    is_forced: bool,
    old: Manifest,
    pub(crate) new: Manifest,
    pub changes: Vec<Change>,
    /// What is the person's, and was left alone.
    pub conflicts: Vec<String>,
    pub remarks: Vec<String>,
    pub was_installed: bool,
}

/// Of the harnesses that are installed, but for one.
pub(crate) fn others(project: &Project, but: &Adapter) -> Result<Vec<(&'static Adapter, Manifest)>> {
    let read = |adapter| Manifest::read(project, adapter).map(|manifest| Some((adapter, manifest?))).transpose();
    ADAPTERS.iter().filter(|adapter| *adapter != but).filter_map(read).collect()
}

/// The folders that lead to a path, innermost first.
pub(crate) fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(at, _)| &path[..at])
}

impl<'a> Plan<'a> {
    /// With nothing `wanted`, it uninstalls.
    pub fn make(
        project: &'a Project,
        backups: &'a Backups,
        adapter: &'static Adapter,
        wanted: Option<&Wanted>,
        is_forced: bool,
    ) -> Result<Self> {
        let old = Manifest::read(project, adapter)?;
        let (was_installed, old) = (old.is_some(), old.unwrap_or_else(Manifest::new));
        let (new, changes, conflicts, remarks) = (old.clone(), Vec::new(), Vec::new(), Vec::new());
        let mut plan =
            Self { project, backups, adapter, is_forced, old, new, changes, conflicts, remarks, was_installed };
        if wanted.is_none() && !was_installed {
            return Ok(plan);
        }
        plan.instructions(wanted)?;
        plan.importer(wanted.is_some())?;
        plan.files(wanted)?;
        if wanted.is_some() {
            plan.note_folders()?;
        }
        let manifest = wanted.map(|_| serde_json::to_string_pretty(&plan.new)).transpose()?;
        plan.change(
            &adapter.manifest(),
            project.read(&adapter.manifest())?,
            manifest.map(|json| (json + "\n").into_bytes().into()),
        );
        Ok(plan)
    }

    fn change(&mut self, path: &str, before: Option<File>, after: Option<File>) {
        self.changes.extend((before != after).then(|| Change { path: path.into(), before, after }));
    }

    /// An empty folder that was there before any file of ours is not ours to remove.
    fn note_folders(&mut self) -> Result<()> {
        let manifest = self.adapter.manifest();
        let ours: BTreeSet<_> = self
            .old
            .files
            .keys()
            .chain(self.was_installed.then_some(&manifest))
            .flat_map(|path| folders_of(path))
            .collect();
        for folder in self
            .new
            .files
            .keys()
            .chain([&manifest])
            .flat_map(|path| folders_of(path))
            .collect::<BTreeSet<_>>()
            .difference(&ours)
        {
            if self.project.resolve(folder)?.is_dir() {
                self.new.found.insert((*folder).into());
            }
        }
        Ok(())
    }

    /// Takes the block out, and the file too if we made it and nothing else is in it.
    fn unblock(&mut self, path: &str, before: Option<File>, rest: Vec<u8>) {
        let stays = !rest.is_empty() || self.old.found.contains(path);
        let after = before.clone().filter(|_| stays).map(|file| File { bytes: rest, ..file });
        self.change(path, before, after);
    }

    fn block(&mut self, path: &str, before: Option<File>, bytes: Vec<u8>) {
        let after = File { bytes, is_executable: before.as_ref().is_some_and(|file| file.is_executable) };
        self.change(path, before, Some(after));
    }

    fn instructions(&mut self, wanted: Option<&Wanted>) -> Result<()> {
        let (before, others) = (self.project.read(INSTRUCTIONS)?, others(self.project, self.adapter)?);
        let bytes = before.as_ref().map(|file| file.bytes.clone()).unwrap_or_default();
        let shared = Shared::read(INSTRUCTIONS, &bytes)?;
        let present = shared.content();
        if (before.is_some() && present.is_none()) || others.iter().any(|(_, other)| other.found.contains(INSTRUCTIONS))
        {
            self.new.found.insert(INSTRUCTIONS.into());
        }
        let sharing = others.iter().map(|(_, other)| other).find(|other| Some(other.block()) == present);
        if let Some(wanted) = wanted {
            (self.new.guidance, self.new.map) = (wanted.guidance.clone(), wanted.map.clone());
        }
        let content = match wanted {
            // Another harness's map serves as well as ours, so two of them do not take turns.
            Some(wanted) => {
                Some(sharing.filter(|other| other.guidance == wanted.guidance).unwrap_or(&self.new).block())
            }
            None => sharing.or(others.first().map(|(_, other)| other)).map(Manifest::block),
        };
        let is_ours = present.is_none()
            || present == content
            || sharing.is_some()
            || (self.was_installed && present == Some(self.old.block()));
        if !is_ours && !self.is_forced {
            self.conflicts.push(format!("{INSTRUCTIONS}: the text between the markers is not what was installed"));
            (self.new.guidance, self.new.map) = (self.old.guidance.clone(), self.old.map.clone());
            return Ok(());
        }
        let Some(content) = content else {
            self.unblock(INSTRUCTIONS, before, shared.without());
            return Ok(());
        };
        let readers = others.iter().map(|(adapter, _)| *adapter).chain(wanted.map(|_| self.adapter));
        let reader = readers.filter(|adapter| adapter.reads.is_some()).min_by_key(|adapter| adapter.reads);
        let after = shared.with(&content, reader.and_then(|adapter| adapter.reads));
        if let Some((name, reads)) =
            reader.and_then(|adapter| Some((adapter.name, adapter.reads?))).filter(|(_, reads)| after.len() > *reads)
        {
            self.remarks.push(format!("{name} reads only the first {} KiB of {INSTRUCTIONS}, so the block is near its top, and its last {} bytes are not read", reads >> 10, after.len() - reads));
        }
        if let Some(hider) =
            self.adapter.hider.filter(|hider| wanted.is_some() && self.project.root.join(hider).exists())
        {
            self.remarks
                .push(format!("{hider} hides {INSTRUCTIONS} from {}, and the block with it", self.adapter.name));
        }
        self.block(INSTRUCTIONS, before, after);
        Ok(())
    }

    fn importer(&mut self, is_wanted: bool) -> Result<()> {
        let Some(path) = self.adapter.importer else { return Ok(()) };
        if self.project.resolve(path)? == self.project.resolve(INSTRUCTIONS)? {
            return Ok(());
        }
        let before = self.project.read(path)?;
        let bytes = before.as_ref().map(|file| file.bytes.clone()).unwrap_or_default();
        let shared = Shared::read(path, &bytes)?;
        if before.is_some() && shared.content().is_none() {
            self.new.found.insert(path.into());
        }
        if shared.content().is_some_and(|content| content != IMPORT) && !self.is_forced {
            self.conflicts.push(format!("{path}: the text between the markers is not what was installed"));
        } else if is_wanted && !imports(&shared.without()) {
            self.block(path, before, shared.with(IMPORT, None));
        } else if shared.content().is_some() {
            self.unblock(path, before, shared.without());
        }
        Ok(())
    }

    fn files(&mut self, wanted: Option<&Wanted>) -> Result<()> {
        let paths = self.old.files.keys().chain(wanted.into_iter().flat_map(|wanted| wanted.files.keys()));
        let mut paths: Vec<_> = paths.cloned().collect::<BTreeSet<_>>().into_iter().collect();
        // A skill's own file comes first, since nothing is added to a skill that is the person's.
        paths.sort_by_key(|path| !path.ends_with("/SKILL.md"));
        let mut theirs = Vec::<String>::new();
        for path in paths {
            let (before, recorded) = (self.project.read(&path)?, self.old.files.get(&path).cloned());
            let after = wanted
                .and_then(|wanted| wanted.files.get(&path))
                .filter(|_| !theirs.iter().any(|folder| path.starts_with(folder)));
            let present = before.as_ref().map(|file| hash(&file.bytes));
            let is_same = before.as_ref().map(|file| &file.bytes) == after.map(|file| &file.bytes);
            if present.is_some() && present != recorded && !(is_same && recorded.is_some()) {
                if is_same || (recorded.is_none() && after.is_none()) {
                    continue;
                } else if !self.is_forced {
                    self.conflicts.push(format!(
                        "{path}: {}",
                        if recorded.is_some() { "you have edited it" } else { "it is your own" }
                    ));
                    theirs.extend(path.strip_suffix("SKILL.md").filter(|_| recorded.is_none()).map(Into::into));
                    if after.is_none() {
                        self.new.files.remove(&path);
                        self.forget_displaced(&path);
                    }
                    continue;
                } else if after.is_some() && !self.new.displaced.contains_key(&path) {
                    self.new.displaced.extend(present.map(|hash| (path.clone(), hash)));
                }
            }
            let after = match after {
                Some(file) => (self.new.files.insert(path.clone(), hash(&file.bytes)), Some(file.clone())).1,
                None => {
                    self.new.files.remove(&path);
                    let original =
                        self.new.displaced.remove(&path).map(|hash| self.backups.original(&hash)).transpose();
                    original.with_context(|| format!("your own {path} is not in this machine's backups. Take it out of `displaced` in {} to go on without it", self.adapter.manifest()))?
                }
            };
            self.change(&path, before, after);
        }
        Ok(())
    }

    fn forget_displaced(&mut self, path: &str) {
        if let Some(hash) = self.new.displaced.remove(path) {
            self.remarks.push(format!(
                "the {path} that --force once replaced is at {}",
                self.backups.place_of(&hash).display()
            ));
        }
    }
}

pub(crate) fn imports(text: &[u8]) -> bool {
    String::from_utf8_lossy(text)
        .lines()
        .any(|line| ["@AGENTS.md", "@./AGENTS.md"].contains(&line.trim_start_matches('\u{FEFF}').trim()))
}
