//! Reading aloud: where a reader would pause, and the recordings that this device keeps.

use sync::{Batch, Database, Result};

/// The device-only list of the blobs that hold recordings, newest first.
pub const RECORDINGS: &str = "recordings";
const MOST_RECORDINGS: usize = 100;

pub fn recording_key(message: &str, voice: &str) -> String {
    format!("speech/{message}/{voice}")
}

pub async fn recordings(database: &Database) -> Result<Vec<String>> {
    Ok(database.local(RECORDINGS).await?.unwrap_or_default().lines().map(Into::into).collect())
}

pub async fn keep_recording(database: &Database, key: String, audio: Vec<u8>) -> Result<Batch> {
    let mut kept = recordings(database).await?;
    kept.insert(0, key.clone());
    let dropped = kept.split_off(kept.len().min(MOST_RECORDINGS)).into_iter().map(|key| (key, None));
    let batch = Batch { blobs: dropped.chain([(key, Some(audio))]).collect(), ..Batch::default() };
    Ok(batch.with_local(RECORDINGS, Some(kept.join("\n"))))
}

/// Pieces of at most `longest` characters, each ending with a sentence where one ends in its second half.
pub fn passages(text: &str, longest: usize) -> impl Iterator<Item = &str> {
    let mut rest = text.trim();
    std::iter::from_fn(move || {
        let end = rest.char_indices().nth(longest).map_or(rest.len(), |(limit, _)| {
            let after = |marks: &str| {
                let mut pauses = rest[..limit].char_indices().rev().take(longest / 2);
                pauses.find(|(_, c)| marks.contains(*c)).map(|(at, c)| at + c.len_utf8())
            };
            after("\n。！？.!?").or_else(|| after(" ，；,;")).unwrap_or(limit)
        });
        let (passage, more) = rest.split_at(end);
        rest = more.trim_start();
        (!passage.is_empty()).then_some(passage)
    })
}
