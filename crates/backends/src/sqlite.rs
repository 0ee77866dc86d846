//! The browser's own store, on SQLite. So the server has records as well as the log, and commands can read them.

use std::{fs::OpenOptions, os::unix::fs::OpenOptionsExt, path::Path, rc::Rc, sync::Arc, time::Duration};

use async_trait::async_trait;
use cesu8::to_cesu8;
use futures::lock::{Mutex, OwnedMutexGuard};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, params, types::FromSql};
use sync::{Access, Error, Result, Row, Span, Store, Table, Transaction, UNSWEPT};

/// Each is run once, in order. `user_version` counts those that have been.
const MIGRATIONS: [&str; 1] = [include_str!("sqlite/1.sql")];
const TABLES: [&str; 3] = ["log", "records", "local"];

pub struct Sqlite {
    connection: Rc<Connection>,
    turn: Arc<Mutex<()>>,
}

fn failed(error: rusqlite::Error) -> Error {
    Error::Storage(match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
            format!("the server’s disk is full, or failing (SQLite: {error})")
        }
        _ => format!("SQLite: {error}"),
    })
}

impl Sqlite {
    pub fn open(file: &Path) -> Result<Self> {
        // Made here for its permissions, which its journal files inherit. Opening one that exists would, on closing,
        // release this process's locks on it.
        match OpenOptions::new().write(true).create_new(true).mode(0o600).open(file) {
            Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => {
                return Err(Error::Storage(format!("{}: {error}", file.display())));
            }
            _ => {}
        }
        Self::connect(file)
    }

    pub(crate) fn connect(file: &Path) -> Result<Self> {
        let mut connection = Connection::open(file).map_err(failed)?;
        connection.busy_timeout(Duration::from_secs(20)).map_err(failed)?;
        connection
            .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
            .map_err(failed)?;
        let version = |connection: &Connection| {
            connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)).map_err(failed)
        };
        if version(&connection)? as usize != MIGRATIONS.len() {
            let migrating =
                connection.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate).map_err(failed)?;
            let due = MIGRATIONS.get(version(&migrating)? as usize..).ok_or(Error::Newer)?;
            migrating
                .execute_batch(&format!("{}\nPRAGMA user_version = {}", due.concat(), MIGRATIONS.len()))
                .map_err(failed)?;
            migrating.commit().map_err(failed)?;
        }
        Ok(Self { connection: connection.into(), turn: Arc::default() })
    }
}

#[async_trait(?Send)]
impl Store for Sqlite {
    async fn begin(&self, access: Access) -> Result<Box<dyn Transaction>> {
        let open = Open {
            _turn: self.turn.clone().lock_owned().await,
            connection: self.connection.clone(),
            has_forgotten: false.into(),
        };
        if access == Access::Write {
            open.execute("BEGIN IMMEDIATE", ())?;
        }
        Ok(Box::new(open))
    }
}

struct Open {
    connection: Rc<Connection>,
    has_forgotten: std::cell::Cell<bool>,
    _turn: OwnedMutexGuard<()>,
}

impl Open {
    fn execute(&self, sql: &str, values: impl Params) -> Result<()> {
        self.connection
            .prepare_cached(sql)
            .and_then(|mut statement| statement.execute(values))
            .map(drop)
            .map_err(failed)
    }

    fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<Option<T>> {
        self.connection
            .prepare_cached(sql)
            .and_then(|mut statement| statement.query_row(values, |row| row.get(0)).optional())
            .map_err(failed)
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        if !self.connection.is_autocommit()
            && let Err(error) = self.execute("ROLLBACK", ())
        {
            eprintln!("kimi-room: {error}");
        }
    }
}

/// Keys are stored in CESU-8, whose bytes sort as UTF-16 does.
#[async_trait(?Send)]
impl Transaction for Open {
    async fn get(&self, table: Table, key: &str) -> Result<Option<String>> {
        self.value(&format!("SELECT body FROM {} WHERE key = ?", TABLES[table as usize]), [to_cesu8(key)])
    }

    async fn scan(&self, table: Table, span: &Span) -> Result<Vec<String>> {
        let (column, direction) =
            (if span.by_sort { "sort" } else { "key" }, if span.reverse { "DESC" } else { "ASC" });
        let sql = format!(
            "SELECT body FROM {} WHERE {column} >= ? AND {column} < ? ORDER BY {column} {direction} LIMIT ?",
            TABLES[table as usize]
        );
        let values = params![to_cesu8(&span.from), to_cesu8(&span.to), span.limit.map_or(-1, i64::from)];
        self.connection
            .prepare_cached(&sql)
            .and_then(|mut statement| statement.query_map(values, |row| row.get(0))?.collect())
            .map_err(failed)
    }

    async fn put(&self, table: Table, rows: Vec<Row>) -> Result<()> {
        let sql = format!("INSERT OR REPLACE INTO {} (key, sort, body) VALUES (?, ?, ?)", TABLES[table as usize]);
        self.has_forgotten
            .update(|has| has || (table == Table::Local && rows.iter().any(|row| row.key.starts_with(UNSWEPT))));
        rows.iter().try_for_each(|row| {
            self.execute(&sql, params![to_cesu8(&row.key), row.sort.as_deref().map(to_cesu8), row.body])
        })
    }

    async fn delete(&self, table: Table, key: &str) -> Result<()> {
        self.execute(&format!("DELETE FROM {} WHERE key = ?", TABLES[table as usize]), [to_cesu8(key)])
    }

    async fn delete_span(&self, table: Table, span: &Span) -> Result<()> {
        self.execute(
            &format!("DELETE FROM {} WHERE key >= ? AND key < ?", TABLES[table as usize]),
            [to_cesu8(&span.from), to_cesu8(&span.to)],
        )
    }

    async fn get_blob(&self, key: &str) -> Result<Option<Vec<u8>>> {
        self.value("SELECT bytes FROM blobs WHERE key = ?", [key])
    }

    async fn put_blob(&self, key: &str, bytes: Option<&[u8]>) -> Result<()> {
        match bytes {
            Some(bytes) => self.execute("INSERT OR REPLACE INTO blobs (key, bytes) VALUES (?, ?)", params![key, bytes]),
            None => self.execute("DELETE FROM blobs WHERE key = ?", [key]),
        }
    }

    async fn commit(self: Box<Self>) -> Result<()> {
        self.execute("COMMIT", ())?;
        // The write-ahead log would otherwise keep the old pages.
        if self.has_forgotten.get() {
            self.value::<i64>("PRAGMA wal_checkpoint(TRUNCATE)", ()).map(drop)
        } else {
            Ok(())
        }
    }

    async fn abort(self: Box<Self>) {}
}
