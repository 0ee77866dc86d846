//! File formats, in and out. Nothing in a file is run or fetched, and no name inside an archive becomes a path.
//!
//! [`Mover::take`] tells a file's format from its content and reads it as a stream. A first pass only counts, so that a
//! file is checked whole before any of it is stored.

pub mod archive;
mod arrival;
pub mod backup;
mod books;
pub mod cards;
mod chatgpt;
mod claude;
mod detect;
pub mod everything;
pub mod export;
pub mod ical;
mod json;
mod lorebook;
mod mover;
pub mod notes;
mod original;
pub mod sillytavern;
pub mod statement;
mod stop;

pub use arrival::Arrival;
pub use detect::{Upload, check_size};
pub use mover::{Mover, Report, Setting, Undoing};
pub use stop::{Skipped, Stop};

/// The detector makes up its mind within this many bytes.
const SAMPLE: usize = 1 << 20;

/// A text file, in whatever encoding it was saved.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE + encoding_rs::Encoding::ascii_valid_up_to(bytes))], false);
    detector.guess(None, chardetng::Utf8Detection::Allow).decode(bytes).0.into()
}

/// An id that comes from content, so that importing a file again adds nothing.
fn digest(parts: &[&str]) -> String {
    use sha2::{Digest, Sha256};
    let hash = parts.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0]));
    format!("{:.16x}", hash.finalize())
}
