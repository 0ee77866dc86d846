//! What every outgoing request shares.

use std::{error::Error, time::Duration};

use llm::{Cause, Failure};
use reqwest::{Client, ClientBuilder, RequestBuilder, Response, redirect::Policy};

const LARGEST_COMPLAINT: usize = 64 << 10;

/// It follows no redirect, which could carry a key elsewhere.
pub fn builder() -> ClientBuilder {
    Client::builder()
        .user_agent(concat!("kimi-room/", env!("CARGO_PKG_VERSION")))
        .redirect(Policy::none())
        .connect_timeout(Duration::from_secs(15))
}

/// Made on first use, since loading the system's certificates costs an idle server memory.
pub fn client() -> Result<&'static Client, Failure> {
    static CLIENT: std::sync::LazyLock<Result<Client, Failure>> =
        std::sync::LazyLock::new(|| builder().read_timeout(crate::jobs::LONGEST_SILENCE).build().map_err(unreachable));
    CLIENT.as_ref().map_err(Clone::clone)
}

/// Without the address, whose query may hold a key.
pub fn unreachable(error: reqwest::Error) -> Failure {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |error| (*error).source());
    Failure::new(Cause::BridgeTrouble, causes.last().map(ToString::to_string).unwrap_or_default())
}

/// Sends, and turns a refusal into its failure. Some services quote the key that they refuse, so that is struck out.
pub async fn accepted(request: RequestBuilder, key: &str) -> Result<Response, Failure> {
    let response = request.send().await.map_err(unreachable)?;
    if response.status().is_success() {
        return Ok(response);
    }
    let retry_after_seconds = response.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
    let (status, (body, _)) = (response.status().as_u16(), start_of(response, LARGEST_COMPLAINT).await?);
    let failure = Failure::from_body(Some(status), &without(key, &String::from_utf8_lossy(&body)));
    Err(Failure { retry_after_seconds, ..failure })
}

pub fn without(key: &str, text: &str) -> String {
    if key.is_empty() { text.into() } else { text.replace(key, "…") }
}

/// Up to `limit` bytes of the body, and whether that was all of it.
pub async fn start_of(mut response: Response, limit: usize) -> Result<(Vec<u8>, bool), Failure> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(unreachable)? {
        body.extend(chunk);
        if body.len() > limit {
            body.truncate(limit);
            return Ok((body, false));
        }
    }
    Ok((body, true))
}

pub async fn whole(response: Response, limit: usize) -> Result<Vec<u8>, Failure> {
    match start_of(response, limit).await? {
        (body, true) => Ok(body),
        _ => Err(Failure::new(Cause::ProviderTrouble, format!("the answer is over {} MB", limit >> 20))),
    }
}
