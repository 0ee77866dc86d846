//! What the companion does unasked: papers, the night's work and the first word, and what other programs may ask of it.
//!
//! The clock, the models and the other servers come in through [`Outside`], so a month can be tested in seconds.

mod allowance;
mod first_word;
pub mod herald;
mod night;
mod occasion;
mod outside;
pub mod press;
mod recent;
mod round;
pub mod tools;

pub use outside::{Events, Outside};
pub use round::{Begun, Refusal, begin};
