//! Everything that a browser is sent: the built files, and the pages and service worker that are made from them.
//!
//! A page holds nothing personal, so each is rendered once, and the same HTML serves a static host.

mod built;
mod document;
mod export;
mod pages;
mod worker;

use std::{borrow::Cow, collections::BTreeMap, io::Write};

use anyhow::Result;
use axum::body::Bytes;
pub use export::write_static;
use sha2::{Digest, Sha256};

use self::built::{Build, Built};

pub const NOT_FOUND: &str = "/404.html";

/// A page's own policy is in its head, where it holds on any host. This is the part that only a header can say.
pub const SECURITY_HEADERS: [(&str, &str); 3] = [
    ("content-security-policy", "frame-ancestors 'none'"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Host {
    Server,
    Static,
}

struct Made {
    plain: Bytes,
    brotli: Bytes,
    hash: [u8; 32],
}

pub struct Site {
    made: BTreeMap<String, Made>,
}

pub struct File {
    pub bytes: Bytes,
    pub coding: Option<&'static str>,
    pub media_type: String,
    pub tag: String,
}

pub fn cache_control(path: &str) -> &'static str {
    match path {
        _ if built::is_watching() => "no-store",
        _ if path.starts_with("/pkg/") => "public, max-age=31536000, immutable",
        _ if path.ends_with(".woff2") => "public, max-age=2592000",
        _ => "no-cache",
    }
}

fn hex(hash: &[u8]) -> String {
    hash.iter().take(10).map(|byte| format!("{byte:02x}")).collect()
}

/// The file that holds a route's page on a static host.
fn page_file(route: &str) -> String {
    format!("{}/index.html", route.trim_end_matches('/'))
}

impl Site {
    pub async fn render(host: Host) -> Result<Self> {
        let mut site = Self { made: BTreeMap::new() };
        let css = app::component_css();
        let build = Build::survey(&css, host)?;
        site.add(&build.component_css, css)?;
        let pages = pages::render(&build).await?;
        let routes: Vec<_> = pages.iter().map(|(route, _)| route.clone()).collect();
        for (route, html) in pages {
            site.add(&if route == NOT_FOUND { route } else { page_file(&route) }, html)?;
        }
        let script = worker::script(&build, &routes, &site.made[&build.component_css].hash)?;
        site.add("/sw.js", script)?;
        Ok(site)
    }

    fn add(&mut self, path: &str, text: String) -> Result<()> {
        let mut encoder = brotli::CompressorWriter::new(Vec::new(), 4096, 9, 16);
        encoder.write_all(text.as_bytes())?;
        let made = Made { hash: Sha256::digest(&text).into(), brotli: encoder.into_inner().into(), plain: text.into() };
        self.made.insert(path.into(), made);
        Ok(())
    }

    /// The file or the page at `path`, in the smallest of the `codings` that there is.
    pub fn find(&self, path: &str, codings: &[&str]) -> Option<File> {
        let file = |path: &str, bytes, coding, hash: &[u8]| {
            let media_type = mime_guess::from_path(path).first_or_octet_stream();
            let charset = if media_type.type_() == "text" { "; charset=utf-8" } else { "" };
            File { bytes, coding, media_type: format!("{media_type}{charset}"), tag: format!("W/\"{}\"", hex(hash)) }
        };
        if let Some((path, made)) = self.made.get_key_value(path).or_else(|| self.made.get_key_value(&page_file(path)))
        {
            let (bytes, coding) =
                if codings.contains(&"br") { (&made.brotli, Some("br")) } else { (&made.plain, None) };
            return Some(file(path, bytes.clone(), coding, &made.hash));
        }
        let name = path.strip_prefix('/')?;
        let compressed = [("br", "br"), ("gzip", "gz")].into_iter().filter(|(coding, _)| codings.contains(coding));
        let packed =
            { compressed }.find_map(|(coding, suffix)| Some((coding, Built::get(&format!("{name}.{suffix}"))?)));
        let hash = Built::get(name).or_else(|| Built::get(&format!("{name}.br")))?.metadata.sha256_hash();
        let (coding, data) =
            packed.map(|(coding, file)| (Some(coding), file.data)).or_else(|| Some((None, Built::plain(name)?)))?;
        let bytes = match data {
            Cow::Borrowed(embedded) => Bytes::from_static(embedded),
            Cow::Owned(read) => read.into(),
        };
        Some(file(path, bytes, coding, &hash))
    }
}
