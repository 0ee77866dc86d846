//! What was installed for one harness. It holds no machine's path, so it can be committed with the files.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Project, adapters::Adapter};

const VERSION: u32 = 1;

pub fn hash(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub version: u32,
    /// The SHA-256 of each file, by its path.
    pub files: BTreeMap<String, String>,
    /// The SHA-256 of each file of the person's that `--force` replaced. The backups have it under that.
    pub displaced: BTreeMap<String, String>,
    /// What was there before us, and stays even when it is empty.
    pub found: BTreeSet<String>,
    /// The block, which goes back in when another harness that shares it is uninstalled.
    pub guidance: String,
    pub map: String,
}

impl Manifest {
    pub fn new() -> Self {
        Self { version: VERSION, ..Self::default() }
    }

    pub fn read(project: &Project, adapter: &Adapter) -> Result<Option<Self>> {
        let path = adapter.manifest();
        let Some(file) = project.read(&path)? else { return Ok(None) };
        let manifest: Self = serde_json::from_slice(&file.bytes).with_context(|| format!("{path} is damaged"))?;
        ensure!(manifest.version == VERSION, "{path} is from another version of kimi-room");
        let stray = manifest.files.keys().chain(manifest.displaced.keys()).find(|file| !adapter.may_own(file));
        ensure!(stray.is_none(), "{path} names {}, which is no place of ours", stray.map_or("", String::as_str));
        Ok(Some(manifest))
    }

    pub fn block(&self) -> String {
        self.guidance.clone() + &self.map
    }
}
