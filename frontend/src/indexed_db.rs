//! The store, on IndexedDB. `boot.js` asks for strict durability, which rexie has no option for.

use async_trait::async_trait;
use futures::lock::Mutex;
use js_sys::{JsString, Object, Reflect, Uint8Array};
use rexie::{Direction, Index, KeyRange, ObjectStore, Rexie, TransactionMode};
use sync::{Access, Error, Result, Row, Span, Store, Table, Transaction};
use ui::browser::{call, describe, logged, property};
use wasm_bindgen::{JsCast, JsValue};

/// Never change these or the version: rexie deletes any store that it is not told of, and has no migration hook.
const STORES: [&str; 4] = ["log", "records", "local", "blobs"];
const VERSION: u32 = 1;
const SORT: &str = "sort";

thread_local! {
    static BODY: JsValue = "body".into();
    static SORT_KEY: JsValue = SORT.into();
}

pub struct IndexedDb {
    name: String,
    connection: Mutex<Option<Rexie>>,
}

fn failed(error: impl Into<rexie::Error>) -> Error {
    let error = error.into();
    Error::Storage(std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string))
}

fn thrown(error: JsValue) -> Error {
    Error::Storage(describe(&error))
}

impl IndexedDb {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), connection: Mutex::new(None) }
    }

    async fn connect(&self) -> rexie::Result<Rexie> {
        let store = |name: &str| ObjectStore::new(name).add_index(Index::new(SORT, SORT));
        let builder = STORES
            .into_iter()
            .map(store)
            .fold(Rexie::builder(&self.name).version(VERSION), |builder, store| builder.add_object_store(store));
        builder.build().await
    }
}

#[async_trait(?Send)]
impl Store for IndexedDb {
    async fn begin(&self, access: Access) -> Result<Box<dyn Transaction>> {
        if ui::is_erased() {
            return std::future::pending().await;
        }
        let mode = if access == Access::Write { TransactionMode::ReadWrite } else { TransactionMode::ReadOnly };
        let mut connection = self.connection.lock().await;
        // A browser can close the connection under us, as Safari does to a page in the background.
        let transaction = match connection.as_ref().map(|open| open.transaction(&STORES, mode)) {
            Some(Ok(transaction)) => transaction,
            _ => connection.insert(self.connect().await.map_err(failed)?).transaction(&STORES, mode).map_err(failed)?,
        };
        Ok(Box::new(Open(transaction)))
    }
}

struct Open(rexie::Transaction);

impl Open {
    fn table(&self, table: Table) -> Result<rexie::Store> {
        self.0.store(STORES[table as usize]).map_err(failed)
    }

    fn blobs(&self) -> Result<rexie::Store> {
        self.0.store(STORES[3]).map_err(failed)
    }
}

fn range_of(span: &Span) -> Result<KeyRange> {
    KeyRange::bound(&(&span.from).into(), &(&span.to).into(), Some(false), Some(true)).map_err(failed)
}

/// `getAll` took a direction when `getAllRecords` came.
fn gets_backwards() -> bool {
    let prototype = property(&js_sys::global(), "IDBIndex").and_then(|class| property(&class, "prototype"));
    prototype.is_some_and(|prototype| property(&prototype, "getAllRecords").is_some())
}

/// The options of `getAll`, which stand where its range does. rexie has no type for them.
fn backwards(span: &Span) -> Result<KeyRange> {
    let options = Object::new();
    for (name, value) in [("query", range_of(span)?.into()), ("count", span.limit.into()), ("direction", "prev".into())]
    {
        Reflect::set(&options, &name.into(), &value).map_err(thrown)?;
    }
    Ok(options.unchecked_into::<web_sys::IdbKeyRange>().into())
}

fn body_of(row: JsValue) -> Result<String> {
    let body = BODY.with(|name| Reflect::get(&row, name)).map_err(thrown)?;
    // Its request keeps the row until a full collection. Without this, reading a whole history piles it up.
    BODY.with(|name| Reflect::set(&row, name, &JsValue::UNDEFINED)).map_err(thrown)?;
    body.dyn_into::<JsString>().map(Into::into).map_err(|_| Error::Unreadable("a row has no text".into()))
}

/// Frees a buffer at once, where the browser can. Left to its collector, a run of pictures holds some 100 MB.
fn release(buffer: &JsValue) {
    if property(buffer, "transfer").is_some() {
        logged(call(buffer, "transfer", &[0.into()]));
    }
}

fn stored(row: Row) -> Result<(JsValue, Option<JsValue>)> {
    let value = Object::new();
    BODY.with(|name| Reflect::set(&value, name, &row.body.into())).map_err(thrown)?;
    if let Some(sort) = row.sort {
        SORT_KEY.with(|name| Reflect::set(&value, name, &sort.into())).map_err(thrown)?;
    }
    Ok((value.into(), Some(row.key.into())))
}

#[async_trait(?Send)]
impl Transaction for Open {
    async fn get(&self, table: Table, key: &str) -> Result<Option<String>> {
        self.table(table)?.get(key.into()).await.map_err(failed)?.map(body_of).transpose()
    }

    async fn scan(&self, table: Table, span: &Span) -> Result<Vec<String>> {
        let (store, back, is_asked_backwards) =
            (self.table(table)?, Some(Direction::Prev), span.reverse && gets_backwards());
        let (range, limit) = if is_asked_backwards { (backwards(span)?, None) } else { (range_of(span)?, span.limit) };
        let values = |rows: Vec<(JsValue, JsValue)>| rows.into_iter().map(|(_, value)| value).collect();
        // A cursor takes a request to a row, so it is the last resort.
        let needs_cursor = span.reverse && limit.is_some();
        let rows = match (span.by_sort, needs_cursor) {
            (false, false) => store.get_all(Some(range), limit).await,
            (false, true) => store.scan(Some(range), limit, None, back).await.map(values),
            (true, false) => store.index(SORT).map_err(failed)?.get_all(Some(range), limit).await,
            (true, true) => store.index(SORT).map_err(failed)?.scan(Some(range), limit, None, back).await.map(values),
        };
        let mut rows = rows.map_err(failed)?;
        if span.reverse && !is_asked_backwards && !needs_cursor {
            rows.reverse();
        }
        rows.into_iter().map(body_of).collect()
    }

    async fn put(&self, table: Table, rows: Vec<Row>) -> Result<()> {
        let rows = rows.into_iter().map(stored).collect::<Result<Vec<_>>>()?;
        self.table(table)?.put_all(rows.into_iter()).await.map_err(failed)
    }

    async fn delete(&self, table: Table, key: &str) -> Result<()> {
        self.table(table)?.delete(key.into()).await.map_err(failed)
    }

    async fn delete_span(&self, table: Table, span: &Span) -> Result<()> {
        self.table(table)?.delete(range_of(span)?.into()).await.map_err(failed)
    }

    async fn get_blob(&self, key: &str) -> Result<Option<Vec<u8>>> {
        let Some(buffer) = self.blobs()?.get(key.into()).await.map_err(failed)? else { return Ok(None) };
        let bytes = Uint8Array::new(&buffer).to_vec();
        release(&buffer);
        Ok(Some(bytes))
    }

    async fn put_blob(&self, key: &str, bytes: Option<&[u8]>) -> Result<()> {
        let Some(bytes) = bytes else { return self.blobs()?.delete(key.into()).await.map_err(failed) };
        let buffer = Uint8Array::from(bytes).buffer();
        self.blobs()?.put(&buffer, Some(&key.into())).await.map_err(failed)?;
        release(&buffer);
        Ok(())
    }

    async fn commit(self: Box<Self>) -> Result<()> {
        self.0.commit().await.map_err(failed)
    }

    async fn abort(self: Box<Self>) {
        // This fails only where the browser has aborted it already, and the caller is reporting why.
        drop(self.0.abort().await);
    }
}
