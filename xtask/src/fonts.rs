//! Copies the fonts from their npm packages into `public/fonts`, which git ignores.

use std::{fs, path::Path};

use anyhow::{Context, Result};

const CORMORANT: &str = "@fontsource/cormorant-garamond";
const CORMORANT_FILES: [&str; 4] = ["latin-500-normal", "latin-500-italic", "latin-700-normal", "latin-ext-500-normal"];
const CJK: [&str; 2] = ["@fontsource/noto-serif-sc", "@fontsource/noto-serif-jp"];

pub fn install(packages: &Path, fonts: &Path) -> Result<()> {
    fs::create_dir_all(fonts)?;
    let copy =
        |package: &str, file: &str| write(fonts, file, &fs::read(packages.join(package).join("files").join(file))?);
    CORMORANT_FILES.iter().try_for_each(|file| copy(CORMORANT, &format!("cormorant-garamond-{file}.woff2")))?;

    let mut sheet = String::new();
    for package in CJK {
        for face in fs::read_to_string(packages.join(package).join("400.css"))?.split("@font-face").skip(1) {
            let between = |start, end| {
                face.split_once(start)
                    .and_then(|(_, rest)| Some(rest.split_once(end)?.0))
                    .context("a font's sheet has changed shape")
            };
            let (family, file, range) =
                (between("font-family: ", ';')?, between("url(./files/", ')')?, between("unicode-range: ", ';')?);
            copy(package, file)?;
            sheet += &format!(
                "@font-face{{font-family:{family};font-display:swap;src:url({file});unicode-range:{range}}}\n"
            );
        }
    }
    write(fonts, "cjk.css", sheet.as_bytes())?;
    for package in CJK.into_iter().chain([CORMORANT]) {
        let name = package.rsplit('/').next().unwrap_or(package);
        write(fonts, &format!("LICENSE-{name}.txt"), &fs::read(packages.join(package).join("LICENSE"))?)?;
    }
    Ok(())
}

/// Leaves an unchanged file alone, so that a watcher is not woken.
fn write(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    let file = folder.join(name);
    if !fs::read(&file).is_ok_and(|present| present == bytes) {
        fs::write(&file, bytes).with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(())
}
