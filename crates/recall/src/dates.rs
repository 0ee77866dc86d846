//! The stretch of days that a message names: "last week", "上个月", "8 May 2023".

use chrono::{Datelike, Days, Months, NaiveDate};

use crate::terms::runs;

/// From the first day up to, but not including, the second.
pub type Period = (NaiveDate, NaiveDate);

#[derive(Debug, Clone, PartialEq)]
pub struct Named {
    pub days: Period,
    /// No year was given, so the same days of earlier years count too.
    pub is_yearly: bool,
    /// The words that named it, which are no topic.
    pub words: Vec<String>,
}

#[derive(Clone, Copy)]
enum Unit {
    Day,
    Weekend,
    Week,
    Month,
    Year,
}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const COUNTS: [&str; 11] = ["a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// Each with how many of its unit ago it is, and how many it covers. The longer phrases come first.
const RELATIVE: [(&str, Unit, u32, u32); 17] = [
    ("day before yesterday|前天|前晚", Unit::Day, 2, 1),
    ("yesterday|last night|昨天|昨晚|昨夜|昨儿", Unit::Day, 1, 1),
    ("this morning|earlier today|今早|今天早上|今天上午", Unit::Day, 0, 1),
    ("other day|few days ago|couple of days ago|前几天|前两天|几天前", Unit::Day, 7, 7),
    ("last weekend|at the weekend|over the weekend|上周末|上个周末", Unit::Weekend, 1, 1),
    ("week before last|上上周|上上个星期", Unit::Week, 2, 1),
    ("last week|上周|上星期|上个星期|上礼拜|上个礼拜", Unit::Week, 1, 1),
    ("this week|这周|本周|这个星期", Unit::Week, 0, 1),
    ("few weeks ago|couple of weeks ago|前几周|前阵子|前段时间", Unit::Week, 5, 5),
    ("上上个月", Unit::Month, 2, 1),
    ("last month|上个月|上月", Unit::Month, 1, 1),
    ("this month|这个月|本月", Unit::Month, 0, 1),
    ("few months ago|couple of months ago|前几个月|几个月前", Unit::Month, 5, 4),
    ("前年", Unit::Year, 2, 1),
    ("last year|去年", Unit::Year, 1, 1),
    ("this year|今年", Unit::Year, 0, 1),
    ("recently|lately|最近", Unit::Day, 21, 22),
];
const SEASONS: [(&str, u32); 4] =
    [("spring|春天", 3), ("summer|夏天", 6), ("autumn|the fall|秋天", 9), ("winter|冬天", 12)];

fn ago(today: NaiveDate, unit: Unit, count: u32, length: u32) -> Option<Period> {
    let monday = today.checked_sub_days(Days::new(today.weekday().num_days_from_monday().into()))?;
    let days = |from: NaiveDate, back: u32, length: u32| {
        let start = from.checked_sub_days(Days::new(back.into()))?;
        Some((start, start.checked_add_days(Days::new(length.into()))?))
    };
    let months = |from: NaiveDate, back, length| {
        from.checked_sub_months(Months::new(back))
            .and_then(|start| Some((start, start.checked_add_months(Months::new(length))?)))
    };
    match unit {
        Unit::Day => days(today, count, length),
        Unit::Weekend => days(monday, 2, 2),
        Unit::Week => days(monday, 7 * count, 7 * length),
        Unit::Month => months(today.with_day(1)?, count, length),
        Unit::Year => months(today.with_ordinal(1)?, 12 * count, 12 * length),
    }
}

/// Up to 99 in Chinese numerals, or any number in digits.
fn number(text: &str) -> Option<u32> {
    let digit = |text: &str| {
        if text == "两" {
            Some(2)
        } else {
            "零一二三四五六七八九".chars().position(|c| text.chars().eq([c])).map(|at| at as u32)
        }
    };
    match text.split_once('十') {
        Some((tens, ones)) => {
            Some(if tens.is_empty() { 1 } else { digit(tens)? } * 10 + if ones.is_empty() { 0 } else { digit(ones)? })
        }
        None => text.parse().ok().or_else(|| digit(text)),
    }
}

/// The number just before `mark`, and both as they were written.
fn number_before<'a>(text: &'a str, mark: &str) -> Option<(u32, &'a str)> {
    text.match_indices(mark).find_map(|(at, _)| {
        let start = text[..at]
            .trim_end()
            .trim_end_matches(|c: char| c.is_ascii_digit() || "一二两三四五六七八九十".contains(c))
            .len();
        Some((number(text[start..at].trim())?, &text[start..at + mark.len()]))
    })
}

/// Whichever of a day, a month and a year were written, and the words for them.
#[derive(Default)]
struct Written {
    year: Option<u32>,
    month: Option<u32>,
    day: Option<u32>,
    words: Vec<String>,
}

impl Written {
    fn read(text: &str) -> Self {
        let (words, mut written): (Vec<_>, _) = (runs(text).collect(), Self::default());
        let year = |word: &str| word.parse().ok().filter(|year| (1990..2100).contains(year));
        let day = |word: &str| {
            word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse().ok().filter(|day| (1..=31).contains(day))
        };
        let at = |index: usize| words.get(index).copied().unwrap_or_default();
        for (index, word) in words.iter().enumerate() {
            let (before, after) = (at(index.wrapping_sub(1)), at(index + 1));
            let nearby = [before, after, if before == "of" { at(index.wrapping_sub(2)) } else { "" }]
                .into_iter()
                .find(|word| day(word).is_some());
            let month = MONTHS
                .iter()
                .position(|month| month == word || (nearby.is_some() && word.len() >= 3 && month.starts_with(word)));
            // These two are verbs as well.
            let is_sure = !["may", "march"].contains(word)
                || nearby.is_some()
                || year(after).is_some()
                || ["in", "last", "of", "since"].contains(&before);
            if let Some(month) = month.filter(|_| is_sure && written.month.is_none()) {
                (written.month, written.day) = (Some(month as u32 + 1), nearby.and_then(day));
                written.words.extend([*word].into_iter().chain(nearby).map(Into::into));
            } else if let Some(year) = year(word).filter(|_| written.year.is_none()) {
                written.year = Some(year);
                written.words.push((*word).into());
                if text.contains(&format!("{word}-{after}-")) || text.contains(&format!("{word}/{after}/")) {
                    (written.month, written.day) = (after.parse().ok(), day(at(index + 2)));
                    written.words.extend([after, at(index + 2)].map(Into::into));
                }
            }
        }
        if let Some((month, words)) = number_before(text, "月").filter(|(month, _)| (1..=12).contains(month)) {
            let day = number_before(text, "号").or_else(|| number_before(text, "日"));
            (written.month, written.day) = (Some(month), day.map(|(day, _)| day));
            written.words.extend([words, "月份"].into_iter().chain(day.map(|(_, words)| words)).map(Into::into));
        }
        written
    }
}

fn relative(text: &str, today: NaiveDate) -> Option<(Period, String)> {
    for (unit, english, chinese) in [
        (Unit::Day, "day", "天前"),
        (Unit::Week, "week", "周前"),
        (Unit::Month, "month", "个月前"),
        (Unit::Year, "year", "年前"),
    ] {
        let words: Vec<_> = runs(text).collect();
        let said = words
            .windows(3)
            .find(|three| three[1].trim_end_matches('s') == english && three[2] == "ago")
            .and_then(|three| {
                Some((
                    three[0].parse().ok().or_else(|| {
                        COUNTS.iter().position(|count| *count == three[0]).map(|count| count.max(1) as u32)
                    })?,
                    three.join(" "),
                ))
            });
        if let Some((count @ ..400, words)) =
            said.or_else(|| number_before(text, chinese).map(|(count, words)| (count, words.into())))
        {
            return Some((ago(today, unit, count, 1)?, words));
        }
    }
    let since_monday = today.weekday().num_days_from_monday();
    for (index, (english, chinese)) in (0..).zip(WEEKDAYS.into_iter().zip("一二三四五六日".chars())) {
        let latest = (since_monday + 6 - index) % 7 + 1;
        let phrases = [
            (format!("上周{chinese}"), since_monday + 7 - index),
            (format!("last {english}"), latest),
            (format!("on {english}"), latest),
            (format!("周{chinese}"), latest),
        ];
        if let Some((words, back)) =
            phrases.into_iter().find(|(words, _)| text.contains(words) && !text.contains(&format!("下{words}")))
        {
            return Some((ago(today, Unit::Day, back, 1)?, words));
        }
    }
    RELATIVE.iter().find_map(|(phrases, unit, count, length)| {
        let words = phrases.split('|').find(|phrase| text.contains(phrase))?;
        Some((ago(today, *unit, *count, *length)?, words.into()))
    })
}

/// `text` is folded.
pub fn named(text: &str, today: NaiveDate) -> Option<Named> {
    let (Written { year, month, day, mut words }, relative) = (Written::read(text), relative(text, today));
    let season =
        SEASONS.iter().find_map(|(names, month)| Some((names.split('|').find(|name| text.contains(name))?, *month)));
    // "去年十月" gives its year by a relative word.
    let whole_year = relative.as_ref().filter(|((start, end), _)| (*end - *start).num_days() > 360);
    let year = year.map(u32::cast_signed).or(whole_year.map(|((start, _), _)| start.year()));
    let (month, months) = match (month, season) {
        (Some(month), _) => (month, 1),
        (None, Some((_, month))) if relative.is_none() || whole_year.is_some() => (month, 3),
        _ if relative.is_some() => {
            return relative.map(|(days, words)| Named { days, is_yearly: false, words: vec![words] });
        }
        _ => (1, year.map(|_| 12)?),
    };
    let on = |year| NaiveDate::from_ymd_opt(year, month, day.unwrap_or(1));
    let start =
        year.map_or_else(|| on(today.year()).filter(|start| *start <= today).or_else(|| on(today.year() - 1)), on)?;
    let end = if day.is_some() { start.succ_opt() } else { start.checked_add_months(Months::new(months)) }?;
    words.extend(whole_year.map(|(_, words)| words.clone()));
    Some(Named { days: (start, end), is_yearly: year.is_none(), words })
}
