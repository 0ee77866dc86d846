//! The server functions. Their bodies only call into `crates/`, and the server's guard stands in front of them all.

mod auth;
mod error;
#[cfg(feature = "ssr")]
mod services;
mod syncing;
mod watching;

pub use auth::*;
pub use error::ApiError;
use leptos::{
    prelude::*,
    server_fn::codec::{ByteStream, Json, Streaming},
};
use model::remote::{CoreCall, Finding, LinkedPage, Offers, TurnRequest};
#[cfg(feature = "ssr")]
pub use services::{Answer, Nudge, Services};
pub use syncing::*;
pub use watching::*;
#[cfg(feature = "ssr")]
use {model::remote::Route, services::services};

/// Frames as JSON, one to a line. A blank line is a heartbeat.
pub type Frames = ByteStream<ApiError>;

#[cfg(feature = "ssr")]
fn start(route: Route, turn: TurnRequest) -> Result<Frames, ApiError> {
    Ok(services().bridges.start(route, turn)?.follow(0).into())
}

#[server(endpoint = "p", input = Json, output = Streaming)]
pub async fn ask_claude(turn: TurnRequest) -> Result<Frames, ApiError> {
    start(Route::Claude, turn)
}

#[server(endpoint = "codex", input = Json, output = Streaming)]
pub async fn ask_codex(turn: TurnRequest) -> Result<Frames, ApiError> {
    start(Route::Codex, turn)
}

#[server(endpoint = "kimi", input = Json, output = Streaming)]
pub async fn ask_kimi(turn: TurnRequest) -> Result<Frames, ApiError> {
    start(Route::Kimi, turn)
}

#[server(endpoint = "gateway", input = Json, output = Streaming)]
pub async fn ask_gateway(turn: TurnRequest) -> Result<Frames, ApiError> {
    start(Route::Gateway, turn)
}

/// A job's output after its first `frames` frames.
#[server(endpoint = "job/follow", input = Json, output = Streaming)]
pub async fn follow_job(job: String, frames: usize) -> Result<Frames, ApiError> {
    let job = services().bridges.jobs.find(&job).ok_or(llm::Failure::new(llm::Cause::CutOff, ""))?;
    Ok(job.follow(frames).into())
}

/// Stops it if it is running, and has the server forget it.
#[server(endpoint = "job/dismiss", input = Json)]
pub async fn dismiss_job(job: String) -> Result<(), ApiError> {
    services().bridges.jobs.dismiss(&job);
    Ok(())
}

#[server(endpoint = "offers", input = Json)]
pub async fn read_offers() -> Result<Offers, ApiError> {
    Ok(services().bridges.offers())
}

#[server(endpoint = "doctor", input = Json)]
pub async fn examine_server() -> Result<Vec<Finding>, ApiError> {
    Ok(services().examine().await)
}

#[server(endpoint = "core", input = Json)]
pub async fn call_core(call: CoreCall) -> Result<String, ApiError> {
    Ok(services().bridges.core.as_ref().ok_or(ApiError::Refused("kimi-core is off".into()))?.answer(call).await?)
}

/// MP3.
#[server(endpoint = "tts", input = Json, output = Streaming)]
pub async fn speak(text: String) -> Result<ByteStream<ApiError>, ApiError> {
    let audio = services().bridges.speech.as_ref().ok_or(ApiError::Refused("speech is off".into()))?.say(&text).await?;
    Ok(futures::stream::iter([audio]).into())
}

#[server(endpoint = "og", input = Json)]
pub async fn read_link(url: String) -> Result<LinkedPage, ApiError> {
    bridges::links::read(&*services().network, &url).await.map_err(ApiError::Refused)
}

pub async fn whole(body: ByteStream<ApiError>) -> Result<Vec<u8>, ApiError> {
    use futures::TryStreamExt;
    body.into_inner().map_ok(Vec::from).try_concat().await
}
