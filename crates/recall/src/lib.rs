//! Finds what was said before, in Chinese and English, with no model. The chat, search and the command line all use this.
//!
//! [`Library`] follows the log and keeps the index. [`Library::recall`] answers for a model, and so sees only what
//! `sight` allows; [`Library::search`] answers for the person, who sees everything.

mod context;
mod cue;
mod dates;
mod errand;
pub mod graph;
mod index;
mod lexicon;
mod library;
mod lore;
mod passage;
mod rank;
mod search;
mod segment;
mod sight;
mod terms;

pub use context::{Recalled, Recollection};
pub use errand::{Errand, Scene};
pub use library::Library;
pub use passage::Passage;
pub use rank::{Question, SIGNALS};
pub use search::{Hit, Search};
pub use sight::Source;
