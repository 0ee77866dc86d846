//! Undoing a restore. Nothing leaves a log, so this is more edits: what was changed is changed back, and what was new
//! goes to the bin. Restoring the same file again undoes the undoing.

use std::collections::{BTreeMap, BTreeSet};

use model::{
    chat::Message,
    forgetting::{Reversed, Undone},
    time::Millis,
};
use serde_json::value::RawValue;
use sync::{Batch, Change, Collection, Database, Edit, Fields, Result};

#[derive(Debug, Clone, Default)]
pub struct Reversal {
    redo_key: String,
    before: BTreeMap<(String, String), Option<Fields>>,
    records: Vec<Reversed>,
}

fn value_of<'a>(fields: &'a Fields, name: &str) -> &'a str {
    fields.get(name).map_or("null", |value| value.get())
}

fn edit_of<'a>(record: &Reversed, values: impl Iterator<Item = (&'a String, &'a String)>) -> Result<Edit> {
    let values = values.map(|(name, json)| Ok((name, RawValue::from_string(json.clone())?)));
    let json = serde_json::to_string(&values.collect::<Result<BTreeMap<_, _>>>()?)?;
    Edit::difference(&record.collection, &record.id, "{}", &json)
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

    /// Only of fields that have not been written since.
    async fn redo(&self, database: &Database) -> Result<()> {
        let Some(stored) = database.local(&self.redo_key).await? else { return Ok(()) };
        let mut batch = Batch::default().with_local(&self.redo_key, None);
        for record in serde_json::from_str::<Undone>(&stored)?.records {
            let Some(now) = database.get_untyped(&record.collection, &record.id).await? else { continue };
            let untouched = record.fields.iter().filter(|[name, undone, _]| value_of(&now.value, name) == undone);
            batch.edits.push(edit_of(&record, untouched.map(|[name, _, restored]| (name, restored)))?);
        }
        database.commit(&batch).await.map(drop)
    }

    pub(super) async fn finish(mut self, database: &Database) -> Result<Self> {
        self.redo(database).await?;
        for ((collection, id), before) in std::mem::take(&mut self.before) {
            let Some(after) = database.get_untyped(&collection, &id).await? else { continue };
            let mut fields: Vec<_> = match &before {
                Some(before) => BTreeSet::from_iter(before.keys().chain(after.value.keys()))
                    .into_iter()
                    .map(|name| [name, value_of(before, name), value_of(&after.value, name)].map(String::from))
                    .collect(),
                None if after.value.contains_key("order") => {
                    vec![["deleted", "true", value_of(&after.value, "deleted")].map(String::from)]
                }
                // It has no place in the bin, as with a book's pages or the settings, so it stays.
                None => continue,
            };
            fields.retain(|[_, undone, restored]| undone != restored);
            self.records.extend((!fields.is_empty()).then_some(Reversed { collection, id, fields }));
        }
        Ok(self)
    }

    /// `None` if the restore changed nothing.
    pub fn batch(&self) -> Result<Option<Batch>> {
        let undo = |record: &Reversed| edit_of(record, record.fields.iter().map(|[name, undone, _]| (name, undone)));
        let undone = serde_json::to_string(&Undone { key: self.redo_key.clone(), records: self.records.clone() })?;
        let batch = Batch { edits: self.records.iter().map(undo).collect::<Result<_>>()?, ..Batch::default() };
        Ok((!self.records.is_empty()).then(|| batch.with_local(&self.redo_key, Some(undone))))
    }
}
