use std::sync::Arc;

use bridges::{Bridges, links::Network};
use model::remote::Finding;
use owner::Lock;

/// What the server functions call. The server provides it as context, in an `Arc`.
pub struct Services {
    pub lock: Lock,
    pub keeper: backends::Keeper,
    pub bridges: Bridges,
    pub network: Box<dyn Network>,
}

pub(crate) fn services() -> Arc<Services> {
    leptos::prelude::expect_context()
}

impl Services {
    pub async fn examine(&self) -> Vec<Finding> {
        [self.lock.examine(), self.keeper.examine().await].into_iter().chain(self.bridges.examine().await).collect()
    }
}
