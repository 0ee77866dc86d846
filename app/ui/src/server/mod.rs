//! This browser's standing with our own server. A page that is not signed in calls nothing but the sign-in.

pub mod core;
mod status;
pub mod syncing;

use api::{ApiError, SIGNED_IN_COOKIE};
use leptos::prelude::document;
use model::remote::OFFERS;
pub use status::{STATUS, Status, SyncStatus};
use sync::{Batch, Result};

use crate::{
    Shared,
    browser::{page_fact, property},
    commit, database, language,
    models::explain_in_a_line,
};

pub const SIGN_IN: &str = "/backstage/login";

thread_local! {
    static WAS_SIGNED_IN: Shared<bool> = Shared::default();
}

/// False on a static host.
pub fn has_server() -> bool {
    page_fact("host").as_deref() == Some("server")
}

/// As far as this browser knows. Whoever reads this is run again when a call finds that it has changed.
pub fn is_signed_in() -> bool {
    WAS_SIGNED_IN.with(Shared::get);
    let cookies = property(&document(), "cookie").and_then(|cookies| cookies.as_string()).unwrap_or_default();
    has_server() && cookies.split("; ").any(|cookie| cookie.strip_prefix(SIGNED_IN_COOKIE) == Some("=1"))
}

pub fn notice_standing() {
    let now = leptos::prelude::untrack(is_signed_in);
    WAS_SIGNED_IN.with(|was| was.set_if_changed(now));
}

/// For when the server cannot be told. The session's own cookie is beyond a page's reach, but no page will use it.
pub fn forget_standing() {
    crate::browser::logged(js_sys::Reflect::set(
        &document(),
        &"cookie".into(),
        &format!("{SIGNED_IN_COOKIE}=; Path=/; Max-Age=0").into(),
    ));
}

/// Makes the call only if this browser is signed in.
pub async fn signed_in<T>(
    call: impl Future<Output = std::result::Result<T, ApiError>>,
) -> std::result::Result<T, ApiError> {
    notice_standing();
    let answer = if *WAS_SIGNED_IN.with(Shared::peek) { call.await } else { Err(ApiError::SignedOut) };
    notice_standing();
    answer
}

pub fn describe_error(error: ApiError) -> String {
    match error {
        ApiError::Told(sentence) => sentence.get(language()).into(),
        ApiError::Refused(why) => why,
        other => explain_in_a_line(&other.into()),
    }
}

/// Learns what the server offers now. While it is away, or the session has run out, what was last heard stands: a turn
/// then fails and says why, where otherwise it would go to another model.
pub async fn refresh_offers() -> Result<()> {
    let Ok(offers) = signed_in(api::read_offers()).await else { return Ok(()) };
    let offers = Some(serde_json::to_string(&offers)?);
    if database().local(OFFERS).await? != offers {
        commit(&Batch::default().with_local(OFFERS, offers)).await?;
    }
    core::write_back().await
}
