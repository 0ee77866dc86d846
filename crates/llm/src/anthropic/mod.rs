//! Anthropic's Messages API.

mod body;
mod stream;

pub(crate) use body::{body, headers};
pub(crate) use stream::read;
