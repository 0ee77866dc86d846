//! Moments of feeling, and how they are written as notes.

use serde::{Deserialize, Serialize};
use sync::Collection;

use crate::{memory::Mood, time::Millis, words::Language};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pulse {
    pub at: Millis,
    /// From 0, still, to 10.
    pub arousal: u8,
    pub mood: Mood,
    pub note: String,
    pub is_companions: bool,
    pub order: String,
    pub deleted: bool,
}

impl Collection for Pulse {
    const NAME: &'static str = "pulses";
}

/// Where a pulse stands on a grand staff.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pitch {
    /// Evenings are on the bass staff.
    pub is_bass: bool,
    /// Lines and spaces above the staff's lowest line, from -1 to 9.
    pub step: i32,
}

impl Pitch {
    pub fn of(hour: u32, arousal: u8) -> Self {
        Self { is_bass: hour >= 18, step: i32::from(arousal.min(10)) - 1 }
    }

    /// In C major, from E4 on the treble staff's lowest line and G2 on the bass's.
    pub fn hertz(self) -> f32 {
        let degree = self.step + if self.is_bass { 2 * 7 + 4 } else { 4 * 7 + 2 };
        let semitones = 12 * (degree / 7) + [0, 2, 4, 5, 7, 9, 11][degree as usize % 7];
        440.0 * 2f32.powf((semitones - 57) as f32 / 12.0)
    }
}

impl Pulse {
    pub fn asking(day: &str, language: Language) -> String {
        let moods = Mood::ALL.map(Mood::name).join(", ");
        language.pick(
            format!("Anything above is what we said on {day}. Write your own pulse for that day on one line, as: mood | strength | one short sentence in your voice. The mood is one of: {moods}. The strength is a whole number from 0 to 10."),
            format!("上面如果有内容，那是我们在 {day} 说过的话。请用一行写下你那天的心跳，格式：mood | 强度 | 用你的口吻写的一句短话。mood 从这些里选一个：{moods}。强度是 0 到 10 的整数。"),
        )
    }

    /// `None` unless a line of the answer has the form that was asked for.
    pub fn from_answer(answer: &str, at: Millis) -> Option<Self> {
        answer.lines().find_map(|line| {
            let mut parts =
                line.trim_matches(['|', '`', ' ']).splitn(3, ['|', '｜']).map(|part| part.trim_matches(['*', ' ']));
            let (mood, arousal, note) = (
                Mood::named_in(parts.next()?)?,
                parts.next()?.parse().ok().filter(|arousal| *arousal <= 10)?,
                parts.next()?.into(),
            );
            Some(Self { at, arousal, mood, note, is_companions: true, order: sync::order_at(at), deleted: false })
        })
    }
}
