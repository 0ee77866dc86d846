//! What a caller asks to have written.

use serde::{Deserialize, Serialize};
use serde_json::value::to_raw_value;
use sha2::{Digest, Sha256};

use crate::{Collection, Fields, Result, Write, fold::null};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Basis {
    /// Replaces whatever the fields hold when it commits.
    Latest,
    Seen(Vec<Write>),
    /// Does nothing if the record exists.
    Absent,
}

/// New values for some fields of one record. Unless told otherwise, they replace every live version.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Edit {
    pub(crate) collection: String,
    pub(crate) record: String,
    pub(crate) fields: Fields,
    pub(crate) basis: Basis,
}

impl Edit {
    /// Every field of `value`.
    pub fn put<T: Collection>(id: &str, value: &T) -> Result<Self> {
        Self::difference(T::NAME, id, "{}", &serde_json::to_string(value)?)
    }

    /// The fields that differ, so that two tabs which change different ones both succeed.
    pub fn between<T: Collection>(id: &str, before: &T, after: &T) -> Result<Self> {
        Self::difference(T::NAME, id, &serde_json::to_string(before)?, &serde_json::to_string(after)?)
    }

    /// One field, whatever it held.
    pub fn field<T: Collection>(id: &str, field: &str, value: &impl Serialize) -> Result<Self> {
        Self::untyped(T::NAME, id, field, value)
    }

    pub fn untyped(collection: &str, id: &str, field: &str, value: &impl Serialize) -> Result<Self> {
        let mut fields = Fields::new();
        fields.insert(field.into(), to_raw_value(value)?);
        Ok(Self { collection: collection.into(), record: id.into(), fields, basis: Basis::Latest })
    }

    /// Between two JSON objects.
    pub fn difference(collection: &str, id: &str, before: &str, after: &str) -> Result<Self> {
        let (before, mut fields): (Fields, Fields) = (serde_json::from_str(before)?, serde_json::from_str(after)?);
        for (field, old) in before {
            match fields.get(&field) {
                Some(new) if new.get() == old.get() => drop(fields.remove(&field)),
                Some(_) => {}
                None => drop(fields.insert(field, null())),
            }
        }
        Ok(Self { collection: collection.into(), record: id.into(), fields, basis: Basis::Latest })
    }

    pub fn key(&self) -> String {
        crate::record_key(&self.collection, &self.record)
    }

    /// Roughly, in bytes.
    pub fn size(&self) -> usize {
        self.fields.values().map(|value| value.get().len()).sum()
    }

    /// Replaces only these writes. One made meanwhile survives as another version.
    #[must_use]
    pub fn replacing(self, seen: Vec<Write>) -> Self {
        Self { basis: Basis::Seen(seen), ..self }
    }

    /// Replaces every live version after all.
    #[must_use]
    pub fn overruling(self) -> Self {
        Self { basis: Basis::Latest, ..self }
    }

    #[must_use]
    pub fn if_absent(self) -> Self {
        Self { basis: Basis::Absent, ..self }
    }
}

pub fn blob_key(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// The topic of any write to the log.
pub const LOGGED: &str = "log";

/// Writes that happen together or not at all.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Batch {
    pub edits: Vec<Edit>,
    /// Values for this device alone; `None` removes one.
    pub local: Vec<(String, Option<String>)>,
    /// `None` removes one. One that a record names goes under its [`blob_key`].
    #[serde(skip)]
    pub blobs: Vec<(String, Option<Vec<u8>>)>,
}

impl Batch {
    #[must_use]
    pub fn with(mut self, edit: Edit) -> Self {
        self.edits.push(edit);
        self
    }

    #[must_use]
    pub fn with_local(mut self, key: impl Into<String>, value: Option<String>) -> Self {
        self.local.push((key.into(), value));
        self
    }

    /// Names what it writes to. A later batch of the same name supersedes it.
    pub fn target(&self) -> String {
        let mut target: String = self.local.iter().map(|(key, _)| &**key).collect();
        for Edit { collection, record, fields, .. } in &self.edits {
            target.extend([collection, record].into_iter().chain(fields.keys()).flat_map(|part| ["/", part]));
        }
        target
    }

    /// What readers should refresh for: the collections, the first segment of each local key, and [`LOGGED`].
    pub fn topics(&self) -> Vec<String> {
        let collections = self.edits.iter().map(|edit| &*edit.collection);
        let folders = self.local.iter().filter_map(|(key, _)| key.split('/').next());
        let mut topics = Vec::new();
        for topic in collections.chain(folders).chain(self.edits.first().map(|_| LOGGED)) {
            if !topics.iter().any(|known| known == topic) {
                topics.push(topic.to_owned());
            }
        }
        topics
    }
}

impl From<Edit> for Batch {
    fn from(edit: Edit) -> Self {
        Self::default().with(edit)
    }
}
