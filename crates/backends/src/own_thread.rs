//! A thread for something that is not `Send`, or that blocks. Nothing is opened until something is asked of it.

use std::{
    any::Any,
    cell::RefCell,
    sync::{Arc, OnceLock},
};

use futures::future::LocalBoxFuture;
use sync::{Error, Result};
use tokio_util::task::LocalPoolHandle;

thread_local! {
    static OPEN: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) };
}

type Opener<T> = Arc<dyn Fn() -> LocalBoxFuture<'static, Result<T>> + Send + Sync>;

pub struct OwnThread<T> {
    open: Opener<T>,
    thread: OnceLock<LocalPoolHandle>,
}

impl<T: Clone + 'static> OwnThread<T> {
    pub fn new(open: impl Fn() -> LocalBoxFuture<'static, Result<T>> + Send + Sync + 'static) -> Self {
        Self { open: Arc::new(open), thread: OnceLock::new() }
    }

    fn opened() -> Option<T> {
        OPEN.with_borrow(|open| open.as_ref()?.downcast_ref().cloned())
    }

    /// `work` runs to its end even if the caller goes away.
    pub async fn with<R: Send + 'static>(&self, work: impl AsyncFnOnce(T) -> Result<R> + Send + 'static) -> Result<R> {
        let (open, (answer, answered)) = (self.open.clone(), tokio::sync::oneshot::channel());
        let opened = async move || {
            if let Some(thing) = Self::opened() {
                return Result::Ok(thing);
            }
            let fresh = open().await?;
            let thing = Self::opened().unwrap_or(fresh);
            OPEN.set(Some(Box::new(thing.clone())));
            Ok(thing)
        };
        self.thread.get_or_init(|| LocalPoolHandle::new(1)).spawn_pinned(async move || {
            let done = async { work(opened().await?).await };
            drop(answer.send(done.await));
        });
        answered.await.unwrap_or_else(|_| Err(Error::Storage("the server met a fault".into())))
    }

    /// Lets go of it, if it is open and `is_done` says so. The next request opens it afresh.
    pub fn close_if(&self, is_done: impl FnOnce(&T) -> bool + Send + 'static) {
        if let Some(thread) = self.thread.get() {
            thread.spawn_pinned(async move || drop(Self::opened().filter(is_done).map(|_| OPEN.take())));
        }
    }
}
