//! The site as a folder that any static host can serve from the root of a domain.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{Host, SECURITY_HEADERS, Site, built::Build, cache_control};

pub async fn write_static(out: &Path) -> Result<()> {
    ensure!(!out.exists() || out.read_dir()?.next().is_none(), "{} is not empty", out.display());
    let site = Site::render(Host::Static).await?;
    let write = |path: &str, bytes: &[u8]| {
        let file = out.join(path.trim_start_matches('/'));
        fs::create_dir_all(file.parent().unwrap_or(out))
            .and_then(|()| fs::write(&file, bytes))
            .with_context(|| format!("cannot write {}", file.display()))
    };
    for path in Build::survey("", Host::Static)?.files.keys().chain(site.made.keys()) {
        write(path, &site.find(path, &[]).with_context(|| format!("{path} is gone"))?.bytes)?;
    }

    // All three hosts answer an unknown address with 404.html, which is the app too. They differ in where headers go.
    let rules = [("/", SECURITY_HEADERS.to_vec()), ("/pkg/", vec![("cache-control", cache_control("/pkg/"))])];
    let (mut netlify_and_cloudflare, mut vercel) = (String::new(), Vec::new());
    for (folder, headers) in rules {
        netlify_and_cloudflare += &format!("{folder}*\n");
        netlify_and_cloudflare.extend(headers.iter().map(|(name, value)| format!("  {name}: {value}\n")));
        let headers: Vec<_> = headers.iter().map(|(name, value)| json!({"key": name, "value": value})).collect();
        vercel.push(json!({"source": format!("{folder}(.*)"), "headers": headers}));
    }
    write("_headers", netlify_and_cloudflare.as_bytes())?;
    write("vercel.json", &serde_json::to_vec_pretty(&json!({"headers": vercel}))?)
}
