//! The loop's "run now", notifications, and tokens for MCP.

use household::vigil::Reason;
use leptos::{prelude::*, server_fn::codec::Json};
use model::{remote::Subscription, time::Millis, words::Language};

use crate::ApiError;
#[cfg(feature = "ssr")]
use crate::services::{Answer, Nudge, services};

/// Answers once the run has begun. Its record tells the rest.
#[server(endpoint = "loop/run", input = Json)]
pub async fn run_now(reason: Reason) -> Result<(), ApiError> {
    ask_the_loop(|answer| Nudge::Run(if reason.writes_first() { Reason::Asked } else { Reason::Night }, answer)).await
}

/// For a device that does not sync, and so cannot send its terms.
#[server(endpoint = "loop/stop", input = Json)]
pub async fn stop_loop() -> Result<(), ApiError> {
    ask_the_loop(Nudge::Stop).await
}

#[cfg(feature = "ssr")]
async fn ask_the_loop(nudge: impl FnOnce(Answer) -> Nudge) -> Result<(), ApiError> {
    let (answer, answered) = tokio::sync::oneshot::channel();
    services().nudge(nudge(answer));
    answered.await.unwrap_or_else(|_| Err(ApiError::Refused("the loop has stopped".into())))
}

/// The server's public key, and whether `endpoint` is shown text, if it is subscribed.
#[server(endpoint = "push/standing", input = Json)]
pub async fn read_push(endpoint: String) -> Result<(String, Option<bool>), ApiError> {
    Ok((services().sender()?.public_key(), subscription_at(&endpoint)?.map(|known| known.shows_text)))
}

#[cfg(feature = "ssr")]
fn subscription_at(endpoint: &str) -> Result<Option<Subscription>, ApiError> {
    let mut subscriptions = services().lock.push()?.subscribers.into_iter().map(|known| known.subscription);
    Ok(subscriptions.find(|known| known.endpoint == endpoint))
}

#[server(endpoint = "push/subscribe", input = Json)]
pub async fn subscribe(subscription: Subscription) -> Result<(), ApiError> {
    if !bridges::push::is_whole(&subscription) {
        return Err(ApiError::Refused("that is not a push subscription".into()));
    }
    Ok(services().lock.subscribe(subscription, &crate::door::device(), backends::now())?)
}

#[server(endpoint = "push/unsubscribe", input = Json)]
pub async fn unsubscribe(endpoint: String) -> Result<(), ApiError> {
    Ok(services().lock.unsubscribe(&endpoint)?)
}

#[server(endpoint = "push/try", input = Json)]
pub async fn try_push(endpoint: String, language: Language) -> Result<(), ApiError> {
    let subscription = subscription_at(&endpoint)?.ok_or(ApiError::Refused("this browser is not subscribed".into()))?;
    services().notify(&subscription, &vigil::herald::Notice::trial(language)).await
}

/// When each was made.
#[server(endpoint = "tokens/list", input = Json)]
pub async fn list_tokens() -> Result<Vec<Millis>, ApiError> {
    Ok(services().lock.tokens()?)
}

#[server(endpoint = "tokens/make", input = Json)]
pub async fn make_token() -> Result<String, ApiError> {
    Ok(services().lock.new_token(backends::now())?)
}

#[server(endpoint = "tokens/revoke", input = Json)]
pub async fn revoke_token(made: Millis) -> Result<(), ApiError> {
    Ok(services().lock.revoke_tokens(Some(made))?)
}
