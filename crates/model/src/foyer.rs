use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

use crate::{
    almanac::{Hemisphere, Season},
    time::parse_date,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub name: String,
    pub latitude: f64,
    pub longitude: f64,
}

impl Place {
    pub fn hemisphere(&self) -> Hemisphere {
        if self.latitude < 0.0 { Hemisphere::South } else { Hemisphere::North }
    }
}

/// The first day counts as day 1. `None` before it, or with no date set.
pub fn days_together(since: &str, today: NaiveDate) -> Option<i64> {
    Some((today - parse_date(since)?).num_days() + 1).filter(|days| *days > 0)
}

/// A picture chosen by swiping, which holds for the rest of that day.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turned {
    day: i32,
    steps: i32,
}

impl Turned {
    pub fn steps(turned: Option<Self>, today: NaiveDate) -> i32 {
        turned.filter(|turned| turned.day == today.num_days_from_ce()).map_or(0, |turned| turned.steps)
    }

    pub fn further(turned: Option<Self>, today: NaiveDate, steps: i32) -> Self {
        Self { day: today.num_days_from_ce(), steps: Self::steps(turned, today) + steps }
    }
}

/// Which of `count` windows shows: the next one each day.
pub fn window_of_the_day(today: NaiveDate, steps: i32, count: usize) -> usize {
    (today.num_days_from_ce() + steps).rem_euclid(count as i32) as usize
}

/// Which of `count` flower pairs shows. The first eight are two to a season, and the season's two take turns.
pub fn flowers_of_the_day(today: NaiveDate, season: Season, steps: i32, count: usize) -> usize {
    (season as i32 * 2 + today.num_days_from_ce() % 2 + steps).rem_euclid(count as i32) as usize
}
