//! Dates and amounts as banks and spreadsheets spell them.

use chrono::{Days, NaiveDate, NaiveDateTime, NaiveTime};
use household::finance::{Direction, parse_currency};
use model::{
    numbers::{Misread, in_units, split_number},
    words::narrow,
};

/// As our own export has them.
pub(super) const DIRECTIONS: [&str; 3] = ["spent", "received", "transfer"];

/// Without its padding, and without what keeps a spreadsheet from reading it as a number or a formula.
pub(super) fn tidy(cell: &str) -> String {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    let cell = cell.trim_start_matches('=').strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
    let cell =
        cell.strip_prefix(['\'', '`']).filter(|rest| !rest.starts_with(char::is_alphabetic)).unwrap_or(cell).trim();
    if cell == "/" { String::new() } else { cell.into() }
}

pub(super) fn direction(cell: &str) -> Option<Direction> {
    let names = [
        "spent|支出|debit|dr|d|out|expense|withdrawal|借|支",
        "received|收入|credit|cr|c|in|income|deposit|贷|收",
        "transfer|不计收支|其他|中性交易",
    ];
    names
        .iter()
        .position(|names| names.split('|').any(|name| name.eq_ignore_ascii_case(cell)))
        .map(|index| Direction::ALL[index])
}

/// Its two readings, which are the same unless it starts with a day and a month in figures.
#[derive(Debug, Clone, Copy)]
pub(super) struct Date {
    pub day_first: Option<NaiveDateTime>,
    pub month_first: Option<NaiveDateTime>,
}

impl Date {
    pub fn read(cell: &str) -> Option<Self> {
        let text: String = cell.chars().take(60).map(|c| narrow(c).to_ascii_lowercase()).collect();
        if text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(':') {
            return None;
        }
        let words: Vec<_> = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect();
        let is_one_of = |names: &str, word: &str| names.split(' ').position(|name| word.starts_with(name));
        let named = words.iter().find_map(|word| is_one_of("jan feb mar apr may jun jul aug sep oct nov dec", word));
        if words
            .iter()
            .filter(|word| is_one_of("mon tue wed thu fri sat sun am pm t z st nd rd utc gmt", word).is_none())
            .count()
            > named.iter().count()
        {
            return None;
        }
        let mut figures: Vec<_> =
            text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
        match figures[..] {
            [run, ..] if [8, 14].contains(&run.len()) => drop(
                figures.splice(..1, [0..4, 4..6, 6..8, 8..10, 10..12].into_iter().filter_map(|part| run.get(part))),
            ),
            // A spreadsheet's count of days.
            [serial] | [serial, _] if serial.len() == 5 && text.starts_with(serial) => {
                let days = text.parse::<f64>().ok().filter(|days| (30_000.0..60_000.0).contains(days))?;
                let time = NaiveTime::from_num_seconds_from_midnight_opt((days.fract() * 86_400.0).round() as u32, 0)?;
                let at = Some((NaiveDate::from_ymd_opt(1899, 12, 30)? + Days::new(days as u64)).and_time(time));
                return Some(Self { day_first: at, month_first: at });
            }
            _ => {}
        }
        let (is_year_first, mut numbers) = (
            figures.first()?.len() == 4,
            figures.iter().map(|digits| digits.parse::<u32>().ok()).collect::<Option<Vec<_>>>()?,
        );
        named.into_iter().for_each(|month| numbers.insert(1, month as u32 + 1));
        let [first, second, third, ref clock @ ..] = numbers[..] else { return None };
        let is_afternoon = words.contains(&"pm") || text.contains("下午");
        let time = match *clock {
            [] => NaiveTime::MIN,
            [hour, minute, ..] => NaiveTime::from_hms_opt(
                if is_afternoon || words.contains(&"am") || text.contains("上午") {
                    hour % 12 + 12 * u32::from(is_afternoon)
                } else {
                    hour
                },
                minute,
                0,
            )?,
            _ => return None,
        };
        let on = |year: u32, month, day| {
            let year = Some(if year < 70 {
                year + 2000
            } else if year < 100 {
                year + 1900
            } else {
                year
            })
            .filter(|year| (1900..2200).contains(year))?;
            Some(NaiveDate::from_ymd_opt(year as i32, month, day)?.and_time(time))
        };
        let day_first = if is_year_first { on(first, second, third) } else { on(third, second, first) };
        let month_first = if is_year_first || named.is_some() { day_first } else { on(third, first, second) };
        day_first.or(month_first).map(|_| Self { day_first, month_first })
    }
}

#[derive(Debug, Clone)]
pub(super) struct Amount {
    digits: String,
    pub is_negative: bool,
    /// From `CR` or `DR`.
    pub direction: Option<Direction>,
    pub currency: Option<String>,
}

impl Amount {
    pub fn read(cell: &str) -> Option<Self> {
        let text: String = cell.chars().map(|c| if "−–".contains(c) { '-' } else { narrow(c) }).collect();
        let (start, end) =
            (text.find(|c: char| c.is_ascii_digit() || c == '.')?, text.rfind(|c: char| c.is_ascii_digit())? + 1);
        let (digits, around) = (text.get(start..end)?, format!("{} {}", &text[..start], &text[end..]));
        let mut amount =
            Self { digits: digits.into(), is_negative: around.contains(['-', '(']), direction: None, currency: None };
        for word in around
            .split([' ', '\u{A0}', '\u{202F}', '-', '+', '(', ')'])
            .filter(|word| !["", "$", "¥", "￥"].contains(word))
        {
            match direction(word).filter(|_| word.len() == 2) {
                Some(direction) => amount.direction = Some(direction),
                None => amount.currency = Some(parse_currency(word)?),
            }
        }
        split_number(digits, |_| Ok(false)).ok().map(|_| amount)
    }

    /// The decimal mark that it shows beyond doubt.
    pub fn mark(&self) -> Option<char> {
        let (_, fraction) = split_number(&self.digits, |_| Err(Misread::Ambiguous)).ok()?;
        self.digits.chars().rfind(|c| ".,".contains(*c)).filter(|_| !fraction.is_empty())
    }

    /// `mark` is what the file's other amounts show.
    pub fn units(&self, places: u32, mark: Option<char>) -> Result<i64, Misread> {
        match mark {
            Some(mark) => in_units(split_number(&self.digits, |own| Ok(own == mark))?, places),
            None => model::numbers::parse_fixed(&self.digits, places),
        }
    }
}
