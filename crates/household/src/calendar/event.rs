use std::sync::Arc;

use chrono::{Datelike, Days, Duration, NaiveDate, NaiveDateTime, NaiveTime};
use model::{
    contents::{Fact, Moment},
    time::{DAY, MINUTE, Millis, Zone, parse_clock, parse_date, spell_clock, spell_day},
    words::{Language, fill, joined},
};
use serde::{Deserialize, Serialize};
use sync::{Database, Record, Result, Window};

use super::Rule;
use crate::{Kept, kept::kept, under};

/// An event that is longer than this, or repeats, is listed by its last day. The others are listed by their first.
const LONGEST_SINGLE: u32 = 7 * 1440;
const LONGEST_REMINDER: Days = Days::new(8);
/// An event with no time is reminded of as if it were then.
const MORNING: Duration = Duration::hours(9);

kept! {
    Event in "events" {
        title: String,
        place: String,
        note: String,
        /// `HH:MM`, or empty for the whole day.
        time: String,
        minutes: u32,
        /// An IANA name. Empty is the clock wherever the person is.
        zone: String,
        /// For a zone that has no such name: its own rules.
        observances: Vec<Observance>,
        /// See [`Rule`].
        rule: String,
        /// The last day on which it may repeat. This and the next two are in its own zone.
        until: String,
        skipped: Vec<String>,
        added: Vec<String>,
        /// How many minutes before.
        reminder: Option<u32>,
        is_anniversary: bool,
    }
    listed by Event::shelf
}

/// From `day` at `time`, and on each day of `rule`, the clock is `offset` minutes ahead of UTC.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Observance {
    pub day: String,
    pub time: String,
    pub rule: String,
    pub until: String,
    pub offset: i32,
}

impl Observance {
    fn latest(&self, before: NaiveDateTime) -> Option<NaiveDateTime> {
        let (start, time) = (parse_date(&self.day)?, parse_clock(&self.time)?);
        let last = parse_date(&self.until).map_or(before.date(), |until| until.min(before.date()));
        let days =
            Rule::parse(&self.rule).map_or(vec![start], |rule| rule.days(start, last - Days::new(367), last).collect());
        days.into_iter().map(|day| day.and_time(time)).rfind(|change| *change <= before)
    }
}

/// An event on one day of the person's calendar.
#[derive(Debug, Clone, PartialEq)]
pub struct Occurrence {
    pub day: NaiveDate,
    /// `None` for a whole day, and for the later days of a long event.
    pub time: Option<NaiveTime>,
    /// The day on which it began, in its own zone.
    pub own_day: NaiveDate,
    pub is_first_day: bool,
    pub event: Arc<Record<Event>>,
}

impl Event {
    fn shelf(&self) -> String {
        if self.rule.is_empty() && self.added.is_empty() && self.minutes <= LONGEST_SINGLE {
            return format!("once/{}", self.day);
        }
        let last = if self.rule.is_empty() { Some(self.day()) } else { self.last_day() };
        let last = last.map(|last| self.added.iter().filter_map(|day| parse_date(day)).fold(last, NaiveDate::max));
        let end = last
            .and_then(|last| last.checked_add_days(Days::new((self.minutes / 1440).into())))
            .filter(|end| end.year() < 9999);
        format!("series/{}", end.map_or("9999".into(), |end| end.to_string()))
    }

    /// A series that is moved past its end keeps its first day.
    fn last_day(&self) -> Option<NaiveDate> {
        parse_date(&self.until).map(|until| until.max(self.day()))
    }

    /// One that no longer repeats has no days to skip.
    pub fn repeat(&mut self, rule: &str) {
        self.rule = rule.into();
        self.skipped.retain(|_| !rule.is_empty());
    }

    /// Yearly. One on 29 February is kept on the 28th when there is none.
    pub fn anniversary_rule(day: NaiveDate) -> &'static str {
        if (day.month(), day.day()) == (2, 29) { "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=-1" } else { "FREQ=YEARLY" }
    }

    /// The instant at which its own clock reads `wall`.
    pub fn instant(&self, wall: NaiveDateTime, zone: &dyn Zone) -> Millis {
        if self.observances.is_empty() {
            return (|at| zone.offset_in(&self.zone, at).unwrap_or_else(|| zone.offset(at))).instant(wall);
        }
        let latest = self.observances.iter().rev().max_by_key(|observance| observance.latest(wall));
        wall.and_utc().timestamp_millis() - latest.map_or(0, |observance| Millis::from(observance.offset)) * MINUTE
    }

    /// What its own clock reads at an instant.
    pub fn wall(&self, at: Millis, zone: &dyn Zone) -> NaiveDateTime {
        (0..2).fold((|_| 0).local(at), |wall, _| wall + Duration::milliseconds(at - self.instant(wall, zone)))
    }

    fn own_days(&self, first: NaiveDate, last: NaiveDate) -> Vec<NaiveDate> {
        let (start, until) = (self.day(), self.last_day().map_or(last, |until| until.min(last)));
        let mut days = Rule::parse(&self.rule).map_or(vec![start], |rule| rule.days(start, first, until).collect());
        days.extend(self.added.iter().filter_map(|day| parse_date(day)));
        days.retain(|day| {
            (first..=last).contains(day) && (self.skipped.is_empty() || !self.skipped.contains(&day.to_string()))
        });
        days.sort_unstable();
        days.dedup();
        days
    }
}

/// By day and then by time, as the person's own clock has them.
pub async fn occurrences(
    database: &Database,
    first: NaiveDate,
    last: NaiveDate,
    zone: &dyn Zone,
) -> Result<Vec<Occurrence>> {
    // No two zones are more than two dates apart.
    let (earliest, latest) = (first - Days::new(2), last + Days::new(2));
    let single = Window {
        from: Some(format!("once/{}", earliest - Days::new(7))),
        to: Some(format!("once/{latest}0")),
        ..Window::default()
    };
    let series = Window { from: Some(format!("series/{earliest}")), ..under("series") };
    let ((single, series), mut all) =
        (futures::try_join!(database.list::<Event>(&single), database.list::<Event>(&series))?, Vec::new());
    for event in single.into_iter().chain(series).map(Arc::new) {
        let (time, length) = (parse_clock(&event.value.time), Duration::minutes(event.value.minutes.into()));
        let is_floating = time.is_none() || (event.value.zone.is_empty() && event.value.observances.is_empty());
        for own_day in event.value.own_days(earliest.checked_sub_signed(length).unwrap_or(earliest), latest) {
            let wall = own_day.and_time(time.unwrap_or_default());
            let start = if is_floating { wall } else { zone.local(event.value.instant(wall, zone)) };
            let end = (start + length - Duration::minutes(1)).max(start).date().min(last);
            all.extend(start.date().max(first).iter_days().take_while(|day| *day <= end).map(|day| {
                let is_first_day = day == start.date();
                Occurrence {
                    day,
                    time: time.filter(|_| is_first_day).map(|_| start.time()),
                    own_day,
                    is_first_day,
                    event: event.clone(),
                }
            }));
        }
    }
    all.sort_by_key(|occurrence| (occurrence.day, occurrence.time));
    Ok(all)
}

impl Occurrence {
    pub fn clock(&self) -> String {
        self.time.map(|time| spell_clock(self.day.and_time(time))).unwrap_or_default()
    }

    /// For an anniversary, how many years it has been.
    pub fn years(&self, language: Language) -> String {
        match self.own_day.year() - self.event.value.day().year() {
            years @ 1.. if self.event.value.is_anniversary => {
                fill(language.pick(if years == 1 { "{} year" } else { "{} years" }, "{} 周年"), &[&years])
            }
            _ => String::new(),
        }
    }

    pub fn described(&self, language: Language) -> String {
        joined(" · ", [&self.clock(), &self.event.value.title, &self.years(language), &self.event.value.place])
    }
}

/// Those that fell due after `since`, unless their event is more than half an hour past. Each comes with when it
/// fell due.
pub async fn reminders(database: &Database, since: Millis, moment: Moment<'_>) -> Result<Vec<(Millis, Fact)>> {
    let (today, language) = (moment.today(), moment.language);
    let due = |it: &Occurrence| {
        let start = moment.zone.instant(it.day.and_time(it.time.unwrap_or(NaiveTime::MIN + MORNING)));
        let (due, lasts) = (
            start - Millis::from(it.event.value.reminder?) * MINUTE,
            if it.time.is_some() { 30 * MINUTE } else { DAY / 2 },
        );
        let day = if it.day == today { String::new() } else { spell_day(it.day, language) };
        (it.is_first_day && since < due && due <= moment.now && moment.now < start + lasts)
            .then(|| (due, Fact::of(&it.event, joined(" · ", [&day, &it.described(language)]))))
    };
    Ok(occurrences(database, today - Days::new(1), today + LONGEST_REMINDER, moment.zone)
        .await?
        .iter()
        .filter_map(due)
        .collect())
}
