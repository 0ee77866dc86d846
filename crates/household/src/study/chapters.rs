//! From a plain text to a book: its paragraphs made whole, and its chapters found.

use super::Contents;

/// In characters.
const LONGEST_HEADING: usize = 80;
const NUMERALS: &str = "0123456789０１２３４５６７８９零〇一二三四五六七八九十百千两壹贰叁肆伍陆柒捌玖拾 　";
/// In bytes: a part, for a text with no headings.
const PART: usize = 30_000;

/// What numbers it, which a contents list has too, and its title.
fn heading(line: &str) -> Option<(String, String)> {
    let line = line.trim();
    if line.is_empty() || line.chars().nth(LONGEST_HEADING).is_some() {
        return None;
    }
    let (title, marks) = (line.trim_start_matches('#'), line.bytes().take_while(|byte| *byte == b'#').count());
    let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
    let chinese = || {
        let numeral = title.strip_prefix('第')?;
        let rest = numeral.trim_start_matches(|c| NUMERALS.contains(c));
        let is_sentence = title.chars().count() > 40
            || rest.contains('。')
            || ["回合", "节课", "節課", "回来", "回去"].iter().any(|word| rest.starts_with(word));
        let unit = rest
            .chars()
            .next()
            .filter(|unit| rest.len() < numeral.len() && "章回节節卷".contains(*unit) && !is_sentence)?;
        Some(format!("{}{unit}", numeral[..numeral.len() - rest.len()].trim()))
    };
    let named = || {
        let first = title.split([' ', '：', ':']).next()?.to_lowercase();
        let names = ["序", "序言", "序章", "自序", "楔子", "引子", "尾声", "尾聲", "后记", "後記"];
        let is_named = names.contains(&&*first)
            || ["prologue", "epilogue"].contains(&&*first) && title.len() < 40
            || first.starts_with("番外") && !title.contains('。');
        is_named.then(|| title.clone())
    };
    let english = || {
        let mut words = title.split(' ');
        let (word, number) = (words.next()?, words.next()?.trim_end_matches(['.', ':']));
        let spelled = "one two three four five six seven eight nine ten eleven twelve thir fif twent fort"
            .split(' ')
            .any(|name| number.to_lowercase().starts_with(name));
        let is_number = !number.is_empty()
            && (number.bytes().all(|byte| byte.is_ascii_digit())
                || number.bytes().all(|byte| b"IVXLC".contains(&byte))
                || spelled);
        (["Chapter", "CHAPTER"].contains(&word)
            && is_number
            && words.next().is_none_or(|next| !next.starts_with(char::is_lowercase)))
        .then(|| number.to_uppercase())
    };
    let is_marked = (1..=3).contains(&marks) && line[marks..].starts_with(' ');
    let number = if is_marked { Some(title.clone()) } else { chinese().or_else(english).or_else(named) };
    number.filter(|_| marks == 0 || is_marked).map(|number| (number, title))
}

/// Whether lines end where a column does, and not with their paragraphs.
fn is_hard_wrapped(lines: &[&str]) -> bool {
    let width = |line: &str| line.chars().map(|c| if c > '\u{2E80}' { 2 } else { 1 }).sum::<usize>();
    let inner: Vec<_> = lines
        .windows(2)
        .filter(|pair| pair.iter().all(|line| !line.trim().is_empty()))
        .map(|pair| width(pair[0]))
        .collect();
    inner.len() > 10 && inner.iter().filter(|width| (55..=85).contains(*width)).count() * 10 > inner.len() * 7
}

/// Only line ends are changed: every word is kept.
pub fn from_text(source: &str) -> (String, Contents) {
    let source = source.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<_> = source.trim_matches('\n').lines().map(str::trim_end).collect();
    let (is_wrapped, mut text, mut found, mut runs_on, mut is_fenced) =
        (is_hard_wrapped(&lines), String::new(), Vec::new(), false, false);
    for line in lines {
        is_fenced ^= line.starts_with("```");
        let heading = heading(line).filter(|_| !is_fenced);
        if runs_on && heading.is_none() && !line.is_empty() && !line.starts_with([' ', '　', '\t']) {
            text.pop();
            text.extend((!text.ends_with(|c| c > '\u{2E80}')).then_some(' '));
        } else if line.is_empty() && text.ends_with("\n\n") {
            continue;
        }
        runs_on = is_wrapped && heading.is_none() && line.len() > 45;
        let start = text.len();
        text.extend([heading.as_ref().map_or(line, |(_, title)| title), "\n"]);
        found.extend(heading.map(|(number, title)| (number, title, start, text.len())));
    }
    // A contents list has nothing under its lines, and each of them comes again.
    let last: std::collections::HashMap<_, _> =
        found.iter().zip(0..).map(|((number, ..), index)| (number, index)).collect();
    let is_bare =
        |index: usize| found.get(index + 1).is_some_and(|next| text[found[index].3..next.2].trim().is_empty());
    let is_listed = |index: usize| {
        last[&found[index].0] > index
            && (is_bare(index)
                || index.checked_sub(1).is_some_and(|before| is_bare(before) && last[&found[before].0] > before))
    };
    let mut chapters: Vec<_> = (0..found.len())
        .filter(|index| !is_listed(*index))
        .map(|index| (found[index].1.clone(), found[index].2 as u32))
        .collect();
    if chapters.is_empty() && text.len() > 2 * PART {
        let starts = super::pages::pages(&text).map(|(start, _)| start).collect::<Vec<_>>();
        chapters = starts
            .chunk_by(|a, b| a / PART == b / PART)
            .zip(1..)
            .map(|(starts, number)| (format!("§ {number}"), starts[0] as u32))
            .collect();
    }
    (text, Contents { chapters, ..Contents::default() })
}
