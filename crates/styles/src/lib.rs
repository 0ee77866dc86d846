//! Scopes each `.css` file under a crate's `src` to one class, from that crate's `build.rs`.
//!
//! This drives `stylers_core` and not the stylers macros, which need nightly, give two sheets of equal length the same
//! class, and mangle `.a > .b`. The engine itself is sound on tidy input, so lightningcss tidies first.

use std::{env, fmt::Write, fs, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use lightningcss::{
    stylesheet::{ParserOptions, PrinterOptions, StyleSheet},
    targets::{Features, Targets},
};
use stylers_core::Class;
use walkdir::WalkDir;

/// Writes `$OUT_DIR/styles.rs`: a class constant for each sheet (`foyer/seal.css` gives `FOYER_SEAL`), and `CSS`.
///
/// # Panics
/// On a CSS error, which fails the build.
pub fn build() {
    println!("cargo::rerun-if-changed=src");
    if let Err(error) = write_module() {
        panic!("{error:#}");
    }
}

fn write_module() -> Result<()> {
    let package = env::var("CARGO_PKG_NAME")?;
    let (mut module, mut css) = (String::new(), String::new());
    for entry in WalkDir::new("src").sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "css") {
            continue;
        }
        let name = path.strip_prefix("src")?.with_extension("").to_string_lossy().replace(['/', '\\'], "_");
        let class = format!("{package}-{name}");
        css += &scope(&fs::read_to_string(&path)?, &class).with_context(|| format!("in {}", path.display()))?;
        writeln!(module, "pub(crate) const {}: &str = {class:?};", name.to_uppercase())?;
    }
    writeln!(module, "pub const CSS: &str = {css:?};")?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("styles.rs"), module)?)
}

fn scope(source: &str, class: &str) -> Result<String> {
    let tidy = spaced(&minify(source)?);
    let scoped = minify(&stylers_core::from_str(&tidy, &Class::new(class.into())))?;
    let blocks = |css: &str| css.matches('{').count();
    ensure!(blocks(&scoped) == blocks(&tidy), "stylers dropped rules: do not open an at-rule with another at-rule");
    // Its mistakes show as the class standing for an element of its own.
    let selector = format!(".{class}");
    let stands_alone = |at: usize| {
        scoped[..at].ends_with([' ', ',', '{', '}', '>']) && !scoped[at + selector.len()..].starts_with(':')
    };
    ensure!(
        !scoped.match_indices(&selector).any(|(at, _)| stands_alone(at)),
        "stylers mangled a selector: split its list, or avoid `*`"
    );
    Ok(scoped)
}

/// Without a space after its comma, stylers leaves the second selector of `.a:hover,.b` global. With one after
/// `:deep(…),` it takes the space for a descendant.
fn spaced(css: &str) -> String {
    let css = css.replace(',', ", ");
    let mut pieces = css.split(":deep(");
    let mut spaced = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (inside, after) = piece.split_at(piece.find(')').unwrap_or(0));
        spaced.extend([":deep(", inside]);
        spaced += &after.strip_prefix("), ").map_or(after.into(), |rest| format!("),{rest}"));
    }
    spaced
}

fn minify(css: &str) -> Result<String> {
    let sheet = StyleSheet::parse(css, ParserOptions::default()).map_err(|error| anyhow!("{error}"))?;
    let targets = Targets { include: Features::Nesting, ..Targets::default() };
    Ok(sheet.to_css(PrinterOptions { minify: true, targets, ..PrinterOptions::default() })?.code)
}

#[cfg(test)]
mod tests {
    use super::scope;

    #[test]
    fn every_selector_is_scoped() {
        let css = scope(".a:hover, .b { color: red; & > .c { top: 0 } } @media (width > 9px) { .d { top: 0 } }", "s");
        let css = css.unwrap();
        assert!(css.starts_with(".a.s:hover,.b.s{color:red}"), "{css}");
        assert!(css.contains(">.c.s{top:0}") && css.ends_with("{.d.s{top:0}}"), "{css}");
    }

    #[test]
    fn deep_selectors_reach_out_of_the_scope() {
        assert_eq!(scope(".a :deep(p) { top: 0 }", "s").unwrap(), ".a.s p{top:0}");
        assert_eq!(scope(".a :deep(p), .a :deep(b), .c { top: 0 }", "s").unwrap(), ".a.s p,.a.s b,.c.s{top:0}");
    }

    #[test]
    fn broken_css_is_an_error() {
        assert!(scope(".a { color: red; } } ..b {", "s").is_err());
    }
}
