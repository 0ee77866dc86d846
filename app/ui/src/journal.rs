//! A page that closes takes its unfinished IndexedDB writes with it. So a write that nobody waits for, such as a draft
//! or a setting, is first noted in localStorage, which is synchronous, and the next page finishes what it finds there.

use leptos::prelude::window;
use sync::{Batch, ChangeId, Result};
use wasm_bindgen::JsValue;
use web_sys::Storage;

use crate::{commit, store::commit_for_other_tabs};

const PREFIX: &str = "unfinished/";

/// Where localStorage is full or forbidden, a write goes ahead without its note.
pub(crate) fn in_notes<T>(work: impl FnOnce(Storage) -> std::result::Result<T, JsValue>) -> Option<T> {
    if crate::is_erased() {
        return None;
    }
    window()
        .local_storage()
        .and_then(|storage| storage.map(work).transpose())
        .inspect_err(web_sys::console::warn_1)
        .ok()?
}

/// For a write that this tab already shows: only other tabs are told. Never give it a key or a picture.
///
/// The note stays if the write fails, until a later write to the same place supersedes it.
pub async fn commit_surely(batch: &Batch) -> Result<Vec<Option<ChangeId>>> {
    let (name, note) = (format!("{PREFIX}{}", batch.target()), serde_json::to_string(batch)?);
    in_notes(|notes| notes.set_item(&name, &note));
    let changes = commit_for_other_tabs(batch).await?;
    forget(&name, &note);
    Ok(changes)
}

/// For a write that is taken back if it fails, and so must not be finished by the next page.
pub(crate) fn withdraw(batch: &Batch) {
    in_notes(|notes| notes.remove_item(&format!("{PREFIX}{}", batch.target())));
}

fn forget(name: &str, note: &str) {
    in_notes(|notes| if notes.get_item(name)?.as_deref() == Some(note) { notes.remove_item(name) } else { Ok(()) });
}

pub(crate) async fn finish_unfinished() -> Result<()> {
    let mut found = Vec::new();
    in_notes(|notes| {
        for index in 0..notes.length()? {
            if let Some(name) = notes.key(index)?.filter(|name| name.starts_with(PREFIX)) {
                found.push((notes.get_item(&name)?.unwrap_or_default(), name));
            }
        }
        Ok(())
    });
    let (mut all, mut outcome) = (Batch::default(), Ok(()));
    for (note, _) in &found {
        match serde_json::from_str(note) {
            Ok(Batch { edits, local, .. }) => {
                all.edits.extend(edits);
                all.local.extend(local);
            }
            Err(error) => outcome = Err(error.into()),
        }
    }
    if !found.is_empty() {
        match commit(&all).await {
            // One was about a record that has since been deleted forever.
            Err(sync::Error::Forgotten) => {
                for edit in std::mem::take(&mut all.edits) {
                    commit(&edit.into())
                        .await
                        .or_else(|error| if error == sync::Error::Forgotten { Ok(Vec::new()) } else { Err(error) })?;
                }
                commit(&all).await?
            }
            outcome => outcome?,
        };
        found.iter().for_each(|(note, name)| forget(name, note));
    }
    outcome
}
