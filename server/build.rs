//! Says where the built site is, so that a release can embed it.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let root = env::var("LEPTOS_SITE_ROOT").unwrap_or_else(|_| "target/site".into());
    let site = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("..").join(root);
    fs::create_dir_all(&site)?;
    let site = site.canonicalize()?;
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        if !site.join("pkg").is_dir() {
            return Err(io::Error::other(
                "the site has not been built, so this binary would be empty: run `cargo xtask dist`",
            ));
        }
        println!("cargo::rerun-if-changed={}", site.display());
    }
    println!("cargo::rerun-if-env-changed=LEPTOS_SITE_ROOT");
    println!("cargo::rustc-env=KIMI_SITE={}", site.display());
    Ok(())
}
