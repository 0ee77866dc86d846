use std::any::Any;

use async_trait::async_trait;
use futures::{lock::OwnedMutexGuard, stream::LocalBoxStream};
use llm::{Event, Failure};
use model::{
    contents::{Locale, Moment, Today, facts_of},
    foyer::Place,
    remote::{Route, TurnRequest},
    settings::Settings,
    time::Zone,
    words::Language,
};
use recall::{Library, Scene};
use sync::{Database, Result};

pub type Events = LocalBoxStream<'static, std::result::Result<Event, Failure>>;

/// All that the loop needs of a server.
#[async_trait(?Send)]
pub trait Outside {
    /// Its clock is the loop's.
    fn database(&self) -> &Database;
    /// Takes in what others have written, and hands on what was written here.
    async fn exchange(&self) -> Result<()>;
    /// Until this is dropped, no other server on the same data gets one.
    async fn alone(&self) -> Result<Box<dyn Any>>;
    /// Up to date.
    async fn library(&self) -> Result<OwnedMutexGuard<Library>>;
    fn rooms(&self) -> &[Option<Today>];
    /// The person's.
    async fn zone(&self) -> Result<Box<dyn Zone>>;
    fn models(&self) -> Vec<(Route, Vec<String>)>;
    /// A turn that has no tools. It ends by itself within minutes.
    fn ask(&self, route: Route, request: TurnRequest) -> Events;
    /// `false` if it is day there, or nobody knows.
    async fn is_night_clear(&self, place: &Place) -> bool;
}

/// Where the person is, as last heard.
pub(crate) struct Whereabouts<'a> {
    pub outside: &'a dyn Outside,
    pub settings: Settings,
    zone: Box<dyn Zone>,
    language: Language,
}

impl<'a> Whereabouts<'a> {
    pub async fn of(outside: &'a dyn Outside) -> Result<Self> {
        let settings = outside.database().get_or_default::<Settings>(Settings::ID).await?.value;
        let device = outside.database().get_or_default::<Locale>(Locale::ID).await?.value;
        Ok(Self {
            outside,
            language: settings.language.unwrap_or(device.language),
            settings,
            zone: outside.zone().await?,
        })
    }

    pub fn database(&self) -> &'a Database {
        self.outside.database()
    }

    pub fn moment(&self) -> Moment<'_> {
        Moment { now: self.database().now(), zone: &*self.zone, language: self.language }
    }

    /// Others wait for the library meanwhile, so ask no model in `work`.
    pub async fn in_scene<T>(&self, budget: Option<u32>, work: impl AsyncFnOnce(Scene<'_>) -> Result<T>) -> Result<T> {
        let (database, moment) = (self.database(), self.moment());
        let (facts, library) = (facts_of(self.outside.rooms(), database, moment).await?, self.outside.library().await?);
        work(Scene { database, library: &library, facts: &facts, moment, budget }).await
    }
}
