//! The Chinese calendar, which is reckoned in China's time wherever it is read.

use chinese_lunisolar_calendar::{ChineseVariant, LunisolarDate};
use chrono::{Days, NaiveDate, NaiveTime};
use model::{
    almanac::Moon,
    time::{DAY, HOUR, Millis, Zone},
    words::{Language, fill},
};

/// From the spring equinox.
const TERMS: [&str; 2] = [
    "Spring Equinox,Pure Brightness,Grain Rain,Start of Summer,Grain Buds,Grain in Ear,Summer Solstice,Minor Heat,Major Heat,Start of Autumn,End of Heat,White Dew,Autumn Equinox,Cold Dew,Frost’s Descent,Start of Winter,Minor Snow,Major Snow,Winter Solstice,Minor Cold,Major Cold,Start of Spring,Rain Water,Insects Wake",
    "春分,清明,谷雨,立夏,小满,芒种,夏至,小暑,大暑,立秋,处暑,白露,秋分,寒露,霜降,立冬,小雪,大雪,冬至,小寒,大寒,立春,雨水,惊蛰",
];

/// The largest terms of the earth's longitude in VSOP87, by power of time: size in 10⁻⁸ radians, phase and rate.
#[rustfmt::skip]
const LONGITUDE: [&[[f64; 3]]; 3] = [
    &[
        [175_347_046., 0., 0.], [3_341_656., 4.669_256_8, 6_283.075_85], [34_894., 4.6261, 12_566.151_7], [3497., 2.7441, 5_753.384_9],
        [3418., 2.8289, 3.5231], [3136., 3.6277, 77_713.771_5], [2676., 4.4181, 7_860.419_4], [2343., 6.1352, 3_930.209_7],
        [1324., 0.7425, 11_506.769_8], [1273., 2.0371, 529.691], [1199., 1.1096, 1_577.343_5], [990., 5.233, 5884.927], [902., 2.045, 26.298],
        [857., 3.508, 398.149], [780., 1.179, 5223.694], [753., 2.533, 5507.553], [505., 4.583, 18_849.228], [492., 4.205, 775.523],
        [357., 2.92, 0.067], [317., 5.849, 11_790.629], [284., 1.899, 796.298], [271., 0.315, 10_977.079], [243., 0.345, 5486.778],
    ],
    &[[628_331_966_747., 0., 0.], [206_059., 2.678_235, 6_283.075_85], [4303., 2.6351, 12_566.151_7], [425., 1.59, 3.523]],
    &[[52_919., 0., 0.], [8720., 1.0721, 6_283.075_8]],
];
/// In dynamical time, which is about 69 seconds ahead.
const J2000: Millis = 946_728_000_000 - 69_000;

/// In degrees, as it appears from the earth (Meeus, *Astronomical Algorithms*, chapter 25). Good to about a minute of time.
fn sun_longitude(at: Millis) -> f64 {
    let millennia = (at - J2000) as f64 / (365_250 * DAY) as f64;
    let series = |terms: &[[f64; 3]]| {
        terms.iter().map(|[size, phase, rate]| size * (phase + rate * millennia).cos()).sum::<f64>()
    };
    let degrees =
        (LONGITUDE.iter().rev().fold(0.0, |sum, terms| sum * millennia + series(terms)) / 1e8).to_degrees() + 180.0;
    let nutation =
        -17.2 * (125.045 - 19_341.363 * millennia).to_radians().sin() - 1.32 * (2.0 * degrees).to_radians().sin();
    let aberration = -20.49 * (1.0 + 0.0167 * (degrees - 283.0).to_radians().cos());
    (degrees + (nutation + aberration) / 3600.0).rem_euclid(360.0)
}

/// The solar term that begins on a day.
pub fn solar_term(day: NaiveDate, language: Language) -> Option<&'static str> {
    let midnight = (|_| 8 * HOUR).instant(day.and_time(NaiveTime::MIN));
    let [before, after] = [midnight, midnight + DAY].map(|at| (sun_longitude(at) / 15.0) as usize);
    language.pick(TERMS[0], TERMS[1]).split(',').nth(after).filter(|_| before != after)
}

/// The quarter that the moon reaches on one of the person's days: 0 is new and 2 is full.
pub fn moon_quarter(day: NaiveDate, zone: &dyn Zone) -> Option<usize> {
    let [before, after] = [day, day + Days::new(1)]
        .map(|day| (Moon::at(zone.instant(day.and_time(NaiveTime::MIN))).elongation / 90.0) as usize);
    (before != after).then_some(after)
}

pub struct LunarDate(LunisolarDate);

impl LunarDate {
    /// Known from 1901 to 2100.
    pub fn of(day: NaiveDate) -> Option<Self> {
        LunisolarDate::from_date(day).ok().map(Self)
    }

    fn month(&self, language: Language) -> String {
        let month = self.0.to_lunar_month();
        let english = format!("{} {}", if month.is_leap_month() { "Leap month" } else { "Month" }, month.to_u8());
        language.pick(english, month.to_str(ChineseVariant::Simple).into())
    }

    /// For a cell of the grid: the day, or the month on its first day.
    pub fn short(&self, language: Language) -> String {
        match self.0.to_lunar_day() {
            day if day.to_u8() == 1 => self.month(language),
            day => language.pick(day.to_u8().to_string(), day.to_str().into()),
        }
    }

    pub fn long(&self, language: Language) -> String {
        let day = self.0.to_lunar_day();
        fill(language.pick("{0}, day {1}", "{0}{2}"), &[&self.month(language), &day.to_u8(), &day.to_str()])
    }

    pub fn year(&self, language: Language) -> String {
        let year = self.0.to_lunar_year();
        let animal = "Rat Ox Tiger Rabbit Dragon Snake Horse Goat Monkey Rooster Dog Pig"
            .split(' ')
            .nth((usize::from(self.0.to_lunisolar_year().to_u16()) + 8) % 12);
        language.pick(
            format!("Year of the {}", animal.unwrap_or_default()),
            format!("{}{}年", year.to_str(), year.to_zodiac().to_str(ChineseVariant::Simple)),
        )
    }
}
