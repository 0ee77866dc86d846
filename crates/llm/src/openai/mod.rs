//! OpenAI's chat completions, and the many servers that imitate them.

mod body;
mod stream;

pub(crate) use body::body;
pub(crate) use stream::read;
