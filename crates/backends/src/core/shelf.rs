//! Rows and documents in kimi-core's `store` tool, whose ids are global and whose requests stop at 100 KiB.

use base64::{Engine, prelude::BASE64_STANDARD};
use bridges::core::Core;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use sync::{Error, Result, blob_key};

const PART: usize = 64 << 10;
const DOCUMENTS: &str = "documents";

/// The first part of a document. It is written last, so a document is whole or absent.
#[derive(Default, Serialize, Deserialize)]
struct Opening {
    data: String,
    rest: Vec<String>,
    /// The parts of the version before, until they are deleted.
    stale: Vec<String>,
}

pub struct Shelf(pub Core);

impl Shelf {
    async fn call<T: DeserializeOwned>(&self, op: &str, collection: &str, name: &str, entry: Value) -> Result<T> {
        let (collection, mut entry) = (format!("kimi-room-{collection}"), entry);
        let id = format!("{collection}:{name}");
        entry["id"] = json!(id);
        let answer = self.0.store(json!({"op": op, "collection": collection, "id": id, "entry": entry})).await;
        Ok(serde_json::from_str(&answer.map_err(|failure| Error::Storage(format!("kimi-core: {}", failure.detail)))?)?)
    }

    /// It has no paging, so only for a collection of a few small rows.
    pub async fn list<T: DeserializeOwned>(&self, collection: &str) -> Result<Vec<T>> {
        self.call("list", collection, "", Value::Null).await
    }

    pub async fn get<T: DeserializeOwned>(&self, collection: &str, name: &str) -> Result<Option<T>> {
        self.call("get", collection, name, Value::Null).await
    }

    pub async fn put(&self, collection: &str, name: &str, row: impl Serialize) -> Result<()> {
        self.call::<Value>("put", collection, name, json!(row)).await.map(drop)
    }

    pub async fn delete(&self, collection: &str, name: &str) -> Result<()> {
        self.call("delete", collection, name, Value::Null).await
    }

    pub async fn has_document(&self, name: &str) -> Result<bool> {
        Ok(self.get::<Value>(DOCUMENTS, name).await?.is_some())
    }

    pub async fn read_document(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let Some(Opening { mut data, rest, .. }) = self.get(DOCUMENTS, name).await? else { return Ok(None) };
        for part in rest {
            data += &self.get::<Opening>(DOCUMENTS, &part).await?.ok_or(Error::Missing(part))?.data;
        }
        BASE64_STANDARD.decode(data).map(Some).map_err(|error| Error::Unreadable(error.to_string()))
    }

    pub async fn write_document(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let (encoded, version) = (BASE64_STANDARD.encode(bytes), blob_key(bytes));
        let mut parts = encoded.as_bytes().chunks(PART).map(|part| String::from_utf8_lossy(part).into_owned());
        let mut opening = Opening { data: parts.next().unwrap_or_default(), ..Opening::default() };
        for (index, data) in parts.enumerate() {
            let part = format!("{}:{index}", &blob_key(format!("{name}{version}").as_bytes())[..16]);
            self.put(DOCUMENTS, &part, Opening { data, ..Opening::default() }).await?;
            opening.rest.push(part);
        }
        let old = self.get::<Opening>(DOCUMENTS, name).await?.unwrap_or_default();
        opening.stale = old.rest.into_iter().chain(old.stale).filter(|part| !opening.rest.contains(part)).collect();
        self.put(DOCUMENTS, name, &opening).await?;
        self.delete_parts(&opening.stale).await
    }

    /// Finishes a rewrite that was interrupted.
    pub async fn tidy_document(&self, name: &str) -> Result<()> {
        self.delete_parts(&self.get::<Opening>(DOCUMENTS, name).await?.unwrap_or_default().stale).await
    }

    pub async fn delete_document(&self, name: &str) -> Result<()> {
        self.delete_parts(&self.get::<Opening>(DOCUMENTS, name).await?.unwrap_or_default().rest).await?;
        self.delete(DOCUMENTS, name).await
    }

    async fn delete_parts(&self, parts: &[String]) -> Result<()> {
        for part in parts {
            self.delete(DOCUMENTS, part).await?;
        }
        Ok(())
    }
}
