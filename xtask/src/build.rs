use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs,
    path::PathBuf,
};

use anyhow::Result;

use crate::{
    shell::{Run, Shell},
    tools,
};

fn binary_name() -> String {
    format!("kimi-room{EXE_SUFFIX}")
}

/// The site first, since the binary embeds it. Returns the binary.
pub fn release(shell: &Shell) -> Result<PathBuf> {
    tools::for_building(shell)?;
    shell.line("cargo leptos build --release --split --frontend-only").run()?;
    shell.line("node xtask/precompress.mjs target/site").run()?;
    // An absolute path, so that clones which share a target folder each embed their own site.
    shell
        .line("cargo build --release --package server")
        .env("LEPTOS_SITE_ROOT", shell.root.join("target/site"))
        .run()?;
    Ok(shell.target().join("release").join(binary_name()))
}

pub fn dist(shell: &Shell) -> Result<()> {
    let (binary, dist) = (release(shell)?, shell.root.join("target/dist"));
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    fs::create_dir_all(&dist)?;
    fs::copy(binary, dist.join(binary_name()))?;
    shell.command(dist.join(binary_name())).args(["site", "--out", "target/dist/site"]).run()?;
    let tarball = format!("target/dist/kimi-room-{}-{ARCH}-{OS}.tar.gz", env!("CARGO_PKG_VERSION"));
    shell.line(&format!("tar -czf {tarball} LICENSE README.md -C target/dist {}", binary_name())).run()
}

/// A second build for the browser tests: with debug checks, rooms to fill the landing, and the store's conformance
/// suite. It is also the "new version" that the update test installs.
pub fn probes(shell: &Shell) -> Result<()> {
    let site = shell.root.join("target/probes/site");
    shell
        .line("cargo leptos build --split --frontend-only --lib-features probes")
        .env("LEPTOS_SITE_ROOT", &site)
        .run()?;
    shell.line("cargo build --package server --features probes").env("LEPTOS_SITE_ROOT", &site).run()?;
    fs::copy(shell.target().join("debug").join(binary_name()), site.with_file_name(binary_name()))?;
    Ok(())
}

/// On a port of its own, where no release has left a service worker.
pub fn watch(shell: &Shell) -> Result<()> {
    tools::for_building(shell)?;
    shell
        .line("cargo leptos watch --split -- serve")
        .env("LEPTOS_HASH_FILES", "false")
        .env("LEPTOS_SITE_ADDR", "127.0.0.1:3002")
        .run()
}
