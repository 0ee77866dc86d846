//! The server's data as records, for the commands that read or add to it. A server may be running meanwhile.

use std::rc::Rc;

use anyhow::Result;
use backends::{Backend, replica_in};
use model::{settings::Settings, time::Iana};
use sync::{Database, Log, exchange};

use crate::home::Home;

pub struct Records {
    pub database: Database,
    /// Where the log really is, if `database` is only a copy of it, and the folder that holds the copy.
    upstream: Option<(Rc<dyn Log>, tempfile::TempDir)>,
}

impl Records {
    pub async fn open(home: &Home) -> Result<Self> {
        let records = match home.backend()? {
            Backend::Sqlite(file) => Self { database: replica_in(&file)?, upstream: None },
            backend => {
                let folder = tempfile::TempDir::with_prefix_in("copy-", &home.folder)?;
                Self {
                    database: replica_in(&folder.path().join("copy.sqlite"))?,
                    upstream: Some((backend.open().await?, folder)),
                }
            }
        };
        records.exchange().await?;
        Ok(records)
    }

    pub async fn exchange(&self) -> Result<()> {
        if let Some((log, _)) = &self.upstream {
            exchange(&self.database, &**log, &mut log.state().await?, &|_| {}).await?;
        }
        Ok(())
    }

    /// The one that the person has chosen, or else this machine's.
    pub async fn zone(&self) -> Result<Iana> {
        let chosen = self.database.get_or_default::<Settings>(Settings::ID).await?.value.time_zone;
        let names = [Some(chosen), std::env::var("TZ").ok(), iana_time_zone::get_timezone().ok()];
        Ok(names.iter().flatten().find_map(|name| Iana::named(name.trim_start_matches(':'))).unwrap_or_default())
    }
}
