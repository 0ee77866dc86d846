/// Why the store could not do something. A failed commit has changed nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Storage(String),
    #[error("a stored record cannot be read: {0}")]
    Unreadable(String),
    #[error("a record that is needed is not here: {0}")]
    Missing(String),
    #[error("changes from {replica} are missing before number {position}")]
    Gap { replica: String, position: u64 },
}

pub type Result<T> = std::result::Result<T, Error>;

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}
