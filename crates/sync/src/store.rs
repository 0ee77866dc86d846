//! The least that a database must offer. The log and the fold are written once, on top of it.

use async_trait::async_trait;

use crate::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Table {
    Log,
    Records,
    /// What never leaves the device: keys, drafts, a reply in progress.
    Local,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

#[derive(Debug, Clone)]
pub struct Row {
    pub key: String,
    /// A second key, which puts the row in the table's one index.
    pub sort: Option<String>,
    pub body: String,
}

/// The rows from `from` up to but not including `to`. Keys compare by UTF-16 code unit, as in IndexedDB.
#[derive(Debug, Clone)]
pub struct Span {
    pub from: String,
    pub to: String,
    pub by_sort: bool,
    pub reverse: bool,
    pub limit: Option<u32>,
}

impl Span {
    pub fn between(from: String, to: String) -> Self {
        Self { from, to, by_sort: false, reverse: false, limit: None }
    }

    #[must_use]
    pub fn first(self) -> Self {
        Self { limit: Some(1), ..self }
    }

    /// Every key that starts with `folder/`.
    pub fn under(folder: &str) -> Self {
        Self::between(format!("{folder}/"), format!("{folder}0"))
    }
}

#[async_trait(?Send)]
pub trait Store {
    /// A writing transaction excludes every other on the same data, in other tabs too.
    async fn begin(&self, access: Access) -> Result<Box<dyn Transaction>>;
}

/// Await nothing else while one is open, and end a writing one explicitly: IndexedDB commits an idle transaction.
#[async_trait(?Send)]
pub trait Transaction {
    async fn get(&self, table: Table, key: &str) -> Result<Option<String>>;
    async fn scan(&self, table: Table, span: &Span) -> Result<Vec<String>>;
    async fn put(&self, table: Table, rows: Vec<Row>) -> Result<()>;
    async fn delete(&self, table: Table, key: &str) -> Result<()>;
    /// By key.
    async fn delete_span(&self, table: Table, span: &Span) -> Result<()>;
    async fn get_blob(&self, key: &str) -> Result<Option<Vec<u8>>>;
    /// `None` removes it.
    async fn put_blob(&self, key: &str, bytes: Option<&[u8]>) -> Result<()>;
    /// `Ok` only once the writes are durable.
    async fn commit(self: Box<Self>) -> Result<()>;
    async fn abort(self: Box<Self>);
}
