//! ZIP files, written and read an entry at a time, so that memory stays far below their size.

use async_zip::{
    Compression, ZipEntryBuilder,
    base::{
        read1::{ZipOptions, seek::ZipArchiveReader},
        write::ZipFileWriter,
    },
};
use futures::{AsyncBufRead, AsyncReadExt, AsyncSeek, AsyncWrite, AsyncWriteExt};
use sync::{Error, Result};

const LARGEST_ENTRY: u64 = 64 << 20;
const MOST_ENTRIES: u64 = 1_000_000;

/// Somewhere to put named files. Every name is one of our own making.
pub trait Files {
    fn add(&mut self, name: &str, bytes: &[u8]) -> impl Future<Output = Result<()>>;
}

pub fn failed(error: impl std::fmt::Display) -> Error {
    Error::Storage(error.to_string())
}

pub struct ZipWriter<'a>(ZipFileWriter<&'a mut (dyn AsyncWrite + Unpin)>);

impl<'a> ZipWriter<'a> {
    pub fn new(out: &'a mut (dyn AsyncWrite + Unpin)) -> Self {
        Self(ZipFileWriter::new(out))
    }

    pub async fn finish(self) -> Result<()> {
        self.0.close().await.map_err(failed)?.flush().await.map_err(failed)
    }
}

impl Files for ZipWriter<'_> {
    async fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let is_text = name.ends_with(".json") || name.ends_with(".md");
        let entry = ZipEntryBuilder::new(name.into(), if is_text { Compression::Deflate } else { Compression::Stored });
        self.0.write_entry_whole(entry.unix_permissions(0o600), bytes).await.map_err(failed)
    }
}

pub trait Source: AsyncBufRead + AsyncSeek + Unpin {}

impl<T: AsyncBufRead + AsyncSeek + Unpin> Source for T {}

pub struct ZipReader {
    archive: ZipArchiveReader<Box<dyn Source>>,
    /// Sorted, each with its place in the file.
    names: Vec<(Vec<u8>, usize)>,
}

fn damaged(error: impl std::fmt::Display) -> Error {
    Error::Unreadable(error.to_string())
}

impl ZipReader {
    pub async fn open(source: Box<dyn Source>) -> Result<Self> {
        let limits = ZipOptions { max_cd_num_files: MOST_ENTRIES, ..ZipOptions::default() };
        let archive = ZipArchiveReader::open_with_options(source, limits).await.map_err(damaged)?;
        let mut names: Vec<_> =
            archive.cdrs().iter().map(|entry| entry.insecure_file_name.as_bytes().to_vec()).zip(0..).collect();
        names.sort();
        Ok(Self { archive, names })
    }

    /// `None` if there is no such entry. Its checksum is checked.
    pub async fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let Ok(found) = self.names.binary_search_by(|(known, _)| known[..].cmp(name.as_bytes())) else {
            return Ok(None);
        };
        let entry = self.entry(self.names[found].1);
        if entry.size > LARGEST_ENTRY {
            return Err(Error::TooLarge { megabytes: (LARGEST_ENTRY >> 20) as usize });
        }
        self.whole(&entry).await.map(Some)
    }

    fn entry(&self, index: usize) -> Entry {
        let listed = &self.archive.cdrs()[index];
        let name = crate::decode(listed.insecure_file_name.as_bytes()).replace('\\', "/");
        Entry { name, size: listed.uncompressed_size().unwrap_or(u64::MAX), index }
    }

    /// By name, without folders and what a Mac adds.
    pub fn entries(&self) -> Vec<Entry> {
        let entries = self.names.iter().map(|(_, index)| self.entry(*index));
        entries
            .filter(|entry| {
                !entry.name.ends_with('/') && !entry.name.starts_with("__MACOSX") && !entry.file_name().starts_with('.')
            })
            .collect()
    }

    pub async fn stream(&mut self, entry: &Entry) -> Result<impl futures::AsyncRead + Unpin> {
        self.archive.file(entry.index).await.map_err(damaged)
    }

    /// No more than its stated size is ever held.
    pub async fn whole(&mut self, entry: &Entry) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream(entry).await?.take(entry.size + 1).read_to_end(&mut bytes).await.map_err(damaged)?;
        if bytes.len() as u64 == entry.size { Ok(bytes) } else { Err(damaged(&entry.name)) }
    }
}

pub struct Entry {
    pub name: String,
    /// Unpacked.
    pub size: u64,
    index: usize,
}

impl Entry {
    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }
}
