//! Undoing a restore. Nothing leaves a log, so this is more edits: what was changed is changed back, and what was new
//! goes to the bin. Restoring the same file again undoes the undoing.

use std::collections::BTreeMap;

use model::{chat::Message, forgetting::Undone, time::Millis};
use sync::{Batch, Change, Collection, Database, Edit, Fields, Result};

#[derive(Debug, Clone, Default)]
pub struct Reversal {
    redo_key: String,
    before: BTreeMap<(String, String), Option<Fields>>,
    undo: Vec<Edit>,
    redo: Vec<Edit>,
}

impl Reversal {
    pub(super) fn new(made_at: Millis) -> Self {
        Self { redo_key: format!("{}/{made_at}", model::forgetting::UNDONE), ..Self::default() }
    }

    /// A message needs no undoing: it is out of sight once its thread is as it was.
    pub(super) async fn before(&mut self, database: &Database, changes: &[Change]) -> Result<()> {
        for change in changes.iter().filter(|change| change.collection != Message::NAME && !change.fields.is_empty()) {
            if let std::collections::btree_map::Entry::Vacant(slot) =
                self.before.entry((change.collection.clone(), change.record.clone()))
            {
                slot.insert(database.get_untyped(&change.collection, &change.record).await?.map(|record| record.value));
            }
        }
        Ok(())
    }

    pub(super) async fn finish(mut self, database: &Database) -> Result<Self> {
        if let Some(redo) = database.local(&self.redo_key).await? {
            let Undone { edits, .. } = serde_json::from_str(&redo)?;
            database.commit(&Batch { edits, ..Batch::default() }.with_local(&self.redo_key, None)).await?;
        }
        for ((collection, id), before) in std::mem::take(&mut self.before) {
            let Some(after) = database.get_untyped(&collection, &id).await? else { continue };
            let before = match before {
                None if after.value.contains_key("order") => {
                    let mut binned = after.value.clone();
                    binned.insert("deleted".into(), serde_json::value::to_raw_value(&true)?);
                    binned
                }
                // It goes to the bin with its whole, as a book's pages do.
                None if after.value.contains_key("part_of") => continue,
                before => before.unwrap_or_default(),
            };
            let (before, after) = (serde_json::to_string(&before)?, serde_json::to_string(&after.value)?);
            if before != after {
                self.undo.push(Edit::difference(&collection, &id, &after, &before)?);
                self.redo.push(Edit::difference(&collection, &id, &before, &after)?);
            }
        }
        Ok(self)
    }

    /// `None` if the restore changed nothing.
    pub fn batch(&self) -> Result<Option<Batch>> {
        let undone = serde_json::to_string(&Undone { key: self.redo_key.clone(), edits: self.redo.clone() })?;
        let batch = Batch { edits: self.undo.clone(), ..Batch::default() }.with_local(&self.redo_key, Some(undone));
        Ok((!self.undo.is_empty()).then_some(batch))
    }
}
