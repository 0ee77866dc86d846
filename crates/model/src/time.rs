//! Instants, and what they are called where the person lives.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, Timelike};

use crate::words::Language;

/// Milliseconds since 1970.
pub type Millis = i64;

pub const MINUTE: Millis = 60_000;
pub const HOUR: Millis = 60 * MINUTE;
pub const DAY: Millis = 24 * HOUR;

/// The zone rules come from the platform, which keeps them current and spares the page a database.
pub trait Zone {
    /// How far the local clock is ahead of UTC at that instant.
    fn offset(&self, at: Millis) -> Millis;

    /// The same in the zone of an IANA name, if it is known.
    fn offset_in(&self, _name: &str, _at: Millis) -> Option<Millis> {
        None
    }

    fn local(&self, at: Millis) -> NaiveDateTime {
        DateTime::from_timestamp_millis(at.saturating_add(self.offset(at))).unwrap_or_default().naive_utc()
    }

    /// A time that the clocks skipped counts as just after the change; one that they repeated, as its first occurrence.
    fn instant(&self, local: NaiveDateTime) -> Millis {
        let wall = local.and_utc().timestamp_millis();
        let [before, after] = [wall - DAY, wall + DAY].map(|near| wall - self.offset(near));
        if self.local(before) != local && self.local(after) == local { after } else { before }
    }

    fn start_of_day(&self, at: Millis) -> Millis {
        self.instant(self.local(at).date().and_time(NaiveTime::MIN))
    }
}

impl<F: Fn(Millis) -> Millis> Zone for F {
    fn offset(&self, at: Millis) -> Millis {
        self(at)
    }
}

#[cfg(feature = "zones")]
#[derive(Debug, Clone)]
pub struct Iana(jiff::tz::TimeZone);

#[cfg(feature = "zones")]
impl Default for Iana {
    fn default() -> Self {
        Self(jiff::tz::TimeZone::UTC)
    }
}

#[cfg(feature = "zones")]
impl Iana {
    pub fn named(name: &str) -> Option<Self> {
        jiff::tz::TimeZone::get(name).ok().filter(|zone| !zone.is_unknown()).map(Self)
    }
}

#[cfg(feature = "zones")]
impl Zone for Iana {
    fn offset(&self, at: Millis) -> Millis {
        Millis::from(self.0.to_offset(jiff::Timestamp::from_millisecond(at).unwrap_or_default()).seconds()) * 1000
    }

    fn offset_in(&self, name: &str, at: Millis) -> Option<Millis> {
        Self::named(name).map(|zone| zone.offset(at))
    }
}

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const WEEKDAYS: [(&str, &str); 7] = [
    ("Monday", "一"),
    ("Tuesday", "二"),
    ("Wednesday", "三"),
    ("Thursday", "四"),
    ("Friday", "五"),
    ("Saturday", "六"),
    ("Sunday", "日"),
];

pub fn spell_date(date: NaiveDate, language: Language) -> String {
    let (year, month, day) = (date.year(), date.month(), date.day());
    match language {
        Language::English => format!("{day} {} {year}", MONTHS[date.month0() as usize]),
        Language::Chinese => format!("{year}年{month}月{day}日"),
    }
}

pub fn spell_month(date: NaiveDate, language: Language) -> String {
    language.pick(
        format!("{} {}", MONTHS[date.month0() as usize], date.year()),
        format!("{}年{}月", date.year(), date.month()),
    )
}

pub fn spell_day(date: NaiveDate, language: Language) -> String {
    let (english, chinese) = WEEKDAYS[date.weekday().num_days_from_monday() as usize];
    let date = spell_date(date, language);
    match language {
        Language::English => format!("{english} {date}"),
        Language::Chinese => format!("{date} 星期{chinese}"),
    }
}

pub fn spell_clock(time: NaiveDateTime) -> String {
    format!("{:02}:{:02}", time.hour(), time.minute())
}

/// In its largest whole unit.
pub fn spell_duration(duration: Millis, language: Language) -> String {
    let (count, english, chinese) = match duration {
        DAY.. => (duration / DAY, "day", "天"),
        HOUR.. => (duration / HOUR, "hour", "小时"),
        _ => (duration / MINUTE, "minute", "分钟"),
    };
    match language {
        Language::English => format!("{count} {english}{}", if count == 1 { "" } else { "s" }),
        Language::Chinese => format!("{count} {chinese}"),
    }
}

/// Reads `2027-01-02`, as a date field gives it.
pub fn parse_date(text: &str) -> Option<NaiveDate> {
    let mut parts = text.splitn(3, '-').map(|part| part.parse::<u32>().ok());
    NaiveDate::from_ymd_opt(parts.next()??.try_into().ok()?, parts.next()??, parts.next()??)
}

/// Reads `23:05`, as a time field gives it.
pub fn parse_clock(text: &str) -> Option<NaiveTime> {
    let (hour, minute) = text.split_once(':')?;
    NaiveTime::from_hms_opt(hour.parse().ok()?, minute.parse().ok()?, 0)
}

/// `Mon`, or `一`.
pub fn short_weekday(day: chrono::Weekday, language: Language) -> &'static str {
    let (english, chinese) = WEEKDAYS[day.num_days_from_monday() as usize];
    language.pick(&english[..3], chinese)
}

/// `2 Jan`, or `1月2日`.
pub fn short_date(date: NaiveDate, language: Language) -> String {
    language.pick(
        format!("{} {}", date.day(), &MONTHS[date.month0() as usize][..3]),
        format!("{}月{}日", date.month(), date.day()),
    )
}
