//! Says where the built site is, so that a release can embed it.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let root = env::var("LEPTOS_SITE_ROOT").unwrap_or_else(|_| "target/site".into());
    let site = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("..").join(root);
    fs::create_dir_all(&site)?;
    let site = site.canonicalize()?;
    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    // Cargo leaves this file in what it has checked out for `cargo install --git`.
    let is_fetched = Path::new("../.cargo-ok").exists();
    if (is_release || is_fetched) && !site.join("pkg").is_dir() {
        println!("cargo::error=this binary would have no site in it. In a clone, run `cargo xtask install`");
    }
    if is_release {
        println!("cargo::rerun-if-changed={}", site.display());
    }
    println!("cargo::rerun-if-env-changed=LEPTOS_SITE_ROOT");
    println!("cargo::rustc-env=KIMI_SITE={}", site.display());
    Ok(())
}
