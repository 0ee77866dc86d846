use chrono::{Datelike, Days, NaiveDate, TimeZone};
use household::{
    Kept,
    calendar::{
        Event, Rule,
        almanac::{LunarDate, moon_quarter, solar_term},
        cycle, occurrences, reminders,
    },
};
use model::{
    contents::Moment,
    time::{Iana, MINUTE, Zone, parse_date},
    words::Language::{Chinese, English},
};
use pollster::block_on;
use sync::{Database, Edit, memory::device};

fn day(text: &str) -> NaiveDate {
    parse_date(text).unwrap()
}

fn zone(name: &str) -> Iana {
    Iana::named(name).unwrap()
}

fn holding(event: Event, on: &str) -> Database {
    let database = device(1, 0);
    block_on(database.commit(&Edit::put("e", &event.made_on(day(on), &|_| 0)).unwrap().into())).unwrap();
    database
}

fn shown(database: &Database, first: &str, last: &str, name: &str) -> Vec<String> {
    let all = block_on(occurrences(database, day(first), day(last), &zone(name))).unwrap();
    all.iter().map(|it| format!("{} {}", it.day.format("%m-%d"), it.clock()).trim().into()).collect()
}

#[test]
fn rules_agree_with_the_rrule_crate() {
    let rules = "DAILY;INTERVAL=3 DAILY;BYMONTH=1;BYDAY=MO,FR WEEKLY WEEKLY;INTERVAL=2;BYDAY=TU,SU WEEKLY;INTERVAL=2;BYDAY=TU,SU;WKST=SU MONTHLY \
        MONTHLY;INTERVAL=5;BYMONTHDAY=-1,15 MONTHLY;BYDAY=2TU,-1FR MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1,2 MONTHLY;BYDAY=FR;BYMONTHDAY=13 YEARLY \
        YEARLY;BYMONTH=3,10;BYDAY=-1SU YEARLY;BYDAY=20MO YEARLY;INTERVAL=2;BYYEARDAY=1,-100 YEARLY;BYMONTH=6,7";
    for (text, start) in rules
        .split_whitespace()
        .flat_map(|rule| ["2024-01-31", "2024-02-29", "2025-08-05"].map(|start| (format!("FREQ={rule}"), day(start))))
    {
        let (oracle, last) = (text.parse::<rrule::RRule<rrule::Unvalidated>>().unwrap(), day("2030-01-01"));
        let series = oracle.build(rrule::Tz::UTC.from_utc_datetime(&start.into())).unwrap();
        let expected: Vec<_> = series
            .into_iter()
            .map(|at| at.date_naive())
            .take_while(|day| *day <= last)
            .filter(|day| *day != start)
            .collect();
        assert_eq!(
            Rule::parse(&text).unwrap().days(start, start + Days::new(1), last).collect::<Vec<_>>(),
            expected,
            "{text} from {start}"
        );
    }
    assert_eq!(
        ["FREQ=HOURLY", "FREQ=YEARLY;BYWEEKNO=2", "FREQ=DAILY;INTERVAL=0", "FREQ=WEEKLY;BYDAY=é"].map(Rule::parse),
        [None, None, None, None]
    );
}

#[test]
fn a_zoned_event_follows_its_own_clock_changes_and_the_readers() {
    let weekly = Event {
        time: "00:30".into(),
        rule: "FREQ=WEEKLY".into(),
        skipped: vec!["2027-03-22".into()],
        ..Event::default()
    };
    let berlin = holding(Event { zone: "Europe/Berlin".into(), ..weekly.clone() }, "2027-03-08");
    assert_eq!(
        shown(&berlin, "2027-03-01", "2027-03-31", "America/Los_Angeles"),
        ["03-07 15:30", "03-14 16:30", "03-28 15:30"]
    );
    assert_eq!(
        shown(&berlin, "2027-03-08", "2027-03-29", "Asia/Shanghai"),
        ["03-08 07:30", "03-15 07:30", "03-29 06:30"]
    );
    assert_eq!(shown(&berlin, "2027-03-29", "2027-04-05", "Pacific/Auckland"), ["03-29 11:30", "04-05 10:30"]);
    assert_eq!(
        shown(&holding(weekly, "2027-03-08"), "2027-03-08", "2027-03-15", "America/Los_Angeles"),
        ["03-08 00:30", "03-15 00:30"]
    );
}

#[test]
fn long_events_and_anniversaries_fall_on_the_right_days() {
    let holiday = holding(Event { minutes: 20 * 1440, ..Event::default() }, "2027-01-13");
    assert_eq!(shown(&holiday, "2027-01-31", "2027-02-28", "Pacific/Auckland"), ["01-31", "02-01"]);
    let leap =
        holding(Event { rule: Event::anniversary_rule(day("2024-02-29")).into(), ..Event::default() }, "2024-02-29");
    assert_eq!(shown(&leap, "2027-01-01", "2028-12-31", "UTC"), ["02-28", "02-29"]);
}

#[test]
fn a_reminder_falls_due_once() {
    let (database, zone) = (
        holding(
            Event { title: "Train".into(), time: "00:10".into(), reminder: Some(30), ..Event::default() },
            "2027-03-14",
        ),
        zone("America/Los_Angeles"),
    );
    let due = zone.instant(day("2027-03-13").and_hms_opt(23, 40, 0).unwrap());
    let count = |since, now| {
        block_on(reminders(&database, since, Moment { now, zone: &zone, language: English })).unwrap().len()
    };
    assert_eq!(
        [count(0, due - 1), count(due - MINUTE, due), count(due, due + MINUTE), count(0, due + 600 * MINUTE)],
        [0, 1, 0, 0]
    );
}

#[test]
fn solar_terms_agree_with_an_almanac() {
    let mut wrong = Vec::new();
    for (year, index) in (1980..2061).flat_map(|year| (0..24).map(move |index| (year, index))) {
        let term = tyme4rs::tyme::solar::SolarTerm::from_index(year, index);
        let exact = term.get_julian_day().get_solar_day();
        let date =
            NaiveDate::from_ymd_opt(exact.get_year() as i32, exact.get_month() as u32, exact.get_day() as u32).unwrap();
        wrong.extend((solar_term(date, Chinese) != Some(&*term.to_string())).then_some(date));
    }
    assert_eq!(wrong, []);
    assert_eq!(
        day("2027-01-01")
            .iter_days()
            .take_while(|day| day.year() == 2027)
            .filter_map(|day| solar_term(day, English))
            .count(),
        24
    );
}

#[test]
fn the_lunar_date_and_the_moon_are_right() {
    let lunar = |text| LunarDate::of(day(text)).unwrap();
    assert_eq!(
        [lunar("2027-02-06").long(Chinese), lunar("2025-07-25").short(English), lunar("2027-02-05").year(English)],
        ["正月初一", "Leap month 6", "Year of the Horse"]
    );
    assert_eq!(lunar("2027-02-05").year(Chinese), "丙午马年");
    let full = |text, name| moon_quarter(day(text), &zone(name));
    assert_eq!(
        [
            full("2024-09-17", "America/Los_Angeles"),
            full("2024-09-18", "Asia/Shanghai"),
            full("2024-09-17", "Pacific/Auckland")
        ],
        [Some(2), Some(2), None]
    );
}

#[test]
fn an_estimate_needs_two_periods() {
    let days = ["2027-03-02", "2027-03-01", "2027-02-04", "2027-02-02", "2027-02-01"].map(day);
    assert_eq!(
        [cycle::estimate(&days), cycle::estimate(&days[..2])],
        [Some((day("2027-03-29"), day("2027-04-01"))), None]
    );
    assert_eq!(cycle::estimate(&["2027-02-28", "2027-01-27", "2027-01-01"].map(day)).unwrap().0, day("2027-03-29"));
}

#[test]
fn an_edit_never_leaves_an_event_on_no_day() {
    let moved = Event { rule: "FREQ=WEEKLY".into(), until: "2027-01-31".into(), ..Event::default() };
    let mut single = Event { skipped: vec!["2027-02-08".into()], ..moved.clone() };
    single.repeat("");
    for event in [moved, single] {
        assert_eq!(shown(&holding(event, "2027-02-08"), "2027-02-05", "2027-02-28", "UTC"), ["02-08"]);
    }
}
