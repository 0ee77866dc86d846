//! A turn runs apart from the request that began it, so a page that sleeps or reloads can come back for the whole reply.
//! Jobs are held in memory only.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use futures::{Stream, stream};
use llm::{Cause, Ending, Event, Failure};
use model::remote::Frame;
use tokio::{sync::watch, time::timeout};
use tokio_util::sync::CancellationToken;

pub const MOST_RUNNING: usize = 4;
/// Running ones included. The oldest finished job makes way.
const MOST_KEPT: usize = 32;
pub const LARGEST_OUTPUT: usize = 4 << 20;
const LONGEST_RUN: Duration = Duration::from_secs(30 * 60);
pub(crate) const LONGEST_SILENCE: Duration = Duration::from_secs(5 * 60);
/// Long enough for a phone to wake in the morning.
const KEPT_FOR: Duration = Duration::from_secs(24 * 3600);
/// A blank line this often keeps proxies from closing a quiet stream.
const HEARTBEAT: Duration = Duration::from_secs(15);
const LONGEST_ID: usize = 200;

#[derive(Default)]
struct Output {
    /// One frame a line.
    bytes: Vec<u8>,
    is_over: bool,
}

#[derive(Default)]
pub struct Job {
    id: String,
    output: watch::Sender<Output>,
    dismissed: CancellationToken,
}

impl Job {
    pub fn send(&self, event: Event) -> Result<(), Failure> {
        self.write(&Frame::Event(event), false);
        match self.output.borrow().bytes.len() {
            ..=LARGEST_OUTPUT => Ok(()),
            _ => Err(Failure::new(Cause::OutOfRoom, format!("a reply may take {} MB", LARGEST_OUTPUT >> 20))),
        }
    }

    pub fn send_all(&self, events: impl IntoIterator<Item = Event>) -> Result<(), Failure> {
        events.into_iter().try_for_each(|event| self.send(event))
    }

    fn write(&self, frame: &Frame, is_last: bool) {
        self.output.send_modify(|output| {
            serde_json::to_writer(&mut output.bytes, frame).expect("a frame is plain data");
            output.bytes.push(b'\n');
            output.is_over = is_last;
        });
    }

    fn is_over(&self) -> bool {
        self.output.borrow().is_over
    }

    /// The output after its first `frames` frames, as it comes.
    pub fn follow(&self, frames: usize) -> impl Stream<Item = Vec<u8>> + use<> {
        let lines =
            self.output.borrow().bytes.split_inclusive(|byte| *byte == b'\n').take(frames).map(<[u8]>::len).sum();
        stream::unfold((self.output.subscribe(), lines), async |(mut receiver, sent): (_, usize)| {
            let news = receiver.wait_for(|output| output.bytes.len() > sent || output.is_over);
            let more = timeout(HEARTBEAT, async { news.await.map(|output| output.bytes[sent..].to_vec()) }).await;
            match more {
                Err(_quiet) => Some((vec![b'\n'], (receiver, sent))),
                Ok(more) => more
                    .ok()
                    .filter(|more| !more.is_empty())
                    .map(|more| (more.len(), more))
                    .map(|(length, more)| (more, (receiver, sent + length))),
            }
        })
    }
}

#[derive(Clone, Default)]
pub struct Jobs(Arc<Mutex<Vec<Arc<Job>>>>);

impl Jobs {
    fn all(&self) -> MutexGuard<'_, Vec<Arc<Job>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn find(&self, id: &str) -> Option<Arc<Job>> {
        self.all().iter().find(|job| job.id == id).cloned()
    }

    /// Stops it if it is running, and forgets it.
    pub fn dismiss(&self, id: &str) {
        self.find(id).iter().for_each(|job| job.dismissed.cancel());
    }

    /// `work` is dropped when the job is stopped, and must leave nothing running then.
    pub fn start<F>(&self, id: &str, work: impl FnOnce(Arc<Job>) -> F) -> Result<Arc<Job>, Failure>
    where
        F: Future<Output = Result<Ending, Failure>> + Send + 'static,
    {
        let mut all = self.all();
        if let Some(job) = all.iter().find(|job| job.id == id) {
            return Ok(job.clone());
        } else if id.is_empty() || id.len() > LONGEST_ID {
            return Err(Failure::new(Cause::BadRequest, format!("a job's id has 1 to {LONGEST_ID} characters")));
        } else if all.iter().filter(|job| !job.is_over()).count() >= MOST_RUNNING {
            return Err(Failure::new(Cause::RateLimited, format!("the server runs {MOST_RUNNING} replies at once")));
        }
        if all.len() >= MOST_KEPT {
            all.iter()
                .filter(|job| job.is_over() && !job.dismissed.is_cancelled())
                .take(1)
                .for_each(|job| job.dismissed.cancel());
        }
        let job = Arc::new(Job { id: id.into(), ..Job::default() });
        all.push(job.clone());
        tokio::spawn(self.clone().run(job.clone(), Box::pin(work(job.clone()))));
        Ok(job)
    }

    async fn run(self, job: Arc<Job>, work: impl Future<Output = Result<Ending, Failure>>) {
        let last = match job.dismissed.run_until_cancelled(timeout(LONGEST_RUN, work)).await {
            None => Frame::Stopped,
            Some(Ok(Ok(ending))) => Frame::Event(Event::Done(ending)),
            Some(Ok(Err(failure))) => Frame::Failed(failure),
            Some(Err(_)) => Frame::Failed(Failure::new(
                Cause::CutOff,
                format!("a reply may take {} minutes", LONGEST_RUN.as_secs() / 60),
            )),
        };
        job.write(&last, true);
        job.dismissed.run_until_cancelled(tokio::time::sleep(KEPT_FOR)).await;
        self.all().retain(|kept| !Arc::ptr_eq(kept, &job));
    }
}
