use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use chrono::{DateTime, Local, Offset};
use import::{Arrival, check_size, sillytavern::Reader};
use model::{time::Millis, words::Sentence};
use serde_json::json;

fn local_offset(at: Millis) -> Millis {
    let local = DateTime::from_timestamp_millis(at).unwrap_or_default().with_timezone(&Local);
    Millis::from(local.offset().fix().local_minus_utc()) * 1000
}

fn read(path: &Path) -> Result<Arrival> {
    let worded = |sentence: Sentence| anyhow!(sentence.english);
    check_size(fs::metadata(path)?.len()).map_err(worded)?;
    let (name, bytes) = (path.file_name().unwrap_or_default().to_string_lossy(), fs::read(path)?);
    Reader::new(&name, &bytes, &local_offset, Local::now().timestamp_millis()).and_then(Reader::finish).map_err(worded)
}

pub fn report(files: &[PathBuf], as_json: bool) -> Result<()> {
    let (mut threads, mut messages, mut skipped) = (HashSet::new(), HashSet::new(), Vec::new());
    for path in files {
        let arrival = read(path).with_context(|| path.display().to_string())?;
        threads.extend(arrival.thread.map(|thread| thread.id));
        messages.extend(arrival.messages.into_iter().map(|message| message.id));
        skipped.extend(
            arrival
                .skipped
                .into_iter()
                .map(|skip| (format!("{}: {}", path.display(), skip.what.english), skip.why.english)),
        );
    }
    if as_json {
        let skipped: Vec<_> = skipped.iter().map(|(what, why)| json!({"what": what, "why": why})).collect();
        println!("{}", json!({"imported": {"threads": threads.len(), "messages": messages.len()}, "skipped": skipped}));
    } else {
        println!("Conversations: {}\nMessages: {}", threads.len(), messages.len());
        skipped.iter().for_each(|(what, why)| println!("Skipped {what}. {why}"));
    }
    Ok(())
}
