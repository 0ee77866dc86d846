//! How to ask a model, and how to read what it streams back. Bytes in, events out: no transport is known here.

mod address;
mod anthropic;
mod decoder;
mod event;
mod failure;
mod openai;
mod presets;
mod request;
mod thinking;

pub use address::Address;
pub use decoder::Decoder;
pub use event::{Ending, Event, Session, Usage};
pub use failure::{Cause, Failure};
pub use presets::{PRESETS, Preset};
pub use request::{
    Connection, Format, HttpRequest, Prompt, Role, Sampling, Turn, encode_picture, media_type, model_ids,
};
pub use thinking::split_thinking;
