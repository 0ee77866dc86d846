mod moving;

use household::calendar::{Event, occurrences};
use model::time::{Iana, parse_date};
use moving::{Imported, NOW, import, refusal};
use pollster::block_on;

const OWN_ZONE: &str = "BEGIN:VTIMEZONE\nTZID:Customized Time Zone\nBEGIN:STANDARD\nDTSTART:16010101T020000\nTZOFFSETTO:-0500\nRRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=11\nEND:STANDARD\n\
    BEGIN:DAYLIGHT\nDTSTART:16010101T020000\nTZOFFSETTO:-0400\nRRULE:FREQ=YEARLY;BYDAY=2SU;BYMONTH=3\nEND:DAYLIGHT\nEND:VTIMEZONE\n";

fn calendar(events: &[&str]) -> String {
    format!(
        "BEGIN:VCALENDAR\n{OWN_ZONE}{}END:VCALENDAR\n",
        events
            .iter()
            .map(|lines| format!("BEGIN:VEVENT\n{}\nEND:VEVENT\n", lines.replace('|', "\n")))
            .collect::<String>()
    )
}

fn in_utc(imported: &Imported) -> Vec<String> {
    let [first, last] = ["2027-01-01", "2027-12-31"].map(|day| parse_date(day).unwrap());
    let all = block_on(occurrences(&imported.database, first, last, &Iana::default())).unwrap();
    all.iter()
        .map(|it| model::words::joined(" ", [&it.day.to_string()[5..], &it.clock(), &it.event.value.title]))
        .collect()
}

#[test]
fn a_zone_may_be_ianas_windowss_or_the_files_own() {
    for zone in
        ["America/New_York", "\"Eastern Standard Time\"", "Customized Time Zone", "/example.org/1/America/New_York"]
    {
        let event =
            format!("UID:a|DTSTART;TZID={zone}:20270306T213000|RRULE:FREQ=WEEKLY;COUNT=4|EXDATE:20270321T013000Z");
        assert_eq!(
            in_utc(&import("a.ics", calendar(&[&event]))),
            ["03-07 02:30", "03-14 02:30", "03-28 01:30"],
            "{zone}"
        );
    }
    assert!(import("a.ics", calendar(&["DTSTART;TZID=Mars:20270306T213000"])).skips().contains("Mars, is not known"));
}

#[test]
fn changes_cancellations_and_folds_are_followed() {
    let series = "UID:a|SUMMARY:Tea\\, 茶|DTSTART:20270301T090000Z|RRULE:FREQ=DAILY;UNTIL=20270304T090000Z|BEGIN:VALARM|SUMMARY:no|TRIGGER:-PT15M|END:VALARM";
    let first = import("a.ics", calendar(&[series]));
    let moved = "UID:a|SUMMARY:Late|RECURRENCE-ID:20270302T090000Z|DTSTART:20270302T110000Z";
    let mut file = calendar(&[
        series,
        moved,
        "UID:a|RECURRENCE-ID:20270303T090000Z|STATUS:CANCELLED",
        "UID:b|SUMMARY:雪|DTSTART:20270501|DTEND:20270503",
    ])
    .replace('\n', "\r\n")
    .into_bytes();
    let inside = file.windows(3).position(|bytes| bytes == "雪".as_bytes()).unwrap() + 1;
    file.splice(inside..inside, *b"\r\n ");
    let later = first.then("b.ics", file);
    assert_eq!(later.news(), "changed_occurrences 1, events 1");
    assert_eq!(
        in_utc(&later),
        ["03-01 09:00 Tea, 茶", "03-02 11:00 Late", "03-04 09:00 Tea, 茶", "05-01 雪", "05-02 雪"]
    );
    assert_eq!(later.all::<Event>().iter().filter_map(|event| event.reminder).collect::<Vec<_>>(), [15]);

    let written =
        import::ical::write(&block_on(later.database.list(&Default::default())).unwrap(), &Iana::default(), NOW);
    assert_eq!(
        (in_utc(&import("c.ics", &written)), later.then("c.ics", &written).news()),
        (in_utc(&later), String::new())
    );
    assert!(refusal("d.ics", &written[..written.len() - 20]).contains("damaged"));
}

#[test]
fn text_stays_text_in_an_export() {
    let title = "a\r\nEND:VEVENT;b,\\c".repeat(9);
    let event = sync::Record::new("e", Event { title: title.clone(), day: "2027-01-01".into(), ..Event::default() });
    assert_eq!(
        import("a.ics", import::ical::write(&[event], &Iana::default(), NOW)).all::<Event>()[0].title,
        title.replace('\r', "")
    );
}

#[test]
fn spaces_at_the_ends_of_lines_change_nothing() {
    let file = calendar(&["UID:a|SUMMARY:Tea|DTSTART:20270304T100000Z"]).replace('\n', "  \n");
    assert_eq!(in_utc(&import("a.ics", file)), ["03-04 10:00 Tea"]);
}

#[test]
fn a_later_export_ends_a_series_that_was_split_and_names_what_has_moved() {
    let (series, once) = ("UID:a|DTSTART:20270301T100000Z|RRULE:FREQ=WEEKLY", "UID:c|SUMMARY:Tea|DTSTART:20270401T");
    let later = import("a.ics", calendar(&[series, &format!("{once}090000Z")])).then(
        "b.ics",
        calendar(&[
            &format!("{series};UNTIL=20270307T000000Z"),
            "UID:b|DTSTART:20270308T110000Z|RRULE:FREQ=WEEKLY;COUNT=1",
            &format!("{once}150000Z"),
        ]),
    );
    assert_eq!(in_utc(&later), ["03-01 10:00", "03-08 11:00", "04-01 09:00 Tea"]);
    assert_eq!(later.skips(), "“Tea”: It is here already at other times, which are kept.\n");
}
