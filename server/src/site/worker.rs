//! Tells the service worker what one whole build is.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::json;

use super::{
    NOT_FOUND,
    built::{Build, Built},
    page_file,
};

fn is_precached(path: &str) -> bool {
    let is_kept_on_use =
        path.starts_with("/images/") || path.starts_with("/fonts/noto-") || path.starts_with("/fonts/LICENSE");
    !is_kept_on_use && path != "/sw.js" && !path.contains("_manifest.")
}

pub fn script(build: &Build, routes: &[String], component_hash: &[u8; 32]) -> Result<String> {
    let files =
        build.files.iter().filter(|(path, _)| is_precached(path)).chain([(&build.component_css, component_hash)]);
    let files: BTreeMap<_, _> =
        files.map(|(path, hash)| (path, format!("sha256-{}", BASE64_STANDARD.encode(hash)))).collect();
    let pages: BTreeMap<_, _> =
        routes.iter().map(|route| (route, if route == NOT_FOUND { route.clone() } else { page_file(route) })).collect();
    let source = Built::plain("sw.js").context("the site has no sw.js")?;
    Ok(format!(
        "self.build = {};\n{}",
        json!({"version": build.version, "pages": pages, "files": files}),
        std::str::from_utf8(&source)?
    ))
}
