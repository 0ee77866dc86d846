//! The four kinds of time in a calendar file, and the three ways to say what a zone's name means.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use household::calendar::{Event, Observance};
use icalendar::parser::{Component, Property};
use model::time::{Zone, spell_clock};
use windows_timezones::WindowsTimezone;

pub(super) fn all<'a>(component: &'a Component, name: &'a str) -> impl Iterator<Item = &'a Property<'a>> {
    component.properties.iter().filter(move |property| property.name.as_str().eq_ignore_ascii_case(name))
}

pub(super) fn text<'a>(component: &'a Component, name: &'a str) -> &'a str {
    all(component, name).next().map_or("", |property| property.val.as_str().trim())
}

pub(super) fn parameter<'a>(property: &'a Property, name: &str) -> Option<&'a str> {
    Some(
        property
            .params
            .iter()
            .find(|parameter| parameter.key.as_str().eq_ignore_ascii_case(name))?
            .val
            .as_ref()?
            .as_str()
            .trim_matches('"'),
    )
}

pub(super) fn parts<'a>(component: &'a Component, name: &'a str) -> impl Iterator<Item = &'a Component<'a>> {
    component.components.iter().filter(move |part| part.name.as_str().eq_ignore_ascii_case(name))
}

#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub day: NaiveDate,
    pub time: Option<NaiveTime>,
    /// `None` for a date, and for a time that floats.
    pub zone: Option<&'a str>,
}

impl<'a> Written<'a> {
    pub fn parse(value: &str, zone: Option<&'a str>) -> Option<Self> {
        let value = value.split('/').next()?.trim().replace(['-', ':'], "").to_uppercase();
        let number = |from: usize, to: usize| value.get(from..to)?.parse::<u32>().ok();
        let day =
            NaiveDate::from_ymd_opt(number(0, 4).filter(|year| *year >= 1000)? as i32, number(4, 6)?, number(6, 8)?)?;
        let time =
            if value.len() > 8 { Some(NaiveTime::from_hms_opt(number(9, 11)?, number(11, 13)?, 0)?) } else { None };
        Some(Self { day, time, zone: time.and(if value.ends_with('Z') { Some("UTC") } else { zone }) })
    }

    pub fn of(property: &'a Property) -> Option<Self> {
        Self::parse(property.val.as_str(), parameter(property, "TZID"))
    }

    pub fn wall(self) -> NaiveDateTime {
        self.day.and_time(self.time.unwrap_or_default())
    }
}

/// A rule's `COUNT`, its `UNTIL`, and the rest of it.
pub(super) fn split_rule(rule: &str) -> (Option<usize>, Option<Written<'static>>, String) {
    let rule = rule.to_uppercase().replace(' ', "");
    let (ends, rest): (Vec<_>, _) = rule
        .split(';')
        .filter(|part| !part.is_empty())
        .partition(|part| part.starts_with("COUNT=") || part.starts_with("UNTIL="));
    let end = |name| ends.iter().find_map(|part| part.strip_prefix(name));
    (
        end("COUNT=").and_then(|count| count.parse().ok()),
        end("UNTIL=").and_then(|until| Written::parse(until, None)),
        rest.join(";"),
    )
}

fn observance(part: &Component) -> Option<Observance> {
    let (start, offset, (_, until, rule)) =
        (Written::parse(text(part, "DTSTART"), None)?, text(part, "TZOFFSETTO"), split_rule(text(part, "RRULE")));
    let digits: i32 = offset.get(..5)?.parse().ok()?;
    let until = until.map(|until| (until.day + chrono::Days::new(1)).to_string()).unwrap_or_default();
    Some(Observance {
        day: start.day.to_string(),
        time: spell_clock(start.wall()),
        rule,
        until,
        offset: digits / 100 * 60 + digits % 100,
    })
}

/// An event that has only its zone set. `None` if the name is not IANA's, not Windows's, and not defined in the file.
pub(super) fn clock_of(name: Option<&str>, calendar: &Component, zone: &dyn Zone) -> Option<Event> {
    let Some(name) = name else { return Some(Event::default()) };
    let windows = name.parse::<WindowsTimezone>().ok().map(WindowsTimezone::tzdb_id);
    // Some apps put a prefix of their own before an IANA name.
    let endings = name.match_indices('/').map(|(at, _)| &name[at + 1..]).filter(|ending| ending.contains('/'));
    if let Some(known) = [name].into_iter().chain(windows).chain(endings).find(|name| zone.offset_in(name, 0).is_some())
    {
        return Some(Event { zone: known.into(), ..Event::default() });
    }
    let defined = parts(calendar, "VTIMEZONE").find(|defined| text(defined, "TZID") == name)?;
    let observances: Vec<_> =
        parts(defined, "STANDARD").chain(parts(defined, "DAYLIGHT")).filter_map(observance).collect();
    (!observances.is_empty()).then(|| Event { zone: name.into(), observances, ..Event::default() })
}
