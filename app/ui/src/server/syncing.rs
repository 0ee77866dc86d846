//! Keeps this browser and the server alike. No save waits for it. Any tab sends what it wrote, and a tab that is in view
//! also listens for other devices.

use std::{
    cell::{Cell, RefCell},
    pin::pin,
};

use api::ApiError;
use async_trait::async_trait;
use base64::{Engine, prelude::BASE64_STANDARD};
use futures::{
    FutureExt, StreamExt,
    channel::mpsc,
    future::{Either, LocalBoxFuture, pending, select},
};
use leptos::{prelude::*, task::spawn_local};
use model::{
    contents::{Locale, SYNCED_AT, SYNCING, last_sync, unsent},
    forgetting::Arrivals,
};
use sync::{Batch, Error, LOGGED, Log, Result, Run, State, Step, exchange};

use super::{STATUS, Status, is_signed_in, signed_in};
use crate::{
    browser::{listen, lock, now, sleep},
    commit, database,
    forever::sweep,
    pictures::BLOBS,
    store::{announce, track},
};

const PAUSES_AFTER_FAILURES: [i64; 5] = [500, 1000, 2000, 5000, 10_000];
/// The server answers a wait well within this.
const LONGEST_WAIT: i64 = 40_000;
const LONGEST_CALL: i64 = 120_000;
const LONGEST_DOWNLOAD: i64 = 600_000;
/// In bytes a millisecond, for each of the uploads that share a line.
const SLOWEST_UPLOAD: i64 = 25;
/// A long first sync has the screens read again this often, and not at every page.
const ANNOUNCE_EVERY: i64 = 1000;
const NOTE_TIME_EVERY: i64 = 30_000;

struct Server;

async fn ask<T>(patience: i64, call: impl Future<Output = std::result::Result<T, ApiError>>) -> Result<T> {
    match select(pin!(signed_in(call)), pin!(sleep(patience))).await {
        Either::Left((Ok(answer), _)) => Ok(answer),
        Either::Left((Err(ApiError::Store(error)), _)) => Err(error),
        Either::Left((Err(ApiError::Refused(why)), _)) => Err(Error::Storage(why)),
        _ => Err(Error::Unreachable(String::new())),
    }
}

#[async_trait(?Send)]
impl Log for Server {
    async fn state(&self) -> Result<State> {
        ask(LONGEST_WAIT, api::read_state(String::new())).await
    }

    async fn read(&self, replica: &str, after: u64, limit: u32) -> Result<Run> {
        ask(LONGEST_CALL, api::read_run(replica.into(), after, limit)).await
    }

    async fn append(&self, runs: &[Run]) -> Result<()> {
        ask(LONGEST_CALL, api::append_runs(runs.into())).await
    }

    async fn blob(&self, key: &str) -> Result<Option<Vec<u8>>> {
        Ok(Some(ask(LONGEST_DOWNLOAD, async { api::whole(api::read_blob(key.into()).await?).await }).await?)
            .filter(|bytes| !bytes.is_empty()))
    }

    async fn put_blob(&self, bytes: &[u8]) -> Result<()> {
        ask(LONGEST_CALL + bytes.len() as i64 / SLOWEST_UPLOAD, api::put_blob(BASE64_STANDARD.encode(bytes))).await
    }
}

fn show(status: Status) {
    STATUS.with(|shown| shown.set_if_changed(status));
}

/// Runs for as long as the page does.
pub fn keep_in_step() {
    let (nudge, nudges) = mpsc::channel(0);
    let nudge = move || drop(nudge.clone().try_send(()));
    for name in ["visibilitychange", "online"] {
        let nudge = nudge.clone();
        listen(&window(), name, move |_| nudge()).forever();
    }
    let owner = Owner::new_root(None);
    owner.with(|| Effect::new(move || (track(LOGGED), track(SYNCING), is_signed_in(), nudge()).0));
    spawn_local(async move {
        let (_owner, mut syncer) = (
            owner,
            Syncer {
                nudges,
                theirs: None,
                news: None,
                noted_at: 0,
                has_said_where: false,
                arrivals: RefCell::default(),
            },
        );
        let mut pauses = PAUSES_AFTER_FAILURES.into_iter();
        loop {
            match syncer.round().await {
                Ok(()) => pauses = PAUSES_AFTER_FAILURES.into_iter(),
                Err(error) => syncer.recover(error, pauses.next().unwrap_or(PAUSES_AFTER_FAILURES[4])).await,
            }
        }
    });
}

struct Syncer {
    /// Something was written here, or the page's circumstances changed.
    nudges: mpsc::Receiver<()>,
    /// The server's state, unless it must be asked for afresh.
    theirs: Option<State>,
    /// A request that the server holds until its state changes. It outlasts a nudge.
    news: Option<LocalBoxFuture<'static, Result<State>>>,
    noted_at: i64,
    has_said_where: bool,
    /// Since the last exchange that ran to its end.
    arrivals: RefCell<Arrivals>,
}

/// Once a page, or two devices in different zones would answer each other for ever.
async fn say_where() -> Result<()> {
    let here = Locale { zone: crate::device_zone_name(), language: untrack(crate::language) };
    if database().get::<Locale>(Locale::ID).await?.is_none_or(|known| known.value != here) {
        commit(&sync::Edit::put(Locale::ID, &here)?.into()).await?;
    }
    Ok(())
}

impl Syncer {
    /// One exchange, and then the wait for a reason to make another.
    async fn round(&mut self) -> Result<()> {
        while self.nudges.try_recv().is_ok() {}
        if database().local(SYNCING).await?.is_none() {
            (self.theirs, self.news) = (None, None);
            show(Status::Off);
            self.nudges.next().await;
            return Ok(());
        }
        let mut theirs = match self.theirs.take() {
            Some(theirs) => theirs,
            None => Server.state().await?,
        };
        self.exchange(&mut theirs).await?;
        if !std::mem::replace(&mut self.has_said_where, true) {
            say_where().await?;
        }
        theirs.heads.sort_by(|a, b| a.replica.cmp(&b.replica));
        if self.news.is_none() && !document().hidden() {
            self.news = Some(ask(LONGEST_WAIT, api::read_state(theirs.fingerprint())).boxed_local());
        }
        let news = self.news.as_mut().map_or_else(|| Either::Left(pending()), Either::Right);
        self.theirs = match select(news, self.nudges.next()).await {
            Either::Left((state, _)) => (Some(state?), self.news = None).0,
            // A tab that was not listening has missed things.
            Either::Right(_) => self.news.is_some().then_some(theirs),
        };
        Ok(())
    }

    async fn exchange(&mut self, theirs: &mut State) -> Result<()> {
        let (_turn, database) = (lock("sync").await, database());
        let ours = database.state().await?;
        let (sending, total) = (ours.lead_over(theirs), ours.lead_over(theirs) + theirs.lead_over(&ours));
        let (done, announced_at, topics) = (Cell::new(0), Cell::new(0), Cell::new(Vec::<String>::new()));
        let (blobs_moved, progress) = (Cell::new(0), |done| {
            if total > sync::PAGE.into() { Status::Copying { done, total } } else { Status::Waiting(sending) }
        });
        if sending > 0 || total > sync::PAGE.into() {
            show(progress(0));
        }
        let report = |step: Step| {
            let mut heard = topics.take();
            match step {
                Step::Blob { is_received } => {
                    heard.extend(is_received.then(|| BLOBS.into()));
                    show(Status::Pictures(blobs_moved.replace(blobs_moved.get() + 1) + 1));
                }
                Step::Sent(runs) | Step::Received(runs) => {
                    let changes = runs.iter().flat_map(|run| &run.changes).inspect(|_| done.update(|done| done + 1));
                    for change in changes.filter(|_| matches!(step, Step::Received(_))) {
                        self.arrivals.borrow_mut().note(std::slice::from_ref(change));
                        let forgotten = change.forgets.iter().filter_map(|key| key.split('/').next());
                        for topic in forgotten.chain([&*change.collection]) {
                            heard.extend(heard.iter().all(|known| known != topic).then(|| topic.into()));
                        }
                    }
                    if total > sync::PAGE.into() {
                        show(progress(done.get()));
                    }
                }
            }
            if now() - announced_at.get() < ANNOUNCE_EVERY {
                return topics.set(heard);
            }
            announced_at.set(if heard.is_empty() { 0 } else { now() });
            announce(&heard);
        };
        let outcome = exchange(&database, &Server, theirs, &report).await;
        announce(&topics.take());
        if total + blobs_moved.get() > 0 || outcome.is_err() || now() - self.noted_at > NOTE_TIME_EVERY {
            self.noted_at = now();
            let at = if outcome.is_ok() { now() } else { last_sync(&database).await?.map_or(0, |(at, _)| at) };
            commit(&Batch::default().with_local(SYNCED_AT, Some(serde_json::to_string(&(at, &theirs))?))).await?;
        }
        outcome.and(sweep().await)?;
        let rescued = self.arrivals.take().rescue(&database).await?;
        if !rescued.edits.is_empty() {
            commit(&rescued).await?;
        }
        show(Status::Synced);
        Ok(())
    }

    async fn recover(&mut self, error: Error, pause: i64) {
        (self.theirs, self.news) = (None, None);
        let waiting = unsent(&database()).await.unwrap_or(0);
        show(match error {
            _ if !untrack(is_signed_in) => Status::SignedOut,
            Error::Unreachable(_) => Status::Offline(waiting),
            // The server has been restored or replaced since it was last heard, and the next round refills it.
            Error::Gap { .. } => Status::Waiting(waiting),
            other => Status::Failed(other.to_string()),
        });
        select(pin!(sleep(pause)), self.nudges.next()).await;
    }
}
