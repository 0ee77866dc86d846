//! What the rooms keep, and the rules about it. No Leptos and no browser, so the importers and the server use it too.

pub mod atlas;
pub mod calendar;
pub mod disc;
pub mod ephemera;
pub mod finance;
pub mod keepsakes;
mod kept;
pub mod sample;
pub mod study;
pub mod vigil;
pub mod wellbeing;

pub use kept::{Kept, days, under, unmixed};
