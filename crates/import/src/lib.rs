//! File formats, in and out. Nothing in a file is run or fetched.

pub mod archive;
mod arrival;
pub mod backup;
pub mod everything;
pub mod export;
pub mod notes;
pub mod sillytavern;

pub use arrival::{Arrival, Skipped, Storing, Tally};

/// The largest file that is read.
pub const SIZE_LIMIT: u64 = 256 << 20;

pub fn check_size(bytes: u64) -> Result<(), model::words::Sentence> {
    let too_large = || {
        model::words::Sentence::new(
            "The file is over the limit of {} MB.",
            "文件超过了 {} MB 的上限。",
            &[&(SIZE_LIMIT >> 20)],
        )
    };
    if bytes > SIZE_LIMIT { Err(too_large()) } else { Ok(()) }
}

pub const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

pub fn not_a_backup() -> model::words::Sentence {
    model::words::Sentence::new("This ZIP is not a kimi-room backup.", "这个 ZIP 不是 kimi-room 的备份。", &[])
}

/// A text file, in whatever encoding it was saved.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, chardetng::Utf8Detection::Allow).decode(bytes).0.into()
}
