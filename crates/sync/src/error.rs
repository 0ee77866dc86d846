/// Why the store could not do something. A failed commit has changed nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum Error {
    #[error("{0}")]
    Storage(String),
    #[error("a stored record cannot be read: {0}")]
    Unreadable(String),
    #[error("a record that is needed is not here: {0}")]
    Missing(String),
    #[error("changes from {replica} are missing before number {position}")]
    Gap { replica: String, position: u64 },
    #[error("there are two histories from {replica}")]
    Diverged { replica: String },
    #[error("it has been deleted forever")]
    Forgotten,
    #[error("it is over the limit of {megabytes} MB")]
    TooLarge { megabytes: usize },
    #[error("this was made by a newer version of kimi-room: update it")]
    Newer,
    #[error("the server could not be reached: {0}")]
    Unreachable(String),
}

pub type Result<T> = std::result::Result<T, Error>;

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}
