//! Sleep.

use chrono::{NaiveDate, Timelike};
use model::{
    time::parse_clock,
    words::{Language, fill, joined},
};
use sync::Record;

use crate::{Kept, kept::kept};

kept! {
    /// Its day is the day of waking.
    Night in "nights" {
        /// `HH:MM`. From noon on, it is the evening before.
        bedtime: String,
        minutes: u32,
        note: String,
    }
}

pub fn spell_minutes(minutes: u32, language: Language) -> String {
    fill(language.pick("{} h {}", "{}时{}分"), &[&(minutes / 60), &format!("{:02}", minutes % 60)])
}

impl Night {
    pub fn described(&self, language: Language) -> String {
        joined(" · ", [&spell_minutes(self.minutes, language), &self.bedtime, &self.note])
    }

    /// From the noon before, so that 23:00 and 01:00 are two hours apart.
    fn minutes_to_bed(&self) -> Option<u32> {
        parse_clock(&self.bedtime).map(|time| (time.num_seconds_from_midnight() / 60 + 720) % 1440)
    }
}

/// All in minutes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Summary {
    pub nights: u32,
    pub sleep: Option<u32>,
    /// After midnight.
    pub bedtime: Option<u32>,
    /// How far a bedtime usually is from that.
    pub drift: Option<u32>,
}

fn mean(values: &[u32]) -> Option<u32> {
    (values.iter().sum::<u32>() + values.len() as u32 / 2).checked_div(values.len() as u32)
}

impl Summary {
    /// Of the days that have a night, from `first` to `last`. Two on one day are a night and a nap, and add up.
    pub fn of(nights: &[Record<Night>], first: NaiveDate, last: NaiveDate) -> Self {
        let nights: Vec<_> = nights
            .iter()
            .map(|night| &night.value)
            .filter(|night| night.minutes > 0 && (first..=last).contains(&night.day()))
            .collect();
        let days = || nights.chunk_by(|a, b| a.day == b.day);
        let sleep: Vec<_> = days().map(|day| day.iter().map(|night| night.minutes).sum()).collect();
        let to_bed: Vec<_> =
            days().filter_map(|day| day.iter().max_by_key(|night| night.minutes)?.minutes_to_bed()).collect();
        let usual = mean(&to_bed);
        Self {
            nights: sleep.len() as u32,
            sleep: mean(&sleep),
            bedtime: usual.map(|minutes| (minutes + 720) % 1440),
            drift: usual
                .filter(|_| to_bed.len() > 1)
                .and_then(|usual| mean(&to_bed.iter().map(|minutes| minutes.abs_diff(usual)).collect::<Vec<_>>())),
        }
    }
}
