use anyhow::Result;

use crate::{
    build,
    shell::{Run, Shell},
    tools,
};

pub fn everything(shell: &Shell) -> Result<()> {
    quickly(shell).and_then(|()| in_browser(shell, &[]))
}

/// All that needs no browser. The quickest checks come first.
pub fn quickly(shell: &Shell) -> Result<()> {
    crate::invariants::check(&shell.root)?;
    tools::for_linting(shell)?;
    tools::for_building(shell)?;
    for line in [
        "cargo fmt --all --check",
        "end2end/node_modules/.bin/oxlint --deny-warnings",
        "end2end/node_modules/.bin/tsc --project end2end/tsconfig.json",
        "end2end/node_modules/.bin/tsc --project end2end/tsconfig.worker.json",
        "cargo test --locked --workspace --exclude app --exclude api --exclude chat --exclude moving --exclude ui --exclude room-* --exclude frontend --exclude server",
        "cargo clippy --locked --workspace --exclude frontend --all-targets -- --deny warnings",
        "cargo clippy --locked --package frontend --target wasm32-unknown-unknown --features probes -- --deny warnings",
    ] {
        shell.line(line).run()?;
    }
    Ok(())
}

fn in_end2end(shell: &Shell, line: &str) -> Result<std::process::Command> {
    tools::for_browsing(shell)?;
    build::dist(shell)?;
    let mut command = shell.line(line);
    command.current_dir(shell.root.join("end2end"));
    Ok(command)
}

pub fn in_browser(shell: &Shell, arguments: &[String]) -> Result<()> {
    let mut playwright = in_end2end(shell, "npx playwright test")?;
    build::probes(shell)?;
    playwright.args(arguments).run()
}

pub fn bench(shell: &Shell, arguments: &[String]) -> Result<()> {
    in_end2end(shell, "node bench/run.mjs")?.args(arguments).run()
}

pub fn against_llama(shell: &Shell) -> Result<()> {
    let folder = shell.cache.join("llama");
    let (server, python, model) =
        (folder.join("conda/bin/llama-server"), folder.join("python/bin/python"), folder.join("smollm.gguf"));
    if !server.exists() {
        shell
            .line("micromamba create --yes --channel conda-forge llama.cpp=*=cpu* --prefix")
            .arg(folder.join("conda"))
            .run()?;
    }
    if !model.exists() {
        shell.line("python3 -m venv").arg(folder.join("python")).run()?;
        shell.command(&python).args("-m pip install gguf numpy huggingface_hub".split(' ')).run()?;
        let partial = model.with_extension("part");
        shell.command(&python).arg("end2end/llama/smollm-to-gguf.py").arg(&partial).run()?;
        std::fs::rename(partial, &model)?;
    }
    in_end2end(shell, "npx playwright test --config llama/playwright.config.mjs")?
        .env("LLAMA_SERVER", server)
        .env("LLAMA_MODEL", model)
        .run()
}
