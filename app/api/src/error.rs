use leptos::server_fn::{
    codec::JsonEncoding,
    error::{FromServerFnError, ServerFnErrorErr},
};
use llm::{Cause, Failure};
use model::words::Sentence;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ApiError {
    SignedOut,
    /// No answer came, or one that was not ours.
    Away(String),
    Refused(String),
    /// For the person, in both languages.
    Told(Sentence),
    Model(Failure),
    Store(sync::Error),
}

impl FromServerFnError for ApiError {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        match error {
            ServerFnErrorErr::Args(why) | ServerFnErrorErr::MissingArg(why) => Self::Refused(why),
            other => Self::Away(other.to_string()),
        }
    }
}

impl From<Failure> for ApiError {
    fn from(failure: Failure) -> Self {
        Self::Model(failure)
    }
}

impl From<ApiError> for Failure {
    fn from(error: ApiError) -> Self {
        match error {
            ApiError::SignedOut => Self::new(Cause::SignedOut, ""),
            ApiError::Away(why) => Self::new(Cause::ServerAway, why),
            ApiError::Refused(why) | ApiError::Told(Sentence { english: why, .. }) => {
                Self::new(Cause::BridgeTrouble, why)
            }
            ApiError::Model(failure) => failure,
            ApiError::Store(error) => Self::new(Cause::BridgeTrouble, error.to_string()),
        }
    }
}

impl From<sync::Error> for ApiError {
    fn from(error: sync::Error) -> Self {
        Self::Store(error)
    }
}

impl From<std::io::Error> for ApiError {
    fn from(error: std::io::Error) -> Self {
        Self::Refused(error.to_string())
    }
}
