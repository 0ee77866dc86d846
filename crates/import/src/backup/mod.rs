//! A backup is the log itself, with its pictures, in a ZIP. Restoring is therefore a sync with a device of the past: it
//! merges, keeps every time, and changes nothing the second time.

mod restore;
mod undo;

use std::collections::BTreeSet;

use futures::AsyncWrite;
use model::time::Millis;
pub use restore::{Backup, Contents};
use serde::{Deserialize, Serialize};
use sync::{Change, Log, Pages, Result, State};
pub use undo::Reversal;

use crate::archive::{Files, ZipWriter};

const FORMAT: &str = "kimi-room-backup";
const VERSION: u32 = 1;
const MANIFEST: &str = "manifest.json";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Manifest {
    format: String,
    version: u32,
    made_at: Millis,
    pages: u64,
    blobs: Vec<String>,
    /// Each profile's id and its bound key, if they were asked for.
    keys: Vec<(String, String)>,
}

fn page_name(number: u64) -> String {
    format!("log/{number:06}.json")
}

fn blob_name(key: &str) -> String {
    format!("blobs/{key}")
}

/// `progress` is told the share that is done.
pub async fn write(
    log: &dyn Log,
    keys: Vec<(String, String)>,
    now: Millis,
    out: &mut (dyn AsyncWrite + Unpin),
    progress: &dyn Fn(f64),
) -> Result<()> {
    let mut manifest = Manifest { format: FORMAT.into(), version: VERSION, made_at: now, keys, ..Manifest::default() };
    let (state, mut zip, mut named, mut done) = (log.state().await?, ZipWriter::new(out), BTreeSet::new(), 0);
    let mut pages = Pages::new(log, &state, &State::default());
    while let Some(runs) = pages.next().await? {
        zip.add(&page_name(manifest.pages), &serde_json::to_vec(&runs)?).await?;
        named.extend(
            runs.iter().flat_map(|run| &run.changes).inspect(|_| done += 1).flat_map(Change::blobs).map(String::from),
        );
        manifest.pages += 1;
        progress(f64::from(done) / state.lead_over(&State::default()) as f64 / 2.0);
    }
    for (index, key) in named.iter().enumerate() {
        // One that has not reached this log yet cannot be in its backup.
        if let Some(bytes) = log.blob(key).await? {
            zip.add(&blob_name(key), &bytes).await?;
            manifest.blobs.push(key.clone());
        }
        progress(0.5 + index as f64 / named.len() as f64 / 2.0);
    }
    zip.add(MANIFEST, &serde_json::to_vec(&manifest)?).await?;
    zip.finish().await
}
