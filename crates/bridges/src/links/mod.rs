//! Reads what a linked page says of itself. A stranger chooses every address here, so each hop goes through the guard.

mod guard;
mod page;

use std::time::Duration;

use base64::{Engine, prelude::BASE64_STANDARD};
pub use guard::{Internet, Network, is_public};
use model::remote::LinkedPage;
use reqwest::{Response, Url};
use tokio::time::{Instant, timeout_at};

use crate::http;

const PATIENCE: Duration = Duration::from_secs(6);
const MOST_REDIRECTS: usize = 5;
/// What follows this is not read.
const LONGEST_PAGE: usize = 1 << 20;
const LARGEST_PICTURE: usize = 4 << 20;
/// No SVG, which is a document.
const PICTURE_TYPES: [&str; 5] = ["image/jpeg", "image/png", "image/webp", "image/gif", "image/avif"];

pub async fn read(network: &dyn Network, link: &str) -> Result<LinkedPage, String> {
    let (deadline, url) = (Instant::now() + PATIENCE, Url::parse(link).map_err(|error| error.to_string())?);
    let too_slow = |_| format!("it took over {} seconds", PATIENCE.as_secs());
    let (mut card, picture) = timeout_at(deadline, describe(network, url)).await.map_err(too_slow)??;
    if let Some(url) = picture {
        // A card is whole without its picture.
        card.picture =
            timeout_at(deadline, async { picture_in(get(network, url).await.ok()?).await }).await.ok().flatten();
    }
    Ok(card)
}

/// The card, and the address of a picture that it does not have yet.
async fn describe(network: &dyn Network, url: Url) -> Result<(LinkedPage, Option<Url>), String> {
    let response = get(network, url).await?;
    let (url, kind) = (response.url().clone(), content_type(&response));
    if !kind.is_empty() && !kind.contains("html") {
        return Ok((LinkedPage { picture: picture_in(response).await, ..LinkedPage::default() }, None));
    }
    let (bytes, _) = http::start_of(response, LONGEST_PAGE).await.map_err(|failure| failure.detail)?;
    let (card, picture) = page::read(&bytes, &kind);
    Ok((card, picture.and_then(|picture| url.join(&picture).ok())))
}

fn content_type(response: &Response) -> String {
    response.headers().get("content-type").and_then(|kind| kind.to_str().ok()).unwrap_or_default().to_lowercase()
}

async fn picture_in(response: Response) -> Option<String> {
    let kind = PICTURE_TYPES.into_iter().find(|kind| content_type(&response).starts_with(kind))?;
    Some(format!("data:{kind};base64,{}", BASE64_STANDARD.encode(http::whole(response, LARGEST_PICTURE).await.ok()?)))
}

/// A client that reaches `url` only at the addresses that the guard has passed.
pub(crate) async fn guarded_client(network: &dyn Network, url: &Url) -> Result<reqwest::Client, String> {
    let checked = guard::checked_addresses(network, url).await?;
    // No proxy, which would resolve the name again.
    let client = http::builder().no_proxy().resolve_to_addrs(url.host_str().unwrap_or_default(), &checked).build();
    client.map_err(|error| http::unreachable(error).detail)
}

async fn get(network: &dyn Network, mut url: Url) -> Result<Response, String> {
    for _ in 0..=MOST_REDIRECTS {
        let sent = guarded_client(network, &url).await?.get(url.clone()).header("accept", "text/html, image/*").send();
        let response = sent.await.map_err(|error| http::unreachable(error).detail)?;
        let onward = response.headers().get("location").filter(|_| response.status().is_redirection());
        match onward.map(|onward| url.join(&String::from_utf8_lossy(onward.as_bytes()))) {
            Some(onward) => url = onward.map_err(|error| error.to_string())?,
            None if response.status().is_success() => return Ok(response),
            None => return Err(format!("HTTP {}", response.status().as_u16())),
        }
    }
    Err(format!("it redirects more than {MOST_REDIRECTS} times"))
}
