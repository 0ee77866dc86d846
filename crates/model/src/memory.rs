use serde::{Deserialize, Serialize};
use sync::Collection;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Review {
    #[default]
    Pending,
    Approved,
    Rejected,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    pub title: String,
    pub text: String,
    pub review: Review,
    /// The thread that it was made from.
    pub thread: Option<String>,
    pub order: String,
}

impl Collection for Memory {
    const NAME: &'static str = "memories";
}
