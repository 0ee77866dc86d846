//! The way to a model: which one is chosen, the seam that every backend stands behind, and what to say when it fails.

mod direct;
mod wording;

pub use direct::{Direct, list_models};
use futures::{StreamExt, stream::LocalBoxStream};
use llm::{Cause, Event, Failure, Prompt, Usage};
use model::profile::{Profile, chosen, stored_key};
use sync::{Database, Record, Result, Window};
use web_sys::AbortSignal;
pub use wording::{FailureNotice, explain};

use crate::settings;

pub trait Provider {
    /// Sends at once. The stream ends with [`Event::Done`] or a failure, unless `stop` is raised: then it just ends.
    fn send(
        &self,
        prompt: Prompt,
        stop: Option<AbortSignal>,
    ) -> LocalBoxStream<'static, std::result::Result<Event, Failure>>;
}

pub async fn profiles(database: Database) -> Result<Vec<Record<Profile>>> {
    database.list(&Window::default()).await
}

/// The model that the person has chosen, if they have set one up.
pub async fn chosen_model(database: &Database) -> Result<Option<Direct>> {
    let (profiles, choice) = (profiles(database.clone()).await?, settings(|settings| settings.model.clone()));
    let Some((profile, model)) = chosen(&profiles, choice.as_ref()) else { return Ok(None) };
    Ok(Some(Direct { key: stored_key(database, profile).await?, profile: profile.clone(), model: model.into() }))
}

/// The whole of a short answer, for a task that is not shown as it streams.
pub async fn ask(
    provider: &dyn Provider,
    prompt: Prompt,
    stop: Option<AbortSignal>,
) -> std::result::Result<(String, Usage), Failure> {
    let (mut events, mut text, mut usage) = (provider.send(prompt, stop), String::new(), Usage::default());
    while let Some(event) = events.next().await {
        match event? {
            Event::Text(more) => text += &more,
            Event::TextWasThinking => text.clear(),
            Event::Usage(latest) => usage = latest,
            Event::Done(llm::Ending::Refused) => return Err(Failure::new(Cause::Refused, text)),
            Event::Done(_) => return Ok((text, usage)),
            _ => {}
        }
    }
    Err(Failure::new(Cause::CutOff, ""))
}
