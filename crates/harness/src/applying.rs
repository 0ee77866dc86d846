//! Carrying a plan out: backups first, each file in one step, and everything back as it was if one fails.

use std::{
    collections::BTreeSet,
    fs::{self, DirBuilder, Permissions},
    io::{self, Write},
    os::unix::fs::{DirBuilderExt, PermissionsExt},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use crate::{Change, Plan, manifest::hash, plan::folders_of, source::File};

pub struct Backups {
    /// Outside any project.
    pub folder: PathBuf,
    /// The time, which names this run's copies.
    pub stamp: String,
}

impl Backups {
    pub(crate) fn place_of(&self, hash: &str) -> PathBuf {
        self.folder.join("replaced").join(hash.replace(|c: char| !c.is_ascii_hexdigit(), ""))
    }

    pub(crate) fn original(&self, wanted: &str) -> Result<File> {
        let place = self.place_of(wanted);
        let bytes = fs::read(&place).with_context(|| format!("cannot read {}", place.display()))?;
        ensure!(hash(&bytes) == wanted, "{} has been changed", place.display());
        Ok(File { bytes, is_executable: fs::metadata(&place)?.permissions().mode() & 0o100 != 0 })
    }
}

/// A file that is there keeps its permissions. What replaces something is on the disk before it does.
fn write(path: &Path, file: &File, is_precious: bool) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let usual = Permissions::from_mode(if file.is_executable { 0o777 } else { 0o666 });
    let mut fresh = tempfile::Builder::new().permissions(usual).tempfile_in(folder)?;
    if let Ok(mode) = fs::metadata(path).map(|old| old.permissions().mode() & 0o666) {
        fresh.as_file().set_permissions(Permissions::from_mode(if file.is_executable {
            mode | (mode & 0o444) >> 2
        } else {
            mode
        }))?;
    }
    fresh.write_all(&file.bytes)?;
    is_precious.then(|| fresh.as_file().sync_all()).transpose()?;
    Ok(fresh.persist(path).map(drop)?)
}

impl Plan<'_> {
    /// Returns where the backups went, if anything was there to back up.
    pub fn apply(&self) -> Result<Option<PathBuf>> {
        let saved = self.back_up().context("nothing was changed, as the backup failed")?;
        for (index, change) in self.changes.iter().enumerate() {
            let Err(error) = self.put(change, change.after.as_ref()) else { continue };
            let undone = self.changes[..index].iter().rev().map(|change| self.put(change, change.before.as_ref()));
            let stuck: Vec<_> = undone.filter_map(Result::err).map(|error| format!("{error:#}")).collect();
            self.prune();
            return Err(error.context(match stuck[..] {
                [] => "everything was put back as it was".into(),
                _ => format!(
                    "some files could not be put back ({}), and are in {}",
                    stuck.join("; "),
                    self.backups.folder.display()
                ),
            }));
        }
        self.prune();
        Ok(saved)
    }

    fn put(&self, change: &Change, file: Option<&File>) -> Result<()> {
        let path = self.project.resolve(&change.path)?;
        let done = file.map_or_else(|| fs::remove_file(&path), |file| write(&path, file, self.is_persons(change)));
        done.with_context(|| format!("cannot write {}", change.path))
    }

    /// Our own files can be made again, so only these are worth waiting on the disk for.
    fn is_persons(&self, change: &Change) -> bool {
        change.before.is_some() && (!change.path.contains('/') || self.new.displaced.contains_key(&change.path))
    }

    fn back_up(&self) -> Result<Option<PathBuf>> {
        if self.changes.iter().all(|change| change.before.is_none()) {
            return Ok(None);
        }
        let folder = &self.backups.folder;
        let real = folder.ancestors().find_map(|known| known.canonicalize().ok()).unwrap_or_default();
        ensure!(!real.starts_with(&self.project.root), "{} is inside the project", folder.display());
        DirBuilder::new()
            .mode(0o700)
            .recursive(true)
            .create(folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
        let name = format!("{}-{}-", self.backups.stamp, self.project.root.file_name().unwrap_or_default().display());
        let run = tempfile::Builder::new().prefix(&name).rand_bytes(4).tempdir_in(folder)?.keep();
        for (change, before) in self.changes.iter().filter_map(|change| Some((change, change.before.as_ref()?))) {
            write(&run.join(&change.path), before, self.is_persons(change))?;
            if let Some(displaced) =
                self.new.displaced.get(&change.path).filter(|displaced| **displaced == hash(&before.bytes))
            {
                write(&self.backups.place_of(displaced), before, true)?;
            }
        }
        Ok(Some(run))
    }

    /// Removes the folders that we made, where they are now empty.
    fn prune(&self) {
        let folders: BTreeSet<_> = self.changes.iter().flat_map(|change| folders_of(&change.path)).collect();
        for folder in folders.into_iter().rev().filter(|folder| !self.new.found.contains(*folder)) {
            // One that still holds anything stays.
            drop(self.project.resolve(folder).map(fs::remove_dir));
        }
    }
}
