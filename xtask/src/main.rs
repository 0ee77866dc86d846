//! The project's chores. Each does its own set-up on a machine that has Rust and Node.

mod build;
mod check;
mod fonts;
mod invariants;
mod shell;
mod tools;

use std::{env, process::ExitCode};

use anyhow::{Result, bail};

use crate::shell::{Run, Shell};

const USAGE: &str = "\
cargo xtask <task>

  run [ARGS]    Build, and serve on 127.0.0.1:3000. ARGS go to `kimi-room serve`
  dev           Serve on 127.0.0.1:3002, and rebuild on every edit
  dist          Build target/dist: one self-contained binary, its tarball, and the static site
  install       Build, and put the binary and its completions in ~/.local, or under --root DIR
  check         Invariants, format, lint, types and Rust tests
  test          All of those, and the browser tests
  e2e [ARGS]    Build, and run only the browser tests. ARGS go to Playwright
  llama         Make the newcomer's journey against a real llama-server (needs micromamba and Python)
  bench [ARGS]  Build, and print the benchmark tables. See docs/benchmarks.md
  art           Redraw public/art and public/icons (needs rsvg-convert and ImageMagick)
  setup         Only install the tools and fonts, for using cargo-leptos directly";

fn run() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let Some((task, rest)) = arguments.split_first() else { bail!("{USAGE}") };
    let shell = Shell::new()?;
    match &**task {
        "run" => shell.command(build::release(&shell)?).arg("serve").args(rest).run(),
        "dev" => build::watch(&shell),
        "dist" => build::dist(&shell),
        "install" => build::install(&shell, rest),
        "check" => check::quickly(&shell),
        "test" => check::everything(&shell),
        "e2e" => check::in_browser(&shell, rest),
        "llama" => check::against_llama(&shell),
        "bench" => check::bench(&shell, rest),
        "art" => "grain atlas/draw calendar/draw disc/draw ephemera/draw flowers/draw keepsakes/draw landscapes/draw ornaments/draw rooms/draw study/draw windows/draw".split(' ')
            .try_for_each(|script| shell.line(&format!("node xtask/art/{script}.mjs")).run()),
        "setup" => {
            tools::for_linting(&shell)?;
            tools::for_building(&shell).map(|()| println!("Put {} on your PATH.", shell.tools().join("bin").display()))
        }
        _ => bail!("{USAGE}"),
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}
