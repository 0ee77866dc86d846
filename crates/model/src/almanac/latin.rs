use chrono::{Datelike, NaiveDate};

use crate::numbers::roman;

/// Each month's adjective in the accusative plural. The ablative ends in -is for -as, and -ibus for -es.
const MONTHS: [&str; 12] = [
    "Ianuarias",
    "Februarias",
    "Martias",
    "Apriles",
    "Maias",
    "Iunias",
    "Iulias",
    "Augustas",
    "Septembres",
    "Octobres",
    "Novembres",
    "Decembres",
];

/// The Romans counted, inclusively, down to the next Kalends, Nones or Ides.
pub fn latin_date(date: NaiveDate) -> String {
    let (day, month) = (date.day(), date.month0() as usize);
    let nones = if matches!(date.month(), 3 | 5 | 7 | 10) { 7 } else { 5 };
    let ides = nones + 8;
    // A leap year's 24 February is the sixth day before the Kalends twice over, so the days before it keep their names.
    let is_leap_february = date.month() == 2 && date.leap_year();
    let last_day = u32::from(date.num_days_in_month()) - u32::from(is_leap_february && day <= 24);
    let twice = if is_leap_february && day == 24 { "bis " } else { "" };

    let (on, before, days_left, month) = match day {
        1 => ("Kalendis", "Kalendas", 0, month),
        _ if day <= nones => ("Nonis", "Nonas", nones - day, month),
        _ if day <= ides => ("Idibus", "Idus", ides - day, month),
        _ => ("Kalendis", "Kalendas", last_day + 1 - day, (month + 1) % 12),
    };
    let (month, year) = (MONTHS[month], roman(date.year().unsigned_abs()));
    match days_left {
        0 => format!("{on} {}{} {year}", &month[..month.len() - 2], if month.ends_with("as") { "is" } else { "ibus" }),
        1 => format!("pridie {before} {month} {year}"),
        _ => format!("ante diem {twice}{} {before} {month} {year}", roman(days_left + 1)),
    }
}
