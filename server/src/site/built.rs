//! What cargo-leptos built. A release has it inside the binary; a debug build reads it from disk.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap},
};

use anyhow::{Context, Result};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use super::{Host, hex};

#[derive(Embed)]
#[folder = "$KIMI_SITE"]
pub struct Built;

impl Built {
    /// A release holds most files only in compressed forms, as nearly every client takes one.
    pub fn plain(name: &str) -> Option<Cow<'static, [u8]>> {
        Self::get(name).map(|file| file.data).or_else(|| {
            let mut bytes = Vec::new();
            brotli::BrotliDecompress(&mut &*Self::get(&format!("{name}.br"))?.data, &mut bytes)
                .ok()
                .map(|()| bytes.into())
        })
    }
}

const PICTURE_TYPES: [&str; 7] = ["jpg", "jpeg", "png", "webp", "avif", "gif", "svg"];
const UNSAFE_IN_PATHS: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'%').add(b'?').add(b'<').add(b'>');

pub fn is_watching() -> bool {
    std::env::var_os("LEPTOS_WATCH").is_some()
}

#[derive(Clone)]
pub struct Build {
    pub host: Host,
    /// Changes when anything that a browser is sent does.
    pub version: String,
    /// Each file's path and SHA-256.
    pub files: BTreeMap<String, [u8; 32]>,
    pub script: String,
    pub wasm: String,
    pub global_css: String,
    pub component_css: String,
    pub chunk_loader: String,
    /// The chunks that each lazy route needs.
    pub chunks: HashMap<String, Vec<String>>,
}

impl Build {
    pub fn survey(component_css: &str, host: Host) -> Result<Self> {
        let is_original = |name: &str| {
            !name.ends_with(".br")
                && !name.ends_with(".gz")
                && !name.starts_with('.')
                && !name.contains("/.")
                && !name.ends_with(".ts")
        };
        let names = Built::iter().filter(|name| is_original(name));
        let compressed = Built::get(".compressed.json").map(|list| serde_json::from_slice(&list.data)).transpose()?;
        let mut files: BTreeMap<String, [u8; 32]> = compressed.unwrap_or_default();
        files.extend(names.filter_map(|name| Some((format!("/{name}"), Built::get(&name)?.metadata.sha256_hash()))));
        let in_pkg = |stem: &str, extension: &str| {
            let found =
                files.keys().find(|path| path.starts_with(&format!("/pkg/{stem}.")) && path.ends_with(extension));
            found.cloned().with_context(|| {
                format!(
                    "the site has no {stem}{extension}: build it with `cargo xtask run`, or give cargo-leptos `--split`"
                )
            })
        };
        let manifest =
            Built::get(&in_pkg("__wasm_split_manifest", ".json")?[1..]).context("the list of chunks is gone")?;
        let stamp = Sha256::new()
            .chain_update(component_css)
            .chain_update(app::ICONS)
            .chain_update(super::document::SOURCE)
            .chain_update([host as u8]);
        Ok(Self {
            host,
            version: hex(&files
                .iter()
                .fold(stamp, |stamp, (path, hash)| stamp.chain_update(path).chain_update(hash))
                .finalize()),
            script: in_pkg("kimi-room", ".js")?,
            wasm: in_pkg("kimi-room", ".wasm")?,
            global_css: in_pkg("kimi-room", ".css")?,
            component_css: format!("/pkg/components.{}.css", hex(&Sha256::digest(component_css))),
            chunk_loader: in_pkg("__wasm_split", ".js")?,
            chunks: serde_json::from_slice(&manifest.data)?,
            files,
        })
    }

    /// The addresses of the pictures in `public/images`, with a space between each.
    pub fn pictures(&self) -> String {
        let is_picture =
            |path: &&String| path.rsplit('.').next().is_some_and(|end| PICTURE_TYPES.contains(&&*end.to_lowercase()));
        let pictures = self.files.keys().filter(|path| path.starts_with("/images/")).filter(is_picture);
        pictures.map(|path| utf8_percent_encode(path, UNSAFE_IN_PATHS).to_string()).collect::<Vec<_>>().join(" ")
    }
}
