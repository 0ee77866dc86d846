use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hemisphere {
    North,
    South,
}

/// Parts of the names of time zones whose people mostly live south of the equator.
const SOUTHERN_ZONES: &str = "Australia/ Antarctica/ Argentina Buenos_Aires Cordoba Mendoza Auckland Chatham Fiji \
    Noumea Port_Moresby Apia Tongatapu Tahiti Sao_Paulo Bahia Fortaleza Recife Belem Manaus Cuiaba Campo_Grande \
    Santiago Punta_Arenas Montevideo Asuncion La_Paz Lima Johannesburg Maputo Harare Lusaka Windhoek Gaborone Luanda \
    Blantyre Dar_es_Salaam Kinshasa Lubumbashi Antananarivo Mauritius Reunion Jakarta Makassar Jayapura Dili";

impl Hemisphere {
    /// A first guess, for when no place has been chosen.
    pub fn of_zone(name: &str) -> Self {
        let is_southern = SOUTHERN_ZONES.split(' ').any(|part| name.contains(part)) && !name.ends_with("Banderas");
        if is_southern { Self::South } else { Self::North }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Season {
    Spring,
    Summer,
    Autumn,
    Winter,
}

impl Season {
    /// By whole months: the northern spring is March to May.
    pub fn of(date: NaiveDate, hemisphere: Hemisphere) -> Self {
        let months_since_spring = date.month() + if hemisphere == Hemisphere::North { 9 } else { 3 };
        [Self::Spring, Self::Summer, Self::Autumn, Self::Winter][(months_since_spring % 12 / 3) as usize]
    }
}
