//! A store and a clock for tests.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use async_trait::async_trait;
use futures::lock::{Mutex, OwnedMutexGuard};

use crate::{Access, Database, Result, Row, Span, Store, Surroundings, Table, Transaction};

#[derive(Clone, Default)]
struct Tables {
    /// How many more commits will succeed.
    commits_left: Option<u64>,
    rows: BTreeMap<(Table, String), Row>,
    blobs: BTreeMap<String, Vec<u8>>,
}

#[derive(Default)]
pub struct MemoryStore {
    tables: Rc<RefCell<Tables>>,
    turn: std::sync::Arc<Mutex<()>>,
}

impl MemoryStore {
    /// As a copied browser profile would be.
    #[must_use]
    pub fn copy(&self) -> Self {
        Self {
            tables: Rc::new(Tables { commits_left: None, ..self.tables.borrow().clone() }.into()),
            ..Self::default()
        }
    }

    pub fn crash_after(&self, commits: Option<u64>) {
        self.tables.borrow_mut().commits_left = commits;
    }
}

type Undo = Box<dyn FnOnce(&mut Tables)>;

struct MemoryTransaction {
    tables: Rc<RefCell<Tables>>,
    undo: RefCell<Vec<Undo>>,
    _turn: OwnedMutexGuard<()>,
}

#[async_trait(?Send)]
impl Store for MemoryStore {
    async fn begin(&self, _: Access) -> Result<Box<dyn Transaction>> {
        let turn = self.turn.clone().lock_owned().await;
        Ok(Box::new(MemoryTransaction { tables: self.tables.clone(), undo: RefCell::default(), _turn: turn }))
    }
}

fn assign<K: Ord, V>(map: &mut BTreeMap<K, V>, key: K, value: Option<V>) -> Option<V> {
    match value {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    }
}

impl MemoryTransaction {
    fn set(&self, key: (Table, String), row: Option<Row>) {
        let old = assign(&mut self.tables.borrow_mut().rows, key.clone(), row);
        self.undo.borrow_mut().push(Box::new(|tables| drop(assign(&mut tables.rows, key, old))));
    }
}

#[async_trait(?Send)]
impl Transaction for MemoryTransaction {
    async fn get(&self, table: Table, key: &str) -> Result<Option<String>> {
        Ok(self.tables.borrow().rows.get(&(table, key.into())).map(|row| row.body.clone()))
    }

    async fn scan(&self, table: Table, span: &Span) -> Result<Vec<String>> {
        let units = |key: &str| key.encode_utf16().collect::<Vec<_>>();
        let (tables, range) = (self.tables.borrow(), units(&span.from)..units(&span.to));
        let rows = tables.rows.iter().filter(|((home, _), _)| *home == table).map(|(_, row)| row);
        let keyed = rows.filter_map(|row| Some((units(if span.by_sort { row.sort.as_ref()? } else { &row.key }), row)));
        let mut found: Vec<_> = keyed.filter(|(key, _)| range.contains(key)).collect();
        found.sort_by(|(a, _), (b, _)| if span.reverse { b.cmp(a) } else { a.cmp(b) });
        Ok(found.iter().take(span.limit.unwrap_or(u32::MAX) as usize).map(|(_, row)| row.body.clone()).collect())
    }

    async fn put(&self, table: Table, rows: Vec<Row>) -> Result<()> {
        rows.into_iter().for_each(|row| self.set((table, row.key.clone()), Some(row)));
        Ok(())
    }

    async fn delete(&self, table: Table, key: &str) -> Result<()> {
        self.set((table, key.into()), None);
        Ok(())
    }

    async fn delete_span(&self, table: Table, span: &Span) -> Result<()> {
        let keys: Vec<_> = self
            .tables
            .borrow()
            .rows
            .range((table, span.from.clone())..(table, span.to.clone()))
            .map(|(key, _)| key.clone())
            .collect();
        keys.into_iter().for_each(|key| self.set(key, None));
        Ok(())
    }

    async fn get_blob(&self, key: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.tables.borrow().blobs.get(key).cloned())
    }

    async fn put_blob(&self, key: &str, bytes: Option<&[u8]>) -> Result<()> {
        let (key, old) =
            (key.to_owned(), assign(&mut self.tables.borrow_mut().blobs, key.into(), bytes.map(Into::into)));
        self.undo.borrow_mut().push(Box::new(|tables| drop(assign(&mut tables.blobs, key, old))));
        Ok(())
    }

    async fn commit(self: Box<Self>) -> Result<()> {
        let left = self.tables.borrow().commits_left;
        if left == Some(0) {
            self.abort().await;
            return Err(crate::Error::Storage("it crashed".into()));
        }
        self.tables.borrow_mut().commits_left = left.map(|left| left - 1);
        Ok(())
    }

    async fn abort(self: Box<Self>) {
        self.undo.take().into_iter().rev().for_each(|undo| undo(&mut self.tables.borrow_mut()));
    }
}

/// A clock that gains a millisecond at each reading, and numbers that repeat for a seed.
pub struct Scripted {
    time: Cell<i64>,
    state: Cell<u64>,
}

impl Scripted {
    pub fn new(seed: u64, time: i64) -> Rc<Self> {
        Rc::new(Self { time: time.into(), state: seed.into() })
    }
}

impl Surroundings for Scripted {
    fn now(&self) -> i64 {
        self.time.replace(self.time.get() + 1)
    }

    fn random(&self) -> u64 {
        self.state
            .set(self.state.get().wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407));
        self.state.get()
    }
}

/// An empty device whose clock starts at `time`.
pub fn device(seed: u64, time: i64) -> Database {
    Database::new(Rc::new(MemoryStore::default()), Scripted::new(seed, time))
}
