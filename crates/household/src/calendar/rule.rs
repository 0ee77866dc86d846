//! RFC 5545's recurrence rules, for whole days. The `rrule` crate would bring a regex engine and a zone database into the
//! page, so it serves only as this module's oracle in the tests.

use chrono::{Datelike, Days, Months, NaiveDate, Weekday};

const WEEKDAYS: [&str; 7] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Frequency {
    Daily,
    Weekly,
    Monthly,
    Yearly,
}

/// Without `COUNT` and `UNTIL`, which an event keeps as its last day.
#[derive(Debug, Clone, PartialEq)]
pub struct Rule {
    frequency: Frequency,
    interval: u32,
    /// Each with its ordinal, or 0 for all.
    weekdays: Vec<(i32, Weekday)>,
    months: Vec<i32>,
    month_days: Vec<i32>,
    year_days: Vec<i32>,
    positions: Vec<i32>,
    week_start: Weekday,
}

fn weekday(name: &str) -> Option<Weekday> {
    Weekday::try_from(WEEKDAYS.iter().position(|known| *known == name)? as u8).ok()
}

/// Whether the `index`th of `count`, from 0, is among `ordinals`, which count from 1 or back from -1.
fn is_among(ordinals: &[i32], index: u32, count: u32) -> bool {
    ordinals.is_empty()
        || ordinals.iter().any(|ordinal| [index as i32 + 1, index as i32 - count as i32].contains(ordinal))
}

impl Rule {
    /// `None` for a rule that repeats within a day, goes by week number, or is not a rule.
    pub fn parse(text: &str) -> Option<Self> {
        let (mut frequency, text) = (None, text.to_ascii_uppercase());
        let (weekdays, months, month_days, year_days, positions) = Default::default();
        let mut rule = Self {
            frequency: Frequency::Daily,
            interval: 1,
            weekdays,
            months,
            month_days,
            year_days,
            positions,
            week_start: Weekday::Mon,
        };
        for part in text.split(';').filter(|part| !part.is_empty()) {
            let (name, value) = part.split_once('=')?;
            let numbers = || value.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<i32>>>();
            let ordinal_weekday = |item: &str| {
                let (ordinal, name) = item.trim().split_at_checked(item.trim().len().checked_sub(2)?)?;
                Some((if ordinal.is_empty() { 0 } else { ordinal.parse().ok()? }, weekday(name)?))
            };
            match name {
                "FREQ" => frequency = ["DAILY", "WEEKLY", "MONTHLY", "YEARLY"].iter().position(|known| *known == value),
                "INTERVAL" => rule.interval = value.parse().ok().filter(|interval| (1..=10_000).contains(interval))?,
                "BYDAY" => rule.weekdays = value.split(',').map(ordinal_weekday).collect::<Option<_>>()?,
                "BYMONTH" => rule.months = numbers()?,
                "BYMONTHDAY" => rule.month_days = numbers()?,
                "BYYEARDAY" => rule.year_days = numbers()?,
                "BYSETPOS" => rule.positions = numbers()?,
                "WKST" => rule.week_start = weekday(value)?,
                "BYHOUR" | "BYMINUTE" | "BYSECOND" if !value.contains(',') => {}
                _ => return None,
            }
        }
        Some(Self {
            frequency: [Frequency::Daily, Frequency::Weekly, Frequency::Monthly, Frequency::Yearly][frequency?],
            ..rule
        })
    }

    /// The day, week, month or year that holds `day`: its number, its first day and its length.
    fn period(&self, day: NaiveDate) -> (i32, NaiveDate, u32) {
        let back = |count: u32| day - Days::new(count.into());
        match self.frequency {
            Frequency::Daily => (day.num_days_from_ce(), day, 1),
            Frequency::Weekly => Some(back(day.weekday().days_since(self.week_start)))
                .map_or((0, day, 7), |first| (first.num_days_from_ce() / 7, first, 7)),
            Frequency::Monthly => {
                (day.year() * 12 + day.month0() as i32, back(day.day0()), day.num_days_in_month().into())
            }
            Frequency::Yearly => (day.year(), back(day.ordinal0()), 365 + u32::from(day.leap_year())),
        }
    }

    fn fits(&self, start: NaiveDate, day: NaiveDate) -> bool {
        let (in_month, in_year) =
            ((day.day0(), day.num_days_in_month().into()), (day.ordinal0(), 365 + u32::from(day.leap_year())));
        let (index, count) =
            if self.frequency == Frequency::Yearly && self.months.is_empty() { in_year } else { in_month };
        let is_weekday = |(ordinal, weekday): &(i32, Weekday)| {
            *weekday == day.weekday()
                && (*ordinal == 0 || is_among(&[*ordinal], index / 7, index / 7 + (count - index).div_ceil(7)))
        };
        let names_days = !(self.weekdays.is_empty() && self.month_days.is_empty() && self.year_days.is_empty());
        let follows_start = match self.frequency {
            Frequency::Daily => true,
            Frequency::Weekly => day.weekday() == start.weekday(),
            Frequency::Monthly => day.day() == start.day(),
            Frequency::Yearly => day.day() == start.day() && (!self.months.is_empty() || day.month() == start.month()),
        };
        (names_days || follows_start)
            && is_among(&self.months, day.month0(), 12)
            && is_among(&self.month_days, in_month.0, in_month.1)
            && is_among(&self.year_days, in_year.0, in_year.1)
            && (self.weekdays.is_empty() || self.weekdays.iter().any(is_weekday))
    }

    /// The days from `first` to `last` of a series that begins on `start`, which always counts.
    pub fn days(&self, start: NaiveDate, first: NaiveDate, last: NaiveDate) -> impl Iterator<Item = NaiveDate> {
        first
            .max(start)
            .iter_days()
            .take_while(move |day| *day <= last)
            .filter(move |day| *day == start || self.has(start, *day))
    }

    fn has(&self, start: NaiveDate, day: NaiveDate) -> bool {
        let (number, first, length) = self.period(day);
        let is_in_position = || {
            let set: Vec<_> =
                first.iter_days().take(length as usize).filter(|other| self.fits(start, *other)).collect();
            is_among(&self.positions, set.partition_point(|other| *other < day) as u32, set.len() as u32)
        };
        (number - self.period(start).0) % self.interval as i32 == 0
            && self.fits(start, day)
            && (self.positions.is_empty() || is_in_position())
    }

    /// The last of the first `count` days. `None` if that is over a century away.
    pub fn last_of(&self, start: NaiveDate, count: usize) -> Option<NaiveDate> {
        self.days(start, start, start.checked_add_months(Months::new(1200))?).nth(count.checked_sub(1)?)
    }
}
