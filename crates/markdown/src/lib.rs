//! Markdown as a flat list of steps that build a tree. Nothing in it can run or fetch: HTML stays text, a picture
//! becomes a link, and a link must be to the web or to mail.

mod emphasis;
mod steps;

pub use steps::{Block, Step, blocks};

/// The words without their marks, on one line, for previews and titles.
pub fn plain(source: &str, most_characters: usize) -> String {
    let start: String = source.chars().take(most_characters.saturating_mul(4)).collect();
    let mut words = String::new();
    for step in blocks(&start).into_iter().flat_map(|block| block.steps) {
        match step {
            Step::Text(text) => words += &text,
            Step::Open("p" | "li" | "br" | "pre" | "td" | "th" | "h3" | "h4") => words.push(' '),
            _ => {}
        }
    }
    words.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(most_characters).collect()
}
