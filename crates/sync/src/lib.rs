//! Everything a person makes is a record, and a record is the fold of immutable changes.
//!
//! This crate knows no collection by name and does no I/O of its own: a [`Store`] keeps the rows, and time and
//! randomness come in through [`Surroundings`].

mod change;
mod database;
mod edit;
mod error;
mod fold;
mod record;
mod replica;
mod store;

#[cfg(feature = "testing")]
pub mod conformance;
#[cfg(feature = "testing")]
pub mod memory;

pub use change::{Change, ChangeId, Entry, Write};
pub use database::{Database, Surroundings, Window};
pub use edit::{Batch, Edit, blob_key};
pub use error::{Error, Result};
pub use record::{Collection, Record, order_at};
pub use store::{Access, Row, Span, Store, Table, Transaction};
