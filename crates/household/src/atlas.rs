//! Journeys, real or imagined.

use model::{
    contents::{Fact, Moment, Source},
    picture::Photo,
    words::{Language, fill, narrow},
};
use sync::{Collection, Database, Result, Window};

use crate::{days, kept::kept};

kept! {
    Journey in "journeys" {
        title: String,
        /// In words: "the spring of 1900".
        period: String,
        teaser: String,
        text: String,
        souvenir: String,
        /// What it smelled or sounded like.
        sense: String,
        /// What the souvenir stands in, of [`VESSELS`].
        vessel: u8,
        photo: Option<Photo>,
        credit: String,
        /// Degrees north and east, in ten-thousandths.
        position: Option<[i32; 2]>,
        is_imagined: bool,
    }
}

pub const VESSELS: u8 = 6;
pub const DEGREE: i32 = 10_000;
pub const SOURCES: &[Source] =
    &[Source::shared(Journey::NAME, &["title", "period", "teaser", "text", "souvenir", "sense"])];

/// Reads `48.86, 2.35` and `33.9°S 151.2°E`.
pub fn parse_position(typed: &str) -> Option<[i32; 2]> {
    let typed: String = typed.chars().map(|c| if c == '−' { '-' } else { narrow(c).to_ascii_uppercase() }).collect();
    let mut numbers: Vec<f64> = Vec::new();
    for piece in typed.split_inclusive([',', ' ', '°', 'N', 'S', 'E', 'W']) {
        let digits = piece.trim_end_matches([',', ' ', '°', 'N', 'S', 'E', 'W']);
        if !digits.is_empty() {
            numbers.push(digits.parse().ok()?);
        }
        match (piece.chars().last()?, &mut numbers[..]) {
            ('S', [degrees]) | ('W', [_, degrees]) if *degrees >= 0.0 => *degrees = -*degrees,
            ('N', [_]) | ('E', [_, _]) | (',' | ' ' | '°' | '0'..='9', _) => {}
            _ => return None,
        }
    }
    let [north, east] = numbers[..] else { return None };
    (north.abs() <= 90.0 && east.abs() <= 180.0)
        .then(|| [north, east].map(|degrees| (degrees * f64::from(DEGREE)).round() as i32))
}

pub fn spell_position(position: [i32; 2]) -> String {
    position
        .map(|part| model::numbers::with_places(part.into(), 4).trim_end_matches('0').trim_end_matches('.').to_owned())
        .join(", ")
}

impl Journey {
    pub fn asking(language: Language) -> &'static str {
        language.pick(
            "Imagine that the two of us made this journey. Answer with one JSON object and nothing else, with these texts: \"title\" (the place), \"period\", \"teaser\" (one line), \"text\" (what happened, about 150 words, in your voice), \"souvenir\" (a small thing that we brought back), \"sense\" (one smell or sound) and \"position\" (\"latitude, longitude\", or empty if it is on no map).",
            "想象我们两个一起去了这趟旅行。只回答一个 JSON 对象，不要写别的，字段都是文本：\"title\"（地点）、\"period\"（年代）、\"teaser\"（一句引子）、\"text\"（经过，约 250 字，用你的口吻）、\"souvenir\"（带回来的一件小东西）、\"sense\"（一种气味或声音）、\"position\"（\"纬度, 经度\"，地图上没有就留空）。",
        )
    }

    /// `None` unless it names a place and tells of it.
    pub fn from_answer(answer: &str) -> Option<Self> {
        let fields: serde_json::Value = serde_json::from_str(model::words::object_in(answer)?).ok()?;
        let [title, period, teaser, text, souvenir, sense, position] =
            ["title", "period", "teaser", "text", "souvenir", "sense", "position"]
                .map(|name| fields[name].as_str().unwrap_or_default().trim().to_owned());
        let (vessel, position) = ((souvenir.len() % usize::from(VESSELS)) as u8, parse_position(&position));
        let journey = Self {
            title,
            period,
            teaser,
            text,
            souvenir,
            sense,
            vessel,
            position,
            is_imagined: true,
            ..Self::default()
        };
        (!journey.title.is_empty() && !journey.text.is_empty()).then_some(journey)
    }
}

pub async fn today(database: &Database, moment: Moment<'_>) -> Result<Vec<Fact>> {
    let made = database.list::<Journey>(&Window { limit: Some(1), ..days(moment.today(), moment.today()) }).await?;
    let line = |journey: &Journey| match journey.is_imagined {
        true => fill(
            moment.language.pick("A journey that you imagined together: {}", "你们一起想象的旅行：{}"),
            &[&journey.title],
        ),
        false => fill(moment.language.pick("A journey: {}", "旅行：{}"), &[&journey.title]),
    };
    Ok(made.iter().map(|journey| Fact::of(journey, line(&journey.value))).collect())
}
