//! The one function that a browser may call without the owner's cookie.

#[cfg(feature = "ssr")]
pub mod door;

use leptos::{prelude::*, server_fn::codec::Json};
use serde::{Deserialize, Serialize};

use crate::ApiError;

/// A cookie that a page can read, beside the session's, which it cannot. It opens nothing.
pub const SIGNED_IN_COOKIE: &str = "kimi_signed_in";

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Knock {
    Look,
    SignIn { password: String },
    UseLink { link: String, password: String },
    SignOut { everywhere: bool },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub has_password: bool,
    /// The password is in the server's settings, so a link signs in and does not choose one.
    pub is_fixed: bool,
    pub is_signed_in: bool,
}

#[server(endpoint = "auth", input = Json)]
pub async fn authenticate(knock: Knock) -> Result<Standing, ApiError> {
    door::answer(knock).await
}
