//! A turn that our server runs. The connection may come and go; the job is followed from wherever it had got to.

use std::pin::pin;

use api::{ApiError, Frames};
use futures::{
    StreamExt,
    channel::oneshot,
    future::{Either, select},
    stream::{self, LocalBoxStream},
};
use leptos::task::spawn_local;
use llm::{Cause, Event, Failure};
use model::remote::{Frame, Route, TurnRequest};
use web_sys::AbortSignal;

use super::Events;
use crate::{
    browser::{listen, sleep},
    server::signed_in,
};

/// The server's heartbeat comes well within this. A phone that wakes can hold a connection that is dead.
const LONGEST_SILENCE: i64 = 40_000;
const PAUSE_BEFORE_RECONNECTING: i64 = 700;

struct Following {
    job: String,
    /// Until it has been sent.
    start: Option<(Route, TurnRequest)>,
    /// The server has the job, or had it, so it is worth waiting for.
    is_known: bool,
    body: Option<LocalBoxStream<'static, Result<Vec<u8>, ApiError>>>,
    /// What has arrived and not been read.
    bytes: Vec<u8>,
    frames: usize,
    stop: Option<AbortSignal>,
}

pub(super) fn send(route: Route, request: TurnRequest, stop: Option<AbortSignal>) -> Events {
    events(request.job.clone(), Some((route, request)), stop)
}

/// From its first event, for a job that an earlier page began.
pub fn follow_job(job: String, stop: Option<AbortSignal>) -> Events {
    events(job, None, stop)
}

/// Stops it, or lets the server forget it. If the server is away, the job ends by its own limits.
pub fn dismiss_job(job: String) {
    spawn_local(async { drop(signed_in(api::dismiss_job(job)).await) });
}

fn events(job: String, start: Option<(Route, TurnRequest)>, stop: Option<AbortSignal>) -> Events {
    let following = Following { job, is_known: start.is_none(), start, body: None, bytes: Vec::new(), frames: 0, stop };
    let events = stream::unfold(Some(following), async |following| {
        let mut following = following?;
        match following.next().await {
            Ok(Frame::Event(Event::Done(ending))) => Some((Ok(Event::Done(ending)), None)),
            Ok(Frame::Event(event)) => Some((Ok(event), Some(following))),
            Ok(Frame::Failed(failure)) | Err(failure) => Some((Err(failure), None)),
            Ok(Frame::Stopped) => {
                dismiss_job(following.job);
                None
            }
        }
    });
    events.boxed_local()
}

async fn start(route: Route, request: TurnRequest) -> Result<Frames, ApiError> {
    match route {
        Route::Claude => api::ask_claude(request).await,
        Route::Codex => api::ask_codex(request).await,
        Route::Kimi => api::ask_kimi(request).await,
        Route::Gateway => api::ask_gateway(request).await,
    }
}

impl Following {
    async fn next(&mut self) -> Result<Frame, Failure> {
        loop {
            if self.stop.as_ref().is_some_and(AbortSignal::aborted) {
                return Ok(Frame::Stopped);
            } else if let Some(end) = self.bytes.iter().position(|byte| *byte == b'\n') {
                let line: Vec<_> = self.bytes.drain(..=end).collect();
                if end > 0 {
                    self.frames += 1;
                    return serde_json::from_slice(&line)
                        .map_err(|error| Failure::new(Cause::BridgeTrouble, error.to_string()));
                }
            } else if let Some(body) = &mut self.body {
                match patiently(body.next(), self.stop.as_ref()).await {
                    Some(Some(Ok(more))) => self.bytes.extend(more),
                    _ => (self.body, self.bytes) = (None, Vec::new()),
                }
            } else {
                self.connect().await?;
            }
        }
    }

    async fn connect(&mut self) -> Result<(), Failure> {
        let is_first = self.start.is_some();
        let opened = match self.start.take() {
            // Not cut short by Stop, which could otherwise reach the server before the job that it stops.
            Some((route, request)) => patiently(signed_in(start(route, request)), None).await,
            None => patiently(signed_in(api::follow_job(self.job.clone(), self.frames)), self.stop.as_ref()).await,
        };
        match opened.unwrap_or_else(|| Err(ApiError::Away(String::new()))) {
            Ok(frames) => {
                (self.body, self.is_known) =
                    (Some(frames.into_inner().map(|chunk| chunk.map(Vec::from)).boxed_local()), true)
            }
            // A start whose answer was lost may have arrived, so it is asked after once.
            Err(ApiError::Away(_)) if self.is_known || is_first => sleep(PAUSE_BEFORE_RECONNECTING).await,
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}

/// `None` after a long silence, or once `stop` is raised.
async fn patiently<T>(work: impl Future<Output = T>, stop: Option<&AbortSignal>) -> Option<T> {
    let (raise, raised) = oneshot::channel::<()>();
    let raise = std::rc::Rc::new(std::cell::Cell::new(Some(raise)));
    let _listener = stop.map(|stop| {
        let raise = raise.clone();
        listen(stop, "abort", move |_| drop(raise.take()))
    });
    match select(pin!(work), select(raised, pin!(sleep(LONGEST_SILENCE)))).await {
        Either::Left((done, _)) => Some(done),
        Either::Right(_) => None,
    }
}
