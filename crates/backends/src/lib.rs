//! Where a server keeps the log. Each is a [`sync::Log`], and one conformance suite checks them all.

mod core;
mod keeper;
mod own_thread;
mod postgres;
mod sqlite;

use std::{
    fs::File,
    path::{Path, PathBuf},
    rc::Rc,
};

use bridges::{BadSetting, Environment, core::Core};
pub use keeper::Keeper;
pub use own_thread::OwnThread;
pub use postgres::original_stores;
use sync::{Database, Error, Log, Result, Surroundings};

pub fn now() -> i64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as i64)
}

/// Until this is dropped, nothing else on this machine gets the same file's lock.
pub async fn lock(file: PathBuf) -> Result<File> {
    let locked = tokio::task::spawn_blocking(|| File::create(file).and_then(|file| file.lock().map(|()| file))).await;
    locked.map_err(std::io::Error::other).flatten().map_err(|error| Error::Storage(error.to_string()))
}

struct Machine;

impl Surroundings for Machine {
    fn now(&self) -> i64 {
        now()
    }

    fn random(&self) -> u64 {
        getrandom::u64().expect("the system has randomness")
    }
}

/// A whole replica in one SQLite file, which other processes may have open too.
pub fn replica_in(file: &Path) -> Result<Database> {
    Ok(Database::new(Rc::new(sqlite::Sqlite::open(file)?), Rc::new(Machine)))
}

/// A replica in a temporary file that has no name, and so leaves nothing behind.
pub fn scratch_replica() -> Result<Database> {
    Ok(Database::new(Rc::new(sqlite::Sqlite::connect(Path::new(""))?), Rc::new(Machine)))
}

pub use sqlite::Sqlite;

#[derive(Clone)]
pub enum Backend {
    Sqlite(PathBuf),
    Postgres(Box<postgres::Address>),
    Core { core: Core, lock_file: PathBuf },
}

impl Backend {
    /// `folder` is the server's own.
    pub fn configured(environment: &Environment, folder: &Path) -> std::result::Result<Self, BadSetting> {
        if environment.get("KIMI_ADAPTER").is_some_and(|adapter| adapter.eq_ignore_ascii_case("core")) {
            let core = Core::at(environment, "KIMI_ADAPTER=core")?;
            return Ok(Self::Core { core, lock_file: folder.join("core.lock") });
        }
        match environment.get("DATABASE_URL") {
            Some(url) => postgres::Address::parse(url)
                .map(|address| Self::Postgres(address.into()))
                .map_err(|why| BadSetting(format!("DATABASE_URL: {why}"))),
            None => Ok(Self::Sqlite(folder.join("kimi-room.sqlite"))),
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Sqlite(_) => "SQLite",
            Self::Postgres(_) => "PostgreSQL",
            Self::Core { .. } => "kimi-core",
        }
    }

    /// Until this is dropped, no other server on the same database gets one. Only PostgreSQL is shared.
    pub async fn alone(&self) -> Result<Box<dyn std::any::Any>> {
        match self {
            Self::Postgres(address) => postgres::Postgres::alone(address).await,
            _ => Ok(Box::new(())),
        }
    }

    pub async fn open(&self) -> Result<Rc<dyn Log>> {
        Ok(match self {
            Self::Sqlite(file) => Rc::new(replica_in(file)?),
            Self::Postgres(address) => Rc::new(postgres::Postgres::open(address).await?),
            Self::Core { core, lock_file } => Rc::new(core::CoreLog::new(core.clone(), lock_file.clone())),
        })
    }
}
