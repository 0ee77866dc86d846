//! The server's [`sync::Log`], a function to a method.

use leptos::{
    prelude::*,
    server_fn::codec::{ByteStream, Json, Streaming},
};
use sync::{Run, State};

use crate::ApiError;
#[cfg(feature = "ssr")]
use crate::services;

/// Waits while the state's fingerprint is still `known`.
#[server(endpoint = "sync/state", input = Json)]
pub async fn read_state(known: String) -> Result<State, ApiError> {
    Ok(services().keeper.state_after(&known).await?)
}

#[server(endpoint = "sync/read", input = Json)]
pub async fn read_run(replica: String, after: u64, limit: u32) -> Result<Run, ApiError> {
    Ok(services().keeper.read(async move |log| log.read(&replica, after, limit.min(sync::PAGE)).await).await?)
}

#[server(endpoint = "sync/append", input = Json)]
pub async fn append_runs(runs: Vec<Run>) -> Result<(), ApiError> {
    use sync::Collection;
    let (services, mut changes) = (services(), runs.iter().flat_map(|run| &run.changes));
    let has_terms = changes.any(|change| change.collection == household::vigil::Terms::NAME);
    services.keeper.write(async move |log| log.append(&runs).await).await?;
    if has_terms {
        services.nudge(crate::Nudge::Look);
    }
    Ok(())
}

/// Empty if it is not there.
#[server(endpoint = "sync/blob", input = Json, output = Streaming)]
pub async fn read_blob(key: String) -> Result<ByteStream<ApiError>, ApiError> {
    Ok(futures::stream::iter(services().keeper.read(async move |log| log.blob(&key).await).await?).into())
}

/// In base64, since a browser streams a request only over HTTP/2.
#[server(endpoint = "sync/put-blob", input = Json)]
pub async fn put_blob(data: String) -> Result<(), ApiError> {
    use base64::Engine;
    let bytes = base64::prelude::BASE64_STANDARD.decode(data).map_err(|error| ApiError::Refused(error.to_string()))?;
    Ok(services().keeper.write(async move |log| log.put_blob(&bytes).await).await?)
}
