//! Open-Meteo: what to ask it, and what its answers mean.

use serde::Deserialize;

use crate::{foyer::Place, words::Language};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sky {
    Clear,
    Cloudy,
    Overcast,
    Fog,
    Drizzle,
    Rain,
    Snow,
    Thunder,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub struct Weather {
    #[serde(rename = "temperature_2m")]
    pub celsius: f64,
    weather_code: u8,
    is_day: u8,
}

impl Weather {
    pub fn url(place: &Place) -> String {
        // Two decimals are about a kilometre: enough for weather, and no more is given away.
        let degrees = |value: f64| {
            let hundredths = (value.abs() * 100.0).round() as u32;
            format!("{}{}.{:02}", if value < 0.0 { "-" } else { "" }, hundredths / 100, hundredths % 100)
        };
        let (latitude, longitude) = (degrees(place.latitude), degrees(place.longitude));
        format!(
            "https://api.open-meteo.com/v1/forecast?latitude={latitude}&longitude={longitude}&current=temperature_2m,weather_code,is_day&timezone=auto"
        )
    }

    pub fn parse(json: &str) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct Forecast {
            current: Weather,
        }
        Ok(serde_json::from_str::<Forecast>(json)?.current)
    }

    pub fn is_day(self) -> bool {
        self.is_day == 1
    }

    pub fn is_clear_night(self) -> bool {
        !self.is_day() && self.sky() == Sky::Clear
    }

    /// From the WMO code.
    pub fn sky(self) -> Sky {
        match self.weather_code {
            0 | 1 => Sky::Clear,
            2 => Sky::Cloudy,
            45 | 48 => Sky::Fog,
            51..=57 => Sky::Drizzle,
            61..=67 | 80..=82 => Sky::Rain,
            71..=77 | 85 | 86 => Sky::Snow,
            95..=99 => Sky::Thunder,
            _ => Sky::Overcast,
        }
    }
}

/// The names to look up. Two characters match only exactly, so a Chinese city is also tried by its full name.
pub fn place_queries(typed: &str) -> Vec<String> {
    let name = typed.trim();
    let is_short_chinese = name.chars().count() == 2 && name.chars().all(|c| c > '\u{2E80}');
    [name.to_owned()].into_iter().chain(is_short_chinese.then(|| format!("{name}市"))).collect()
}

pub fn place_url(encoded_name: &str, language: Language) -> String {
    format!(
        "https://geocoding-api.open-meteo.com/v1/search?name={encoded_name}&count=5&language={}",
        language.pick("en", "zh")
    )
}

/// Each place, with its region and country to tell it from its namesakes.
pub fn parse_places(json: &str) -> serde_json::Result<Vec<(Place, String)>> {
    #[derive(Deserialize)]
    struct Answer {
        results: Option<Vec<Found>>,
    }
    #[derive(Deserialize)]
    struct Found {
        name: String,
        latitude: f64,
        longitude: f64,
        admin1: Option<String>,
        country: Option<String>,
    }
    let place = |Found { name, latitude, longitude, admin1, country }| {
        (Place { name, latitude, longitude }, admin1.into_iter().chain(country).collect::<Vec<_>>().join(", "))
    };
    Ok(serde_json::from_str::<Answer>(json)?.results.unwrap_or_default().into_iter().map(place).collect())
}
