//! Whether what was installed is still there, to the byte.

use anyhow::{Context, Result};

use crate::{
    Project,
    adapters::{Adapter, INSTRUCTIONS},
    block::Shared,
    manifest::{Manifest, hash},
    plan::{imports, others},
};

/// What is wrong, a line each.
pub fn verify(project: &Project, adapter: &Adapter) -> Result<Vec<String>> {
    let manifest = Manifest::read(project, adapter)?
        .with_context(|| format!("nothing is installed there for {}", adapter.name))?;
    let mut faults = Vec::new();
    for (path, recorded) in &manifest.files {
        match project.read(path)? {
            None => faults.push(format!("{path}: it is missing")),
            Some(file) if hash(&file.bytes) != *recorded => {
                faults.push(format!("{path}: it is not what was installed"))
            }
            Some(_) => {}
        }
    }
    let bytes = project.read(INSTRUCTIONS)?.map(|file| file.bytes).unwrap_or_default();
    let shared = Shared::read(INSTRUCTIONS, &bytes)?;
    match shared.content() {
        None => faults.push(format!("{INSTRUCTIONS}: the managed block is missing")),
        Some(block)
            if block != manifest.block()
                && others(project, adapter)?.iter().all(|(_, other)| other.block() != block) =>
        {
            faults.push(format!("{INSTRUCTIONS}: the managed block is not what was installed"));
        }
        Some(block) if shared.with(&block, adapter.reads) != shared.with(&block, None) => {
            faults.push(format!("{INSTRUCTIONS}: the managed block is beyond what {} reads", adapter.name));
        }
        Some(_) => {}
    }
    if let Some(path) = adapter.importer
        && project.resolve(path)? != project.resolve(INSTRUCTIONS)?
        && !project.read(path)?.is_some_and(|file| imports(&file.bytes))
    {
        faults.push(format!("{path}: it does not import {INSTRUCTIONS}"));
    }
    Ok(faults)
}
