//! The folder that is installed into. Every path goes through here, and none may lead out of it.

use std::{
    fs,
    io::ErrorKind,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use crate::source::File;

pub struct Project {
    pub root: PathBuf,
}

impl Project {
    pub fn at(folder: &Path) -> Result<Self> {
        let root = folder.canonicalize().with_context(|| format!("cannot open the project {}", folder.display()))?;
        ensure!(root.is_dir(), "{} is not a folder", folder.display());
        Ok(Self { root })
    }

    pub fn has(&self, adapter: &crate::adapters::Adapter) -> Result<bool> {
        Ok(self.read(&adapter.manifest())?.is_some())
    }

    /// Why a harness may not find what is installed here.
    pub fn doubt(&self) -> Option<String> {
        match self.root.ancestors().find(|folder| folder.join(".git").exists()) {
            Some(root) if root == self.root => None,
            Some(root) => {
                Some(format!("{} is not the root of its repository, which is {}", self.root.display(), root.display()))
            }
            None => Some(format!(
                "{} is not the root of a repository, so a harness finds this only when it is started right there",
                self.root.display()
            )),
        }
    }

    /// Where a path really is, with every link followed.
    pub(crate) fn resolve(&self, path: &str) -> Result<PathBuf> {
        let mut real = self.root.clone();
        for part in path.split('/') {
            real.push(part);
            if real.is_symlink() {
                real =
                    real.canonicalize().with_context(|| format!("{path} goes through a symlink that leads nowhere"))?;
                let is_inside = real.starts_with(&self.root) && !real.starts_with(self.root.join(".git"));
                ensure!(is_inside, "{path} goes through a symlink that leaves the project, to {}", real.display());
            }
        }
        Ok(real)
    }

    pub(crate) fn read(&self, path: &str) -> Result<Option<File>> {
        let real = self.resolve(path)?;
        let about = match fs::metadata(&real) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            about => about.with_context(|| format!("cannot read {path}"))?,
        };
        ensure!(about.is_file(), "{path} is in the way, and is not a file");
        let bytes = fs::read(&real).with_context(|| format!("cannot read {path}"))?;
        Ok(Some(File { bytes, is_executable: about.permissions().mode() & 0o100 != 0 }))
    }
}
