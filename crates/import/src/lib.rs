//! File formats, in and out. Nothing in a file is run or fetched.

mod arrival;
pub mod export;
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
