//! Flow, and an estimate of the next period.

use chrono::{Days, NaiveDate};
use model::words::Language;

use crate::kept::kept;

kept! {
    Flow in "flows" {
        /// From 1, light, to 3.
        level: u8,
    }
}

/// Flow after a longer gap is a new period.
const LONGEST_GAP: i64 = 9;
const CYCLES_COUNTED: usize = 6;
/// Enough days of flow for that many.
pub const DAYS_READ: u32 = 70;

pub fn level_name(level: u8, language: Language) -> &'static str {
    language.pick(["None", "Light", "Medium", "Heavy"], ["无", "少", "中", "多"])[usize::from(level.min(3))]
}

fn median(mut values: Vec<i64>) -> Option<u64> {
    values.truncate(CYCLES_COUNTED);
    values.sort_unstable();
    let upper = values.get(values.len() / 2)?;
    Some(upper.midpoint(values[(values.len() - 1) / 2]).unsigned_abs())
}

/// The first and last day of the next period, from days of flow, newest first. It takes two periods a usual length apart.
pub fn estimate(days: &[NaiveDate]) -> Option<(NaiveDate, NaiveDate)> {
    let periods: Vec<_> = days
        .chunk_by(|later, earlier| (*later - *earlier).num_days() <= LONGEST_GAP)
        .map(|days| (days[days.len() - 1], days[0]))
        .collect();
    let cycles =
        periods.windows(2).map(|pair| (pair[0].0 - pair[1].0).num_days()).filter(|length| (15..=60).contains(length));
    let start = periods.first()?.0 + Days::new(median(cycles.collect())?);
    Some((
        start,
        start + Days::new(median(periods[1..].iter().map(|(first, last)| (*last - *first).num_days()).collect())?),
    ))
}
