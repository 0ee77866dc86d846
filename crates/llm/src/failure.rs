use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// What went wrong, at the grain at which the remedy differs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    BadAddress,
    Unreachable,
    KeyRefused,
    /// The key is good, but the account does not take calls from a browser.
    BrowserRefused,
    NoCredit,
    NotFound,
    RateLimited,
    ContextTooLong,
    PicturesRefused,
    BadRequest,
    ProviderTrouble,
    /// Something answered, but it was a web page or the like.
    NotAnApi,
    CutOff,
    Empty,
    OutOfRoom,
    Refused,
    /// Our own server did not answer.
    ServerAway,
    /// Our own server does not know this browser.
    SignedOut,
    /// The server could not run a CLI, or reach what it calls.
    BridgeTrouble,
    /// A CLI's own login is missing or was refused.
    NotLoggedIn,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub cause: Cause,
    /// The provider's own words, if it gave any.
    pub detail: String,
    pub retry_after_seconds: Option<u32>,
}

const DETAIL_LIMIT: usize = 600;
const CONTEXT_SIGNS: [&str; 9] = [
    "context_length",
    "context length",
    "context size",
    "context_size",
    "context window",
    "prompt is too long",
    "token limit",
    "maximum number of tokens",
    "request_too_large",
];
const PICTURE_SIGNS: [&str; 4] = ["image", "vision", "multimodal", "multi-modal"];
const CREDIT_SIGNS: [&str; 4] =
    ["insufficient_quota", "credit balance", "insufficient balance", "exceeded_current_quota"];

impl Failure {
    pub fn new(cause: Cause, detail: impl Into<String>) -> Self {
        Self { cause, detail: detail.into(), retry_after_seconds: None }
    }

    /// From an error response, or from an error event in a stream, which has no status of its own.
    pub fn from_body(status: Option<u16>, body: &str) -> Self {
        let (message, code) = complaint(body);
        let whole = body.to_ascii_lowercase();
        let says = |signs: &[&str]| signs.iter().any(|sign| whole.contains(sign));
        let is_page = body.trim_start().starts_with('<');
        let cause = match status.or(code).unwrap_or(500) {
            401 if says(&["cors requests are not allowed"]) => Cause::BrowserRefused,
            401 | 403 => Cause::KeyRefused,
            402 => Cause::NoCredit,
            413 => Cause::ContextTooLong,
            404 | 405 if is_page => Cause::NotAnApi,
            _ if is_page => Cause::ProviderTrouble,
            _ if says(&CREDIT_SIGNS) => Cause::NoCredit,
            429 => Cause::RateLimited,
            _ if says(&["rate_limit"]) => Cause::RateLimited,
            _ if says(&CONTEXT_SIGNS) => Cause::ContextTooLong,
            _ if has_word(&whole, &PICTURE_SIGNS) && !says(&["model_not_found"]) => Cause::PicturesRefused,
            // Gemini answers a bad key with 400.
            400 if says(&["api key", "api_key"]) => Cause::KeyRefused,
            404 | 405 => Cause::NotFound,
            400..500 => Cause::BadRequest,
            _ => Cause::ProviderTrouble,
        };
        let words: String =
            if is_page { "" } else { message.as_deref().unwrap_or(body) }.trim().chars().take(DETAIL_LIMIT).collect();
        let detail = match status {
            Some(status) if words.is_empty() => format!("HTTP {status}"),
            Some(status) => format!("HTTP {status}: {words}"),
            None => words,
        };
        Self::new(cause, detail)
    }

    /// From a 200 that did not hold what was asked for.
    pub(crate) fn from_unexpected(body: &str) -> Self {
        if complaint(body).0.is_some() { Self::from_body(None, body) } else { Self::new(Cause::NotAnApi, "") }
    }
}

/// At the start of a word, so that "provisioned" is not about vision.
fn has_word(text: &str, words: &[&str]) -> bool {
    let starts_word = |(at, _)| !text[..at].ends_with(|c: char| c.is_ascii_alphabetic());
    words.iter().any(|word| text.match_indices(word).any(starts_word))
}

/// The message and numeric code of an error, in the shapes that providers use.
fn complaint(json: &str) -> (Option<String>, Option<u16>) {
    #[derive(Deserialize)]
    struct Complaint<'a> {
        #[serde(borrow, alias = "detail")]
        error: Option<&'a RawValue>,
        #[serde(alias = "msg")]
        message: Option<String>,
        #[serde(borrow)]
        code: Option<&'a RawValue>,
    }
    let json = json.trim();
    let json = json.strip_prefix('[').and_then(|inner| inner.strip_suffix(']')).unwrap_or(json);
    match serde_json::from_str(json) {
        Ok(Complaint { message: Some(message), code, .. }) => {
            (Some(message), code.and_then(|code| code.get().parse().ok()))
        }
        Ok(Complaint { error: Some(inner), .. }) => complaint(inner.get()),
        _ => (serde_json::from_str(json).ok(), None),
    }
}
