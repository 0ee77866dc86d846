//! The original kimi-room: its full backup, its calendar and single-chat files, and a dump of its stores.

mod chats;
mod days;
mod house;
mod rooms;

use model::{picture::Picture, time::Millis};
use serde_json::{Map, Value};

use crate::{
    Mover, digest,
    json::{self, Loose, bytes_in},
    stop::{Result, say},
};

const STORES: [&str; 12] = [
    "keepsake",
    "piece",
    "book",
    "concept",
    "memo",
    "calendar",
    "memory",
    "chat",
    "track",
    "activeState",
    "sleep",
    "blob",
];
/// It read typed times as Japan's, wherever the person was.
const ITS_OFFSET: Millis = 9 * model::time::HOUR;

struct Backup<'a> {
    stores: &'a Value,
    /// What it kept in localStorage. Structured values are parsed.
    kept: Value,
    pictures: std::collections::HashMap<&'a str, &'a Value>,
}

impl<'a> Backup<'a> {
    /// Without its built-in samples.
    fn records(&self, store: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.stores[store]
            .items()
            .iter()
            .filter(|record| record.is_object() && !record["id"].text().starts_with("demo-"))
    }

    /// `given` is a `data:` address or the id of a blob.
    async fn picture(
        &self,
        mover: &mut Mover<'_>,
        given: &str,
        what: model::words::Sentence,
    ) -> Result<Option<Picture>> {
        let data = if given.starts_with("data:") {
            given
        } else {
            self.pictures.get(given).map_or("", |blob| blob["base64"].text())
        };
        match bytes_in(data) {
            Some(bytes) => return mover.picture(&what.english, bytes).await,
            None if given.is_empty() => {}
            None if given.contains('/') => mover.skip(
                what,
                say!("It is only an address, and nothing is fetched.", "它只是一个地址，导入时不会联网获取。"),
            ),
            None => mover.skip(
                what,
                say!("The original’s export had already lost this picture.", "原版导出时就已经丢掉了这张图片。"),
            ),
        }
        Ok(None)
    }
}

fn id_of(store: &str, record: &Value) -> String {
    digest(&[store, &record["id"].as_str().map_or_else(|| record.to_string(), Into::into)])
}

fn made_at(mover: &Mover, record: &Value) -> Millis {
    record.any(&["createdAt", "addedAt", "startedAt"]).time(&|_| 0).unwrap_or(mover.setting.moment.now)
}

/// `false` for JSON of something else.
pub(crate) async fn take(mover: &mut Mover<'_>, file: &Value) -> Result<bool> {
    let is_chat = file["messages"].as_array().is_some_and(|messages| {
        messages.iter().all(|message| message.get("role").is_some() && !message["content"].is_array())
    });
    let (single, is_dump) = (
        serde_json::json!({"chat": if is_chat { vec![file] } else { Vec::new() }}),
        STORES.iter().any(|store| file[store].is_array()),
    );
    let stores = if is_chat {
        &single
    } else if is_dump {
        file
    } else {
        &file["idb"]
    };
    let kept = if file["keys"].is_array() { &file["data"] } else { &file["localStorage"] };
    if !stores.is_object() && !kept.is_object() {
        return Ok(false);
    }
    let parsed = |(key, value): (&String, &Value)| {
        let is_text = ["kimi-system-prompt", "kimi-scenario"].contains(&&**key) || key.ends_with("-name");
        (
            key.clone(),
            json::parse(value.text())
                .ok()
                .filter(|inner| !is_text && (inner.is_object() || inner.is_array()))
                .unwrap_or_else(|| value.clone()),
        )
    };
    let kept = Value::Object(kept.as_object().into_iter().flatten().map(parsed).collect::<Map<_, _>>());
    let backup = Backup {
        stores,
        kept,
        pictures: stores["blob"].items().iter().map(|blob| (blob["id"].text(), blob)).collect(),
    };
    mover.remark(say!("An export of the original kimi-room.", "原版 kimi-room 的导出。"));
    chats::take(mover, &backup).await?;
    rooms::take(mover, &backup).await?;
    days::take(mover, &backup).await?;
    house::take(mover, &backup).await.map(|()| true)
}
