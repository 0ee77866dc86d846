//! The server's data as records, for whatever reads or adds to it. A server may be running meanwhile.

use std::rc::Rc;

use async_trait::async_trait;
use backends::{Backend, replica_in, scratch_replica};
use futures::lock::Mutex;
use model::{contents::Locale, settings::Settings, time::Iana};
use sync::{Database, Log, Result, Run, State, exchange};

pub struct Records {
    pub database: Database,
    /// Where the log really is, if `database` is only a copy of it.
    upstream: Option<Mutex<Rc<dyn Log>>>,
}

/// A log that hands over no picture.
struct Words(Rc<dyn Log>);

#[async_trait(?Send)]
impl Log for Words {
    async fn state(&self) -> Result<State> {
        self.0.state().await
    }

    async fn read(&self, replica: &str, after: u64, limit: u32) -> Result<Run> {
        self.0.read(replica, after, limit).await
    }

    async fn append(&self, runs: &[Run]) -> Result<()> {
        self.0.append(runs).await
    }

    async fn blob(&self, _: &str) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    async fn put_blob(&self, bytes: &[u8]) -> Result<()> {
        self.0.put_blob(bytes).await
    }
}

impl Records {
    pub async fn open(backend: &Backend) -> Result<Self> {
        Self::through(backend, |log| log).await
    }

    /// A copy is made without the pictures.
    pub async fn of_words(backend: &Backend) -> Result<Self> {
        Self::through(backend, |log| Rc::new(Words(log))).await
    }

    async fn through(backend: &Backend, wrap: fn(Rc<dyn Log>) -> Rc<dyn Log>) -> Result<Self> {
        let records = match backend {
            Backend::Sqlite(file) => Self { database: replica_in(file)?, upstream: None },
            _ => Self { database: scratch_replica()?, upstream: Some(Mutex::new(wrap(backend.open().await?))) },
        };
        records.exchange().await?;
        Ok(records)
    }

    pub async fn exchange(&self) -> Result<()> {
        let Some(upstream) = &self.upstream else { return Ok(()) };
        let log = upstream.lock().await;
        exchange(&self.database, &**log, &mut log.state().await?, &|_| {}).await
    }

    /// The one that the person has chosen, or their device's, or else this machine's.
    pub async fn zone(&self) -> Result<Iana> {
        let chosen = self.database.get_or_default::<Settings>(Settings::ID).await?.value.time_zone;
        let device = self.database.get_or_default::<Locale>(Locale::ID).await?.value.zone;
        let machine = || std::env::var("TZ").ok().into_iter().chain(iana_time_zone::get_timezone());
        let mut names = [chosen, device].into_iter().chain(std::iter::once_with(machine).flatten());
        Ok(names.find_map(|name| Iana::named(name.trim_start_matches(':'))).unwrap_or_default())
    }
}
