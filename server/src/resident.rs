//! The companion on the server: what the loop and MCP share, on a thread of its own.

use std::{
    any::Any,
    cell::Cell,
    path::PathBuf,
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};

use async_trait::async_trait;
use backends::{Backend, OwnThread};
use bridges::Bridges;
use futures::lock::{Mutex, OwnedMutexGuard};
use model::{
    contents::Today,
    foyer::Place,
    remote::{Route, TurnRequest},
    time::Zone,
};
use recall::Library;
use sync::{Database, Result};
use vigil::{Events, Outside};

use crate::{home::Home, records::Records};

/// The index is let go of after this long unused, since an idle server should be small.
const STAYS_WARM: Duration = Duration::from_secs(120);
const LONGEST_CALL: Duration = Duration::from_secs(5 * 60);

pub struct Dwelling {
    records: Records,
    backend: Backend,
    lock_file: PathBuf,
    bridges: Arc<Bridges>,
    library: Arc<Mutex<Library>>,
    used: Cell<Instant>,
}

#[derive(Clone)]
pub struct Resident(pub Arc<OwnThread<Rc<Dwelling>>>);

impl Resident {
    pub fn of(home: &Home) -> anyhow::Result<Self> {
        let (backend, lock_file) = (home.backend()?, home.folder.join("loop.lock"));
        let bridges = Arc::new(Bridges::without_tools(&home.environment, &home.folder.join("loop"))?);
        Ok(Self(Arc::new(OwnThread::new(move || {
            let (backend, lock_file, bridges) = (backend.clone(), lock_file.clone(), bridges.clone());
            Box::pin(async move {
                let (records, library) =
                    (Records::of_words(&backend).await?, Arc::new(Mutex::new(Library::new(&app::sources()))));
                Ok(Rc::new(Dwelling { records, backend, lock_file, bridges, library, used: Instant::now().into() }))
            })
        }))))
    }

    /// Lets go of the index if it has not been used lately, and of everything else too unless it `is_needed`.
    pub fn rest(&self, is_needed: bool) {
        self.0.close_if(move |dwelling| {
            let unused = dwelling.library.try_lock().filter(|_| dwelling.used.get().elapsed() > STAYS_WARM);
            unused.map(|mut library| *library = Library::new(&app::sources())).is_some() && !is_needed
        });
    }
}

#[async_trait(?Send)]
impl Outside for Dwelling {
    fn database(&self) -> &Database {
        &self.records.database
    }

    async fn exchange(&self) -> Result<()> {
        self.records.exchange().await
    }

    async fn alone(&self) -> Result<Box<dyn Any>> {
        let on_this_machine = backends::lock(self.lock_file.clone()).await?;
        Ok(Box::new((on_this_machine, self.backend.alone().await?)))
    }

    async fn library(&self) -> Result<OwnedMutexGuard<Library>> {
        let mut library = self.library.clone().lock_owned().await;
        library.catch_up(self.database()).await?;
        self.used.set(Instant::now());
        Ok(library)
    }

    fn rooms(&self) -> &[Option<Today>] {
        &app::TODAY
    }

    async fn zone(&self) -> Result<Box<dyn Zone>> {
        Ok(Box::new(self.records.zone().await?))
    }

    fn models(&self) -> Vec<(Route, Vec<String>)> {
        self.bridges.offers().models
    }

    fn ask(&self, route: Route, request: TurnRequest) -> Events {
        Box::pin(self.bridges.events(route, request, LONGEST_CALL))
    }

    async fn is_night_clear(&self, place: &Place) -> bool {
        let weather = bridges::weather(place)
            .await
            .inspect_err(|failure| eprintln!("kimi-room: the weather: {}", failure.detail));
        weather.is_ok_and(|weather| weather.is_clear_night())
    }
}
