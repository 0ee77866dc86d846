//! Installs whatever is missing.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;

use crate::{
    fonts,
    shell::{Run, Shell},
};

const WASM: &str = "wasm32-unknown-unknown";
const CARGO_LEPTOS: &str = "0.3.10";
/// Must be the version of the crate in `Cargo.toml`.
const WASM_BINDGEN: &str = "0.2.132";

pub fn for_building(shell: &Shell) -> Result<()> {
    let library = shell.line(&format!("rustc --print target-libdir --target {WASM}")).printed();
    if !library.is_some_and(|folder| Path::new(&folder).exists()) {
        shell.line(&format!("rustup target add {WASM}")).run()?;
    }
    cargo_install(shell, "cargo-leptos", CARGO_LEPTOS, "--features no_downloads cargo-leptos", "0")?;
    cargo_install(shell, "wasm-bindgen", WASM_BINDGEN, "--bin wasm-bindgen wasm-bindgen-cli", "1")?;

    let packages = npm_install_in_cache(shell, "xtask", "npm")?;
    fonts::install(&packages, &shell.root.join("public/fonts"))?;
    shell.line("node xtask/subset-fonts.mjs").arg(packages).arg("public/fonts").run()
}

/// For packages too large to fetch again for each clone. Returns their `node_modules`.
fn npm_install_in_cache(shell: &Shell, source: &str, name: &str) -> Result<PathBuf> {
    let folder = shell.cache.join(name);
    fs::create_dir_all(&folder)?;
    for file in ["package.json", "package-lock.json"] {
        fs::copy(shell.root.join(source).join(file), folder.join(file))?;
    }
    npm_install(shell, &folder)?;
    Ok(folder.join("node_modules"))
}

/// Built with little optimisation, which takes minutes off the first run.
fn cargo_install(shell: &Shell, program: &str, version: &str, package: &str, optimisation: &str) -> Result<()> {
    if shell.command(program).arg("--version").printed().is_some_and(|printed| printed.ends_with(version)) {
        return Ok(());
    }
    eprintln!("\nInstalling {program} {version} in {}. This takes some minutes, once.", shell.tools().display());
    let mut install = shell.line(&format!("cargo install --locked --debug --force {package}@{version} --root"));
    install
        .arg(shell.tools())
        .current_dir(std::env::temp_dir())
        .env_remove("CARGO_TARGET_DIR")
        .env("CARGO_INCREMENTAL", "0");
    let profile = [("DEBUG", "0"), ("DEBUG_ASSERTIONS", "false"), ("OPT_LEVEL", optimisation)];
    install.envs(profile.map(|(name, value)| (format!("CARGO_PROFILE_DEV_{name}"), value))).run()
}

fn npm_install(shell: &Shell, folder: &Path) -> Result<()> {
    let (lock, stamp) = (fs::read(folder.join("package-lock.json"))?, folder.join("node_modules/.installed"));
    if fs::read(&stamp).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    shell.line("npm ci --ignore-scripts --no-audit --no-fund").current_dir(folder).run()?;
    Ok(fs::write(stamp, lock)?)
}

pub fn for_linting(shell: &Shell) -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if shell.line(&format!("cargo {subcommand} --version")).printed().is_none() {
            shell.line(&format!("rustup component add {component}")).run()?;
        }
    }
    npm_install(shell, &shell.root.join("end2end"))
}

pub fn for_browsing(shell: &Shell) -> Result<()> {
    let end2end = shell.root.join("end2end");
    npm_install(shell, &end2end)?;
    let (clis, link) = (npm_install_in_cache(shell, "end2end/clis", "clis")?, shell.root.join("target/clis"));
    if !fs::read_link(&link).is_ok_and(|target| target == clis) {
        fs::create_dir_all(shell.root.join("target"))?;
        link.is_symlink().then(|| fs::remove_file(&link)).transpose()?;
        std::os::unix::fs::symlink(clis, link)?;
    }
    if std::env::var_os("CHROMIUM").is_none() && shell.line("chromium --version").printed().is_none() {
        shell.line("npx playwright install chromium").current_dir(end2end).run()?;
    }
    Ok(())
}
