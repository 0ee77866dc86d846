//! `kimi-room export`, and the server's daily snapshots.

use std::{
    fs::{self, DirBuilder},
    io::BufWriter,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use backends::Backend;
use futures::{AsyncWrite, io::AllowStdIo};
use import::{
    archive::{Files, failed},
    backup, everything,
};
use model::settings::Settings;
use sync::Log;

use crate::{home::Home, records::Records};

const SNAPSHOTS_KEPT: usize = 7;
const FIRST_LOOK_AFTER: Duration = Duration::from_secs(2);
const LOOK_EVERY: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// One file that restores everything
    Backup,
    /// One document of every live record
    Json,
    /// A folder that opens as an Obsidian vault
    Markdown,
}

/// The file appears whole or not at all, and only its owner may read it.
async fn write_file(
    out: &Path,
    write: impl AsyncFnOnce(&mut (dyn AsyncWrite + Unpin)) -> sync::Result<()>,
) -> Result<()> {
    let file = tempfile::NamedTempFile::new_in(std::path::absolute(out)?.parent().context("it has no folder")?)?;
    write(&mut AllowStdIo::new(BufWriter::new(file.as_file()))).await?;
    file.as_file().sync_all()?;
    file.persist(out)?;
    Ok(())
}

async fn write_backup(log: &dyn Log, out: &Path) -> Result<()> {
    write_file(out, async |file| backup::write(log, Vec::new(), backends::now(), file, &|_| {}).await).await
}

fn make_private_folder(path: &Path) -> std::io::Result<()> {
    DirBuilder::new().mode(0o700).recursive(true).create(path)
}

struct Folder<'a>(&'a Path);

impl Files for Folder<'_> {
    async fn add(&mut self, name: &str, bytes: &[u8]) -> sync::Result<()> {
        let file = self.0.join(name);
        make_private_folder(file.parent().unwrap_or(self.0)).and_then(|()| fs::write(file, bytes)).map_err(failed)
    }
}

pub async fn export(home: &Home, format: Format, out: &Path) -> Result<()> {
    let written = async {
        match format {
            Format::Backup => write_backup(&*home.backend()?.open().await?, out).await,
            Format::Json => {
                let records = Records::open(&home.backend()?).await?;
                write_file(out, async |file| everything::write_json(&records.database, file).await).await
            }
            Format::Markdown => {
                ensure!(!out.exists() || out.read_dir()?.next().is_none(), "it is not empty");
                make_private_folder(out)?;
                let records = Records::open(&home.backend()?).await?;
                let language =
                    records.database.get_or_default::<Settings>(Settings::ID).await?.value.language.unwrap_or_default();
                Ok(everything::write_vault(&records.database, &records.zone().await?, language, &mut Folder(out))
                    .await?)
            }
        }
    };
    written.await.with_context(|| format!("cannot write {}", out.display()))
}

/// Today's, unless it is there. Then all but the newest are removed.
async fn snapshot(backend: &Backend, folder: &Path) -> Result<()> {
    let file = folder.join(format!("{}.zip", chrono::Utc::now().date_naive()));
    if file.exists() || matches!(backend, Backend::Sqlite(file) if !file.exists()) {
        return Ok(());
    }
    let log = backend.open().await?;
    // An empty log's snapshots would push out the ones that could refill it.
    if log.state().await?.heads.is_empty() {
        return Ok(());
    }
    make_private_folder(folder)?;
    write_backup(&*log, &file).await?;
    let (mut dated, mut stale) = (Vec::new(), Vec::new());
    for entry in folder.read_dir()? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        // A temporary file is what a killed server left of a snapshot.
        stale.extend(name.starts_with(".tmp").then(|| name.clone()));
        dated.extend(name.strip_suffix(".zip").and_then(model::time::parse_date).map(|_| name.clone()));
    }
    dated.sort();
    Ok(stale
        .iter()
        .chain(dated.iter().rev().skip(SNAPSHOTS_KEPT))
        .try_for_each(|name| fs::remove_file(folder.join(name)))?)
}

/// On a thread and a connection of its own, so that sync never waits for it.
pub fn keep_snapshots(backend: Backend, folder: PathBuf) {
    let runtime = tokio::runtime::Handle::current();
    std::thread::spawn(move || {
        std::thread::sleep(FIRST_LOOK_AFTER);
        loop {
            if let Err(error) = runtime.block_on(snapshot(&backend, &folder)) {
                eprintln!("kimi-room: today's snapshot failed: {error:#}");
            }
            std::thread::sleep(LOOK_EVERY);
        }
    });
}
