//! iCalendar, in and out.

mod read;
mod zones;

use chrono::{Days, Duration, NaiveDate, NaiveDateTime};
use household::{Kept, calendar::Event};
use icalendar::{Alarm, Calendar, Component, EventLike, Property};
use model::time::{Millis, Zone, parse_clock, parse_date};
pub(crate) use read::take;
use sync::Record;

/// An id that this app wrote is known again, so that its own export adds nothing.
const OWN_UID: &str = "@kimi-room";

fn stamp(time: NaiveDateTime) -> String {
    time.to_string().replace(['-', ':'], "").replace(' ', "T").chars().take(15).collect()
}

fn component(Record { id, value: event, .. }: &Record<Event>, zone: &dyn Zone, now: Millis) -> icalendar::Event {
    let (time, utc) = (parse_clock(&event.time), |at: Millis| stamp((|_| 0).local(at)) + "Z");
    // A zone with no IANA name cannot be named, and is written as the person's own clock has it.
    let is_zoned = !event.zone.is_empty() && event.observances.is_empty();
    let shown = |wall| if event.observances.is_empty() { wall } else { zone.local(event.instant(wall, zone)) };
    let property = |name: &str, day: NaiveDate| match time.map(|time| day.and_time(time)) {
        None => Property::new(name, &stamp(day.into())[..8]).add_parameter("VALUE", "DATE").done(),
        Some(wall) if event.zone == "UTC" => Property::new(name, stamp(wall) + "Z"),
        Some(wall) if is_zoned => Property::new(name, stamp(wall)).add_parameter("TZID", &event.zone).done(),
        Some(wall) => Property::new(name, stamp(shown(wall))),
    };
    let mut out = icalendar::Event::new();
    out.uid(&format!("{id}{OWN_UID}"))
        .add_property("DTSTAMP", utc(now))
        .append_property(property("DTSTART", event.day()));
    match time {
        None => {
            out.append_property(property("DTEND", event.day() + Days::new(event.minutes.div_ceil(1440).max(1).into())))
        }
        Some(_) => out.add_property("DURATION", format!("PT{}M", event.minutes)),
    };
    for (name, text) in [("SUMMARY", &event.title), ("LOCATION", &event.place), ("DESCRIPTION", &event.note)]
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
    {
        out.add_property(name, text.replace("\r\n", "\n").replace('\r', "\n"));
    }
    if !event.rule.is_empty() {
        let until = parse_date(&event.until).map(|day| match time.filter(|_| is_zoned) {
            Some(time) => utc(event.instant(day.and_time(time), zone)),
            None => property("", day).value().into(),
        });
        out.add_property(
            "RRULE",
            format!("{}{}", event.rule, until.map(|until| format!(";UNTIL={until}")).unwrap_or_default())
                .replace(char::is_control, ""),
        );
    }
    for (name, days) in [("EXDATE", &event.skipped), ("RDATE", &event.added)] {
        for day in days.iter().filter_map(|day| parse_date(day)) {
            out.append_multi_property(property(name, day));
        }
    }
    if event.is_anniversary {
        out.append_multi_property(Property::new("CATEGORIES", "ANNIVERSARY"));
    }
    if let Some(minutes) = event.reminder {
        out.alarm(Alarm::display("Reminder", -Duration::minutes(minutes.into())));
    }
    out.done()
}

/// The person's own events, without the sample's.
pub fn write(events: &[Record<Event>], zone: &dyn Zone, now: Millis) -> String {
    events
        .iter()
        .filter(|event| !event.value.is_sample)
        .map(|event| component(event, zone, now))
        .collect::<Calendar>()
        .to_string()
}
