//! The server's own folder and settings, which every command starts from.

use std::{fs::DirBuilder, os::unix::fs::DirBuilderExt, path::PathBuf};

use anyhow::{Context, Result};
use api::{Nudge, Services};
use backends::{Backend, Keeper};
use bridges::{Bridges, Environment};
use owner::Lock;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

pub const PASSWORD: &str = "KIMI_OWNER_PASSWORD";

#[derive(clap::Args)]
pub struct Whereabouts {
    /// The server's own folder, made if it is missing [default: KIMI_DATA, or kimi-room in the user's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

pub struct Home {
    pub folder: PathBuf,
    pub environment: Environment,
}

impl Whereabouts {
    pub fn open(self) -> Result<Home> {
        self.open_with(Environment::inherited().over(".env".as_ref())?)
    }

    /// For a command that is run in someone's project, whose `.env` may name that project's own database.
    pub fn open_from_project(self) -> Result<Home> {
        self.open_with(Environment::inherited())
    }

    fn open_with(self, environment: Environment) -> Result<Home> {
        let folder = self
            .data
            .or_else(|| environment.get("KIMI_DATA").map(Into::into))
            .or_else(|| Some(dirs::data_dir()?.join("kimi-room")));
        let folder = std::path::absolute(folder.context("this user has no data folder: name one with --data")?)?;
        let made = DirBuilder::new().mode(0o700).recursive(true).create(&folder);
        made.with_context(|| format!("cannot make the data folder {}", folder.display()))?;
        Ok(Home { environment: environment.over(&folder.join(".env"))?, folder })
    }
}

impl Home {
    pub fn lock(&self) -> Lock {
        Lock::at(&self.folder, self.environment.get(PASSWORD).is_some())
    }

    pub fn backend(&self) -> Result<Backend> {
        Ok(Backend::configured(&self.environment, &self.folder)?)
    }

    /// With what the loop is told.
    pub fn services(&self) -> Result<(Services, UnboundedReceiver<Nudge>)> {
        let (nudges, nudged) = unbounded_channel();
        #[cfg(not(feature = "probes"))]
        let network = Box::new(bridges::links::Internet);
        #[cfg(feature = "probes")]
        let network = Box::new(crate::probes::Loopback::configured(&self.environment));
        Ok((
            Services {
                lock: self.lock(),
                keeper: Keeper::new(self.backend()?),
                bridges: Bridges::new(&self.environment, &self.folder)?,
                network,
                nudges,
            },
            nudged,
        ))
    }

    /// The secret is in the fragment, which no browser sends and no proxy logs.
    pub fn link(&self, origin: &str) -> Result<String> {
        Ok(format!("{}/backstage/login#{}", origin.trim_end_matches('/'), self.lock().new_link(backends::now())?))
    }
}
