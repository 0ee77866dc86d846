//! Runs programs from the checkout's root, with the cached tools on the path.

use std::{
    env,
    ffi::{OsStr, OsString},
    path::PathBuf,
    process::Command,
};

use anyhow::{Context, Result, ensure};

pub struct Shell {
    pub root: PathBuf,
    /// Outside the checkout, so that a fresh clone reuses it.
    pub cache: PathBuf,
    path: OsString,
}

impl Shell {
    pub fn new() -> Result<Self> {
        // Read when run and not when compiled, since clones may share a target folder.
        let manifest = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?);
        let cache =
            env::var_os("KIMI_BUILD_CACHE").map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("kimi-room")));
        let cache = cache.context("there is no cache folder: set KIMI_BUILD_CACHE")?;
        let inherited = env::var_os("PATH").unwrap_or_default();
        // A wasm-opt of the person's own is much faster than npm's, so that one comes last unless theirs is too old.
        let (ours, npm) = (cache.join("tools/bin"), cache.join("npm/node_modules/.bin"));
        let mut folders: Vec<_> = [ours].into_iter().chain(env::split_paths(&inherited)).collect();
        folders.insert(if has_recent_wasm_opt() { folders.len() } else { 1 }, npm);
        Ok(Self {
            root: manifest.parent().context("xtask has no parent")?.into(),
            cache,
            path: env::join_paths(folders)?,
        })
    }

    pub fn tools(&self) -> PathBuf {
        self.cache.join("tools")
    }

    pub fn target(&self) -> PathBuf {
        self.root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root).env("PATH", &self.path);
        // What cargo told xtask about itself would look, to build scripts, like a change that needs a rebuild.
        for (name, _) in env::vars_os().filter(|(name, _)| {
            name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        }) {
            command.env_remove(name);
        }
        command
    }

    /// A program and its arguments, split at spaces. No shell is involved.
    pub fn line(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = self.command(words.next().unwrap_or_default());
        command.args(words);
        command
    }
}

/// Binaryen 108, which Debian ships, exits cleanly and breaks the wasm.
fn has_recent_wasm_opt() -> bool {
    let version = Command::new("wasm-opt").arg("--version").printed().unwrap_or_default();
    version.split_whitespace().find_map(|word| word.parse::<u32>().ok()).is_some_and(|version| version >= 121)
}

pub trait Run {
    fn run(&mut self) -> Result<()>;
    /// What it prints, or `None` if it is missing or fails.
    fn printed(&mut self) -> Option<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let words = [self.get_program()].into_iter().chain(self.get_args()).map(OsStr::to_string_lossy);
        let line = words.collect::<Vec<_>>().join(" ");
        eprintln!("\n» {line}");
        let status = self.status().with_context(|| format!("cannot start `{line}`: is it installed?"))?;
        ensure!(status.success(), "`{line}` failed: {status}");
        Ok(())
    }

    fn printed(&mut self) -> Option<String> {
        let output = self.output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().into())
    }
}
