//! The date in Latin, the moon and the seasons.

mod latin;
mod moon;
mod season;

pub use latin::latin_date;
pub use moon::{Moon, Phase};
pub use season::{Hemisphere, Season};
