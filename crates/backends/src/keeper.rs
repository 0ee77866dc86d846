//! The backend, on a thread of its own: SQLite blocks, and a [`Log`] is not `Send`.

use std::{rc::Rc, time::Duration};

use model::{
    remote::{Finding, Health},
    words::Sentence,
};
use sync::{Log, Result, State};
use tokio::{
    sync::watch,
    time::{Instant, timeout},
};

use crate::{Backend, OwnThread};

/// Under the minute after which proxies give up on a quiet request.
const LONGEST_WAIT: Duration = Duration::from_secs(25);
/// Another process may write too, and a transaction pooler passes on no notifications.
const LOOK_EVERY: Duration = Duration::from_millis(500);

pub struct Keeper {
    pub backend: Backend,
    thread: OwnThread<Rc<dyn Log>>,
    written: watch::Sender<()>,
}

impl Keeper {
    pub fn new(backend: Backend) -> Self {
        let opened = backend.clone();
        let thread = OwnThread::new(move || {
            let backend = opened.clone();
            Box::pin(async move { backend.open().await })
        });
        Self { backend, thread, written: watch::Sender::default() }
    }

    /// `work` runs to its end even if the caller goes away.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(&dyn Log) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.thread.with(async move |log| work(&*log).await).await
    }

    pub async fn write(&self, work: impl AsyncFnOnce(&dyn Log) -> Result<()> + Send + 'static) -> Result<()> {
        let written = self.written.clone();
        self.read(async move |log| work(log).await.inspect(|()| written.send_replace(()))).await
    }

    /// The state, once its fingerprint is no longer `known`, or after a while.
    pub async fn state_after(&self, known: &str) -> Result<State> {
        let (mut written, since) = (self.written.subscribe(), Instant::now());
        loop {
            let state = self.read(async |log| log.state().await).await?;
            if state.fingerprint() != known || since.elapsed() > LONGEST_WAIT {
                return Ok(state);
            }
            drop(timeout(LOOK_EVERY, written.changed()).await);
        }
    }

    pub async fn examine(&self) -> Finding {
        let (health, says) = match self.state_after("").await {
            Ok(state) => (
                Health::Works,
                Sentence::new(
                    "{} holds {} changes.",
                    "{} 里存有 {} 条改动。",
                    &[&self.backend.name(), &state.lead_over(&State::default())],
                ),
            ),
            Err(error) => (
                Health::Broken,
                Sentence::new(
                    "{}. Each device keeps its own changes until this is mended.",
                    "{}。修好之前，每台设备会保留自己的改动。",
                    &[&error],
                ),
            ),
        };
        Finding { part: Sentence::new("Storage", "存储", &[]), health, says }
    }
}
