//! The way to a model: which one is chosen, how it is asked, and what to say when it fails.

mod direct;
mod remote;
mod task;
mod wording;

pub use direct::list_models;
use futures::stream::LocalBoxStream;
use llm::{Event, Failure, Prompt};
pub use model::profile::profiles;
use model::{
    chat::{Charge, gather_answer},
    profile::{Profile, chosen, stored_key},
    remote::{OFFERS, TurnRequest},
};
pub use recall::Errand;
pub use remote::{dismiss_job, follow_job};
use sync::{Collection, Database, Record};
pub use task::{Asking, Task};
use web_sys::AbortSignal;
pub use wording::{FailureNotice, explain, explain_in_a_line};

use crate::{browser::now, database, save, settings};

/// What [`profiles`] reads.
pub const PROFILE_TOPICS: &[&str] = &[Profile::NAME, OFFERS];

/// It ends with [`Event::Done`] or a failure, unless it is stopped: then it just ends.
pub type Events = LocalBoxStream<'static, Result<Event, Failure>>;

#[derive(Clone)]
pub struct Model {
    pub profile: Record<Profile>,
    pub name: String,
    pub key: String,
}

impl Model {
    /// Straight from this browser, or through our server. Nothing after this can tell which.
    pub fn send(&self, request: TurnRequest, stop: Option<AbortSignal>) -> Events {
        let request = TurnRequest { model: self.name.clone(), sampling: self.profile.value.sampling, ..request };
        match self.profile.value.route {
            None => direct::send(&self.profile.value, &self.key, request, stop),
            Some(route) => remote::send(route, request, stop),
        }
    }

    /// The whole answer to a task that leaves no message. What it costs is counted.
    pub async fn ask(
        &self,
        prompt: Prompt,
        stop: Option<AbortSignal>,
        so_far: &dyn Fn(&str),
    ) -> Result<String, Failure> {
        let job = database().new_id();
        let events = self.send(TurnRequest { job: job.clone(), prompt, ..TurnRequest::default() }, stop);
        let (outcome, receipt) = gather_answer(events, self.profile.value.prices, so_far).await;
        save(Charge::record(&job, receipt.billed(), now()));
        self.profile.value.route.iter().for_each(|_| dismiss_job(job.clone()));
        outcome
    }
}

/// The model that the person has chosen, if they have set one up.
pub async fn chosen_model(database: &Database) -> sync::Result<Option<Model>> {
    let (profiles, choice) = (profiles(database.clone()).await?, settings(|settings| settings.model.clone()));
    let Some((profile, name)) = chosen(&profiles, choice.as_ref()) else { return Ok(None) };
    Ok(Some(Model { key: stored_key(database, profile).await?, profile: profile.clone(), name: name.into() }))
}

pub fn has_model() -> leptos::prelude::Signal<bool> {
    let found = crate::live(PROFILE_TOPICS, async |database| Ok(chosen_model(&database).await?.is_some()));
    leptos::prelude::Signal::derive(move || found.map(|has| *has) == Some(true))
}

pub fn model_name(id: &str) -> &str {
    if id == model::remote::OWN_MODEL { crate::t("Default model", "默认模型").get() } else { id }
}
