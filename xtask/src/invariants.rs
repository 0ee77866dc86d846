//! Those of `ARCHITECTURE.md` that a command can check. The browser tests check most of the others.

use std::{fs, path::Path};

use anyhow::{Result, ensure};

/// They run only on a server, or at build time.
const NATIVE_CRATES: [&str; 5] = ["backends", "bridges", "harness", "owner", "styles"];
const USED_BY_A_MACRO: &str = "wasm-bindgen-futures";

struct Package {
    folder: String,
    /// Not those of its tests.
    dependencies: Vec<String>,
    /// Its Rust, tests and build script too.
    code: String,
}

fn code_under(folder: &Path) -> Result<String> {
    let mut code = String::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() && !path.join("Cargo.toml").exists() && !path.ends_with("node_modules") {
            code += &code_under(&path)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            code += &fs::read_to_string(path)?;
        }
    }
    Ok(code)
}

fn packages(root: &Path) -> Result<Vec<Package>> {
    let mut folders = ["app", "frontend", "server", "xtask"].map(String::from).to_vec();
    for parent in ["app", "app/rooms", "crates"] {
        for entry in fs::read_dir(root.join(parent))? {
            folders.push(format!("{parent}/{}", entry?.file_name().display()));
        }
    }
    let read = |folder: String| {
        let manifest = fs::read_to_string(root.join(&folder).join("Cargo.toml"))?;
        let listed =
            manifest.lines().skip_while(|line| *line != "[dependencies]").skip(1).take_while(|line| !line.is_empty());
        // An optional one may serve only generated code.
        let required = listed.filter(|line| !line.contains("optional = true"));
        let dependencies = required.filter_map(|line| line.split(['.', ' ']).next()).map(Into::into).collect();
        Ok(Package { code: code_under(&root.join(&folder))?, folder, dependencies })
    };
    folders.into_iter().filter(|folder| root.join(folder).join("Cargo.toml").exists()).map(read).collect()
}

pub fn check(root: &Path) -> Result<()> {
    let mut faults = Vec::new();
    for Package { folder, dependencies, code } in packages(root)? {
        let name = folder.strip_prefix("crates/");
        for dependency in &dependencies {
            let is_of_the_page =
                dependency.starts_with("leptos") || ["web-sys", "js-sys", "ui", "api", "app"].contains(&&**dependency);
            let rules = [
                (name.is_some() && is_of_the_page, "1: a crate knows no page"),
                (
                    name.is_some_and(|name| !NATIVE_CRATES.contains(&name)) && dependency.starts_with("tokio"),
                    "1: a shared crate knows no tokio",
                ),
                (folder.starts_with("app/rooms/") && dependency.starts_with("room-"), "2: a room knows no other"),
                (
                    dependency != USED_BY_A_MACRO && !code.contains(&format!("{}::", dependency.replace('-', "_"))),
                    "unused",
                ),
            ];
            faults.extend(
                rules
                    .iter()
                    .filter(|(is_broken, _)| *is_broken)
                    .map(|(_, rule)| format!("{folder}, {dependency}: {rule}")),
            );
        }
        if folder.starts_with("app") && code.contains("inner_html") {
            faults.push(format!("{folder}: 9: text only ever becomes a text node"));
        }
    }
    ensure!(faults.is_empty(), "the invariants of ARCHITECTURE.md do not hold:\n{}", faults.join("\n"));
    Ok(())
}
