use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    styles::build();
    if env::var_os("CARGO_FEATURE_PROBES").is_some() {
        extract_example_room()?;
    }
    Ok(())
}

/// The browser tests run the guide's own example, so that it cannot go stale.
fn extract_example_room() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../docs/addons.md");
    let guide = fs::read_to_string("../docs/addons.md")?;
    let example = guide.split("```rust").nth(1).and_then(|rest| rest.split("```").next());
    let file = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("example_room.rs");
    fs::write(file, example.ok_or(io::Error::other("docs/addons.md has no Rust example"))?)
}
