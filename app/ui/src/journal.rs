//! A page that closes takes its unfinished IndexedDB writes with it. So a write that nobody waits for, such as a draft
//! or a setting, is first noted in localStorage, which is synchronous, and the next page finishes what it finds there.

use leptos::prelude::window;
use sync::{Batch, ChangeId, Result};
use wasm_bindgen::JsValue;
use web_sys::Storage;

use crate::{commit, database, store::commit_for_other_tabs};

const PREFIX: &str = "unfinished/";

/// Where localStorage is full or forbidden, a write goes ahead without its note.
fn in_notes<T>(work: impl FnOnce(Storage) -> std::result::Result<T, JsValue>) -> Option<T> {
    window()
        .local_storage()
        .and_then(|storage| storage.map(work).transpose())
        .inspect_err(web_sys::console::warn_1)
        .ok()?
}

/// For a write that this tab already shows: only other tabs are told. Never give it a key or a picture.
pub async fn commit_surely(batch: &Batch) -> Result<Vec<Option<ChangeId>>> {
    let (name, note) = (format!("{PREFIX}{}", database().new_id()), serde_json::to_string(batch)?);
    in_notes(|notes| notes.set_item(&name, &note));
    let outcome = commit_for_other_tabs(batch).await;
    in_notes(|notes| notes.remove_item(&name));
    outcome
}

pub(crate) async fn finish_unfinished() -> Result<()> {
    let mut found = Vec::new();
    in_notes(|notes| {
        for name in (0..notes.length()?).filter_map(|index| notes.key(index).transpose()) {
            let name = name?;
            if name.starts_with(PREFIX) {
                // Names sort by time.
                let note = notes.get_item(&name)?.unwrap_or_default();
                found.insert(found.partition_point(|(earlier, _)| *earlier < name), (name, note));
            }
        }
        Ok(())
    });
    let mut all = Batch::default();
    for (_, note) in &found {
        let Batch { edits, local, .. } = serde_json::from_str(note)?;
        all.edits.extend(edits);
        all.local.extend(local);
    }
    if !found.is_empty() {
        commit(&all).await?;
        in_notes(|notes| found.iter().try_for_each(|(name, _)| notes.remove_item(name)));
    }
    Ok(())
}
