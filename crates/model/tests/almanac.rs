use chrono::{NaiveDate, NaiveDateTime};
use model::{
    almanac::{Hemisphere, Moon, Phase, Season, latin_date},
    foyer::{Turned, days_together, flowers_of_the_day, window_of_the_day},
    time::{HOUR, Millis, Zone, parse_date},
};

fn date(text: &str) -> NaiveDate {
    parse_date(text).unwrap()
}

fn wall(text: &str) -> NaiveDateTime {
    NaiveDateTime::parse_from_str(text, "%Y-%m-%d %H:%M").unwrap()
}

fn utc(text: &str) -> Millis {
    wall(text).and_utc().timestamp_millis()
}

#[test]
fn latin_dates() {
    for (day, latin) in [
        ("2027-01-01", "Kalendis Ianuariis MMXXVII"),
        ("2027-01-02", "ante diem IV Nonas Ianuarias MMXXVII"),
        ("2027-03-06", "pridie Nonas Martias MMXXVII"),
        ("2027-03-15", "Idibus Martiis MMXXVII"),
        ("2027-04-05", "Nonis Aprilibus MMXXVII"),
        ("2027-09-06", "ante diem VIII Idus Septembres MMXXVII"),
        ("2027-12-14", "ante diem XIX Kalendas Ianuarias MMXXVII"),
        ("2027-02-24", "ante diem VI Kalendas Martias MMXXVII"),
        ("2027-02-28", "pridie Kalendas Martias MMXXVII"),
        ("2028-02-23", "ante diem VII Kalendas Martias MMXXVIII"),
        ("2028-02-24", "ante diem bis VI Kalendas Martias MMXXVIII"),
        ("2028-02-25", "ante diem VI Kalendas Martias MMXXVIII"),
        ("2028-02-29", "pridie Kalendas Martias MMXXVIII"),
    ] {
        assert_eq!(latin_date(date(day)), latin);
    }
}

#[test]
fn the_moon_is_within_one_percent_of_the_almanac() {
    for (when, lit, phase) in [
        ("2024-04-08 18:21", 0.0, Phase::New),
        ("2024-04-15 19:13", 0.5, Phase::FirstQuarter),
        ("2025-03-14 06:55", 1.0, Phase::Full),
        // The worked example in Meeus, chapter 48.
        ("1992-04-12 00:00", 0.6786, Phase::WaxingGibbous),
    ] {
        let moon = Moon::at(utc(when));
        assert!((moon.illumination() - lit).abs() < 0.005, "{when}: {}", moon.illumination());
        assert_eq!(moon.phase(), phase);
    }
}

#[test]
fn the_lit_side_follows_the_sun() {
    let outline = |elongation| Moon { elongation }.lit_outline();
    assert_eq!(outline(60.0), "M0 -1000A1000 1000 0 0 1 0 1000A500 1000 0 0 0 0 -1000Z");
    assert_eq!(outline(240.0), "M0 -1000A1000 1000 0 0 0 0 1000A500 1000 0 0 0 0 -1000Z");
}

#[test]
fn seasons_flip_in_the_south() {
    let season = |day, zone| Season::of(date(day), Hemisphere::of_zone(zone));
    assert_eq!(season("2027-01-02", "Asia/Shanghai"), Season::Winter);
    assert_eq!(season("2027-03-01", "America/Bahia_Banderas"), Season::Spring);
    assert_eq!(season("2027-01-02", "Pacific/Auckland"), Season::Summer);
    assert_eq!(season("2027-05-31", "Australia/Sydney"), Season::Autumn);
}

#[test]
fn days_are_counted_where_the_person_is() {
    let today = (|_| 8 * HOUR).local(utc("2026-03-01 17:30")).date();
    assert_eq!(days_together("2026-03-01", today), Some(2));
    assert_eq!(days_together("2026-03-03", today), None);
    assert_eq!(days_together("", today), None);
}

#[test]
fn local_times_across_a_clock_change() {
    let summer = utc("2027-03-14 10:00")..utc("2027-11-07 09:00");
    let los_angeles = move |at| if summer.contains(&at) { -7 * HOUR } else { -8 * HOUR };
    assert_eq!(los_angeles.start_of_day(utc("2027-03-14 20:00")), utc("2027-03-14 08:00"));
    assert_eq!(los_angeles.instant(wall("2027-03-14 02:30")), utc("2027-03-14 10:30"));
    assert_eq!(los_angeles.instant(wall("2027-03-14 12:00")), utc("2027-03-14 19:00"));
    assert_eq!(los_angeles.instant(wall("2027-11-07 01:30")), utc("2027-11-07 08:30"));
}

#[test]
fn pictures_change_daily_and_a_swipe_holds_for_its_day() {
    let (today, tomorrow) = (date("2027-01-02"), date("2027-01-03"));
    assert_eq!(window_of_the_day(tomorrow, 0, 8), window_of_the_day(today, 1, 8));
    let mut pairs = [today, tomorrow].map(|day| flowers_of_the_day(day, Season::Winter, 0, 8));
    pairs.sort_unstable();
    assert_eq!(pairs, [6, 7]);
    let turned = Some(Turned::further(None, today, -1));
    assert_eq!((Turned::steps(turned, today), Turned::steps(turned, tomorrow)), (-1, 0));
}
