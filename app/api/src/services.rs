use std::sync::Arc;

use bridges::{
    Bridges,
    links::Network,
    push::{Sender, Undelivered},
};
use household::vigil::Reason;
use model::remote::{Finding, Subscription};
use owner::Lock;
use tokio::sync::{mpsc, oneshot};
use vigil::herald::Notice;

use crate::ApiError;

/// A word to the loop.
pub enum Nudge {
    /// Its terms have changed.
    Look,
    Run(Reason, Answer),
    Stop(Answer),
}

pub type Answer = oneshot::Sender<Result<(), ApiError>>;

/// What the server functions call. The server provides it as context, in an `Arc`.
pub struct Services {
    pub lock: Lock,
    pub keeper: backends::Keeper,
    pub bridges: Bridges,
    pub network: Box<dyn Network>,
    pub nudges: mpsc::UnboundedSender<Nudge>,
}

pub(crate) fn services() -> Arc<Services> {
    leptos::prelude::expect_context()
}

impl Services {
    /// Nobody hears it once the server is stopping.
    pub(crate) fn nudge(&self, nudge: Nudge) {
        drop(self.nudges.send(nudge));
    }

    pub(crate) fn sender(&self) -> Result<Sender, ApiError> {
        Sender::of(&self.lock.push_secret()?).ok_or(ApiError::Refused("the push key in owner.json is damaged".into()))
    }

    /// A subscription that is dead is dropped.
    pub async fn notify(&self, to: &Subscription, notice: &Notice) -> Result<(), ApiError> {
        match self.sender()?.send(&*self.network, to, &notice.payload(to.shows_text).to_string()).await {
            Ok(()) => Ok(()),
            Err(Undelivered::Failed(why)) => Err(ApiError::Refused(format!("the push service did not take it: {why}"))),
            Err(Undelivered::Gone) => {
                self.lock.unsubscribe(&to.endpoint)?;
                Err(ApiError::Refused("a push subscription has ended, and was dropped".into()))
            }
        }
    }

    pub async fn examine(&self) -> Vec<Finding> {
        [self.lock.examine(), self.keeper.examine().await].into_iter().chain(self.bridges.examine().await).collect()
    }
}
