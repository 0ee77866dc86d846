//! The spellings that SillyTavern has used over the years, which one file can mix.

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime};
use model::time::{Millis, Zone};

const LOCAL_FORMS: [&str; 6] = [
    "%B %d, %Y %I:%M%p",
    "%B %d, %Y %I:%M:%S%p",
    "%Y-%m-%d %H:%M:%S%.f",
    "%Y-%m-%dT%H:%M:%S%.f",
    "%Y-%m-%d %H:%M",
    "%Y/%m/%d %H:%M:%S",
];
/// As milliseconds, a smaller number would fall before 1974.
const SMALLEST_MILLIS: f64 = 1e11;

pub(crate) fn parse(text: &str, zone: &dyn Zone) -> Option<Millis> {
    let text = text.trim();
    if let Ok(number) = text.parse::<f64>() {
        let millis = if number < SMALLEST_MILLIS { number * 1000.0 } else { number };
        return (SMALLEST_MILLIS..SMALLEST_MILLIS * 1000.0).contains(&millis).then_some(millis as Millis);
    }
    if let Ok(stamped) = text.parse::<DateTime<FixedOffset>>() {
        return Some(stamped.timestamp_millis());
    }
    let spelled = || {
        let text =
            ["am", "pm", "AM", "PM"].iter().fold(text.to_owned(), |text, half| text.replace(&format!(" {half}"), half));
        LOCAL_FORMS.iter().find_map(|form| NaiveDateTime::parse_from_str(&text, form).ok())
    };
    Some(zone.instant(with_units(text).or_else(spelled)?))
}

/// `2024-6-5 @14h 56m 50s 682ms`, with or without the spaces and the milliseconds.
fn with_units(text: &str) -> Option<NaiveDateTime> {
    text.find('@')?;
    let mut numbers =
        text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).map(str::parse::<u32>);
    let mut next = || numbers.next()?.ok();
    let date = NaiveDate::from_ymd_opt(next()?.try_into().ok()?, next()?, next()?)?;
    date.and_hms_milli_opt(next()?, next()?, next()?, next().unwrap_or(0))
}
