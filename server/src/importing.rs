//! `kimi-room import`. Every file is read and checked before anything is stored.

use std::{
    collections::{BTreeMap, HashSet},
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use futures::io::AllowStdIo;
use import::{Arrival, Storing, ZIP_SIGNATURE, backup::Backup, check_size, not_a_backup, sillytavern::Reader};
use model::words::Sentence;
use serde_json::json;
use sync::Database;

use crate::{
    home::Home,
    records::{Records, local_offset},
};

enum Found {
    Chat(Box<Arrival>),
    Backup(Box<Backup>),
}

async fn read(path: &Path, database: &Database) -> Result<Found> {
    let (worded, mut file) = (|sentence: Sentence| anyhow!(sentence.english), BufReader::new(File::open(path)?));
    if file.fill_buf()?.starts_with(ZIP_SIGNATURE) {
        let backup = Backup::open(Box::new(AllowStdIo::new(file)), database, &|_| {})
            .await
            .and_then(|backup| backup.ok_or_else(not_a_backup));
        return Ok(Found::Backup(backup.map_err(worded)?.into()));
    }
    check_size(fs::metadata(path)?.len()).map_err(worded)?;
    let (name, bytes) = (path.file_name().unwrap_or_default().to_string_lossy(), fs::read(path)?);
    let mut arrival =
        Reader::new(&name, &bytes, &local_offset, backends::now()).and_then(Reader::finish).map_err(worded)?;
    arrival.avoid_forgotten(database).await?;
    Ok(Found::Chat(arrival.into()))
}

pub async fn import(files: &[PathBuf], home: &Home, is_dry_run: bool, as_json: bool) -> Result<()> {
    let records = Records::open(home).await?;
    let (database, mut all) = (&records.database, Vec::new());
    for path in files {
        all.push((path.display(), read(path, database).await.with_context(|| path.display().to_string())?));
    }
    let (mut imported, mut skipped, mut counted) = (BTreeMap::<String, usize>::new(), Vec::new(), HashSet::new());
    for (path, found) in all {
        match found {
            Found::Backup(mut backup) => {
                backup
                    .contents
                    .new_records
                    .iter()
                    .for_each(|(name, count)| *imported.entry(name.clone()).or_default() += count);
                if !is_dry_run {
                    backup.restore(database, &|_| {}).await?;
                }
            }
            Found::Chat(arrival) => {
                skipped.extend(
                    arrival
                        .skipped
                        .iter()
                        .map(|skip| (format!("{path}: {}", skip.what.english), skip.why.english.clone())),
                );
                let threads = arrival.thread.iter().map(|thread| ("threads", &thread.id));
                for (collection, id) in threads.chain(arrival.messages.iter().map(|message| ("messages", &message.id)))
                {
                    let key = sync::record_key(collection, id);
                    *imported.entry(collection.into()).or_default() +=
                        usize::from(!database.has_known(&key).await? && counted.insert(key));
                }
                if !is_dry_run {
                    let mut storing = Storing::new(&arrival);
                    while storing.step(database).await? {}
                    database.commit(&storing.finish(database).await?.0).await?;
                }
            }
        }
    }
    records.exchange().await?;
    if as_json {
        let skipped: Vec<_> = skipped.iter().map(|(what, why)| json!({"what": what, "why": why})).collect();
        println!("{}", json!({"imported": imported, "skipped": skipped}));
    } else {
        let news: Vec<_> =
            imported.iter().filter(|(_, count)| **count > 0).map(|(name, count)| format!("{name} {count}")).collect();
        println!(
            "{}: {}",
            if is_dry_run { "Would be new" } else { "New" },
            if news.is_empty() { "nothing".into() } else { news.join(", ") }
        );
        skipped.iter().for_each(|(what, why)| println!("Skipped {what}. {why}"));
    }
    Ok(())
}
