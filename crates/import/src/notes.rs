//! A text of notes, split into memories by the first rule that applies: headings, dated lines, rules, or paragraphs.

use model::{
    memory::Memory,
    time::{Millis, Zone},
    words::narrow,
};

const GROUP_LENGTH: usize = 800;

fn heading(line: &str) -> Option<&str> {
    let title = line.trim_start_matches('#');
    ((1..=3).contains(&(line.len() - title.len())) && title.starts_with([' ', '\u{3000}'])).then(|| title.trim())
}

/// `2026-03-01`, `2026/3/1`, `2026.3.1` or `2026年3月1日`, at the start.
fn date(line: &str) -> Option<chrono::NaiveDate> {
    let line: String = line.trim_start_matches(['-', '*', '[', ' ']).chars().take(12).map(narrow).collect();
    let mut parts = line
        .split(['-', '/', '.', '年', '月'])
        .map(|part| part.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok());
    chrono::NaiveDate::from_ymd_opt(
        parts.next()?.filter(|year| (1900..2200).contains(year))?.cast_signed(),
        parts.next()??,
        parts.next()??,
    )
}

fn is_rule(line: &str) -> bool {
    line.trim().len() >= 3 && ['-', '*', '_'].iter().any(|mark| line.trim().chars().all(|c| c == *mark))
}

/// All are pending. A dated one takes its date, and the others `now`, in order.
pub fn split(text: &str, zone: &dyn Zone, now: Millis) -> Vec<Memory> {
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    let has = |rule: &dyn Fn(&str) -> bool| text.lines().any(rule);
    let (by_heading, by_date, by_rule) =
        (has(&|line| heading(line).is_some()), has(&|line| date(line).is_some()), has(&is_rule));
    let mut pieces: Vec<(&str, String)> = vec![("", String::new())];
    for line in text.lines() {
        let last = pieces.len() - 1;
        match heading(line) {
            Some(title) => pieces.push((title, String::new())),
            _ if !by_heading && date(line).is_some() => pieces.push(("", format!("{line}\n"))),
            _ if !by_heading && !by_date && is_rule(line) => pieces.push(("", String::new())),
            _ if !(by_heading || by_date || by_rule)
                && line.trim().is_empty()
                && pieces[last].1.chars().count() >= GROUP_LENGTH * 3 / 4 =>
            {
                pieces.push(("", String::new()))
            }
            _ => pieces[last].1.extend([line, "\n"]),
        }
    }
    let memory = |((title, text), index): ((&str, String), Millis)| {
        let dated = date(title).or_else(|| date(&text)).and_then(|day| day.and_hms_opt(12, 0, 0));
        // A heading with nothing under it is all that its memory says.
        let (title, text) = if text.trim().is_empty() { ("", title) } else { (title, text.trim()) };
        Memory::pending(title.into(), text.into(), dated.map_or(now + index, |noon| zone.instant(noon)))
    };
    pieces.into_iter().zip(0..).map(memory).filter(|memory| !memory.text.is_empty()).collect()
}
