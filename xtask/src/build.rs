use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};

use crate::{
    shell::{Run, Shell},
    tools,
};

/// Each shell, where it looks under `share`, and for what.
const COMPLETIONS: [(&str, &str, &str); 3] = [
    ("bash", "bash-completion/completions", "kimi-room.bash"),
    ("zsh", "zsh/site-functions", "_kimi-room"),
    ("fish", "fish/vendor_completions.d", "kimi-room.fish"),
];

fn binary_name() -> String {
    format!("kimi-room{EXE_SUFFIX}")
}

/// The site first, since the binary embeds it. Returns the binary.
pub fn release(shell: &Shell) -> Result<PathBuf> {
    tools::for_building(shell)?;
    shell.line("cargo leptos build --release --split --frontend-only").run()?;
    for script in ["pack-chunks", "shorten-imports", "precompress"] {
        shell.line(&format!("node xtask/{script}.mjs target/site")).run()?;
    }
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
    let name = format!("kimi-room-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let packed = dist.join(&name);
    for file in [
        "LICENSE",
        "NOTICE.md",
        "CHANGELOG.md",
        "README.md",
        "README.zh.md",
        ".env.example",
        "deploy/kimi-room.service",
        "deploy/nginx.conf",
    ] {
        put(&packed.join(file), &fs::read(shell.root.join(file))?)?;
    }
    shell.line("cp -R docs ARCHITECTURE.md").arg(&packed).run()?;
    fs::hard_link(dist.join(binary_name()), packed.join(binary_name()))?;
    for (name, _, file) in COMPLETIONS {
        put(&packed.join("completions").join(file), &completions(shell, &dist.join(binary_name()), name)?)?;
    }
    shell.line(&format!("tar -czf {name}.tar.gz {name}")).current_dir(&dist).run()?;
    Ok(fs::remove_dir_all(packed)?)
}

fn put(file: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(file.parent().unwrap_or(file))
        .and_then(|()| fs::write(file, bytes))
        .with_context(|| format!("cannot write {}", file.display()))
}

fn completions(shell: &Shell, binary: &Path, name: &str) -> Result<Vec<u8>> {
    Ok((shell.command(binary).args(["completions", name]).printed().context("the binary wrote no completions")? + "\n")
        .into())
}

/// Under `--root`, or else `~/.local`.
pub fn install(shell: &Shell, arguments: &[String]) -> Result<()> {
    let root = match arguments {
        [] => dirs::home_dir().context("there is no home folder: give --root")?.join(".local"),
        [flag, folder] if flag == "--root" => folder.into(),
        [one] if let Some(folder) = one.strip_prefix("--root=") => folder.into(),
        _ => bail!("usage: cargo xtask install [--root DIR]"),
    };
    // Before the long build, so that a folder which cannot be written is known at once.
    let (place, fresh) = (root.join("bin").join(binary_name()), root.join("bin/.kimi-room.new"));
    put(&fresh, &[])?;
    fs::remove_file(&fresh)?;
    let binary = release(shell)?;
    // Renamed into place, as the old one may be running.
    fs::copy(&binary, &fresh).and_then(|_| fs::rename(&fresh, &place))?;
    for (name, folder, file) in COMPLETIONS {
        put(&root.join("share").join(folder).join(file), &completions(shell, &binary, name)?)?;
    }
    println!("\nInstalled {}. Start it with `kimi-room serve`.", place.display());
    Ok(())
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
        .line("cargo leptos watch --split")
        .env("LEPTOS_HASH_FILES", "false")
        .env("LEPTOS_SITE_ADDR", "127.0.0.1:3002")
        .run()
}
