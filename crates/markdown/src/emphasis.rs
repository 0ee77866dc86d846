//! CommonMark will not open or close emphasis between punctuation and a letter, which is where Chinese, having no
//! spaces, puts it: `**记得：**带伞`. So an invisible letter goes between the marks and the punctuation while parsing.

// Noncharacters, which Unicode sets aside for a program's own use.
const FILLER: char = '\u{FDD0}';
const TILDE: char = '\u{FDD1}';

/// Chinese, Japanese and Korean script and their full-width punctuation.
fn is_east_asian(c: char) -> bool {
    matches!(c, '\u{2E80}'..='\u{D7AF}' | '\u{F900}'..='\u{FAFF}' | '\u{FE30}'..='\u{FFEF}' | '\u{20000}'..='\u{3FFFF}')
}

fn is_punctuation(c: char) -> bool {
    !c.is_alphanumeric() && !c.is_whitespace()
}

pub(crate) fn padded(source: &str) -> String {
    // Any that the source holds already must not pass for ours. The replacement has the same length.
    let source = source.replace([FILLER, TILDE], "\u{FFFD}");
    // `[Fox]: hello` would define a link and show nothing.
    let source = source.replace("]:", "]\u{FDD0}:");
    let mut padded = String::with_capacity(source.len());
    let mut rest = &*source;
    while let Some(start) = rest.find(['*', '~']) {
        let (text, from_run) = rest.split_at(start);
        let mark = if from_run.starts_with('*') { '*' } else { '~' };
        rest = from_run.trim_start_matches(mark);
        let run = &from_run[..from_run.len() - rest.len()];
        let (before, after) = (text.chars().next_back().unwrap_or(' '), rest.chars().next().unwrap_or(' '));
        let applies = before != '\\' && (is_east_asian(before) || is_east_asian(after));
        padded += text;
        padded.extend((applies && is_punctuation(before) && after.is_alphanumeric()).then_some(FILLER));
        // One tilde is a tone of voice or a range, so it is hidden from the parser.
        if run == "~" && before != '\\' {
            padded.push(TILDE)
        } else {
            padded += run
        }
        padded.extend((applies && before.is_alphanumeric() && is_punctuation(after)).then_some(FILLER));
    }
    padded + rest
}

pub(crate) fn restored(text: &str) -> String {
    text.chars().filter(|c| *c != FILLER).map(|c| if c == TILDE { '~' } else { c }).collect()
}

/// How many bytes of the source a piece of padded text stands for.
pub(crate) fn source_length(padded: &str) -> usize {
    padded
        .chars()
        .map(|c| match c {
            FILLER => 0,
            TILDE => 1,
            _ => c.len_utf8(),
        })
        .sum()
}
