use crate::time::{DAY, Millis};

const J2000: Millis = 946_728_000_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Moon {
    /// Degrees east of the sun: 0 is new, 90 first quarter, 180 full.
    pub elongation: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    New,
    WaxingCrescent,
    FirstQuarter,
    WaxingGibbous,
    Full,
    WaningGibbous,
    LastQuarter,
    WaningCrescent,
}

impl Moon {
    /// The mean motions and the six largest periodic terms of Meeus, *Astronomical Algorithms*, chapters 47 and 48.
    pub fn at(instant: Millis) -> Self {
        let centuries = (instant - J2000) as f64 / (36_525 * DAY) as f64;
        let mean = 297.850_192_1 + 445_267.111_403_4 * centuries;
        let sun_anomaly = 357.529_109_2 + 35_999.050_290_9 * centuries;
        let moon_anomaly = 134.963_396_4 + 477_198.867_505_5 * centuries;
        let terms = [
            (6.289, moon_anomaly),
            (-2.100, sun_anomaly),
            (1.274, 2.0 * mean - moon_anomaly),
            (0.658, 2.0 * mean),
            (0.214, 2.0 * moon_anomaly),
            (0.110, mean),
        ];
        let correction: f64 = terms.iter().map(|(size, degrees)| size * degrees.to_radians().sin()).sum();
        Self { elongation: (mean + correction).rem_euclid(360.0) }
    }

    /// The lit share of the disc, from 0 to 1.
    pub fn illumination(self) -> f64 {
        (1.0 - self.elongation.to_radians().cos()) / 2.0
    }

    pub fn is_waxing(self) -> bool {
        self.elongation < 180.0
    }

    /// The four exact phases each keep their name for about a day either side.
    pub fn phase(self) -> Phase {
        match self.elongation as u32 {
            12..78 => Phase::WaxingCrescent,
            78..102 => Phase::FirstQuarter,
            102..168 => Phase::WaxingGibbous,
            168..192 => Phase::Full,
            192..258 => Phase::WaningGibbous,
            258..282 => Phase::LastQuarter,
            282..348 => Phase::WaningCrescent,
            _ => Phase::New,
        }
    }

    /// SVG path data for the lit part of a disc of radius 1000 about the origin, north up. The terminator is half an
    /// ellipse.
    pub fn lit_outline(self) -> String {
        let is_gibbous = self.illumination() > 0.5;
        let width = ((self.illumination() - 0.5).abs() * 2000.0).round() as u32;
        let (limb, terminator) = (u8::from(self.is_waxing()), u8::from(self.is_waxing() == is_gibbous));
        format!("M0 -1000A1000 1000 0 0 {limb} 0 1000A{width} 1000 0 0 {terminator} 0 -1000Z")
    }
}
