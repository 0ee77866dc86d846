//! Everything a person makes is a record, and a record is the fold of immutable changes.
//!
//! This crate knows no collection by name and does no I/O of its own: a [`Store`] keeps the rows, and time and
//! randomness come in through [`Surroundings`].

mod as_map;
mod blobs;
mod change;
mod database;
mod edit;
mod error;
mod exchange;
mod fold;
mod forgetting;
mod log;
mod receiving;
mod record;
mod replica;
mod store;
mod untyped;

#[cfg(feature = "testing")]
pub mod conformance;
#[cfg(feature = "testing")]
pub mod log_conformance;
#[cfg(feature = "testing")]
pub mod memory;

pub use blobs::DRAFTS;
use change::Entry;
pub use change::{Change, ChangeId, Write, blobs_in, record_key, time_of};
pub use database::{Database, Surroundings, Window};
pub use edit::{Batch, Edit, LOGGED, blob_key};
pub use error::{Error, Result};
pub use exchange::{Pages, Step, exchange};
pub use fold::Presence;
pub use forgetting::{INDEX, INDEX_PLACE, UNSWEPT};
pub use log::{Head, LARGEST_BLOB, Log, PAGE, Run, State, checked_key};
pub use record::{Collection, Record, order_at};
pub use store::{Access, Row, Span, Store, Table, Transaction};
pub use untyped::{Fields, Slices};
