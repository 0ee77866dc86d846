//! Numbers as people type them, and as the house shows them.

use crate::words::narrow;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct NotANumber;

fn half_width(text: &str) -> String {
    text.chars()
        .filter(|c| !c.is_whitespace())
        .map(|c| if c == '。' { '.' } else { narrow(c).to_ascii_lowercase() })
        .collect()
}

/// `None` for a blank. A comma is a decimal mark, unless it could as well be a thousands mark, which is refused.
pub fn parse_decimal(typed: &str) -> Result<Option<f64>, NotANumber> {
    let text = half_width(typed);
    let is_ambiguous = text.split_once(',').is_some_and(|(whole, fraction)| fraction.len() == 3 && whole != "0");
    match text.replace(',', ".").parse::<f64>() {
        _ if text.is_empty() => Ok(None),
        Ok(number) if number.is_finite() && number >= 0.0 && !is_ambiguous => Ok(Some(number)),
        _ => Err(NotANumber),
    }
}

/// A count above zero: `32000`, `32,000` or `32k`. `None` for a blank.
pub fn parse_count(typed: &str) -> Result<Option<u32>, NotANumber> {
    let text = half_width(typed);
    let (digits, scale) = text.strip_suffix('k').map_or((&*text, 1), |digits| (digits, 1000));
    let is_grouped_rightly = digits.split(',').skip(1).all(|group| group.len() == 3);
    match digits.replace(',', "").parse::<u32>().ok().and_then(|count| count.checked_mul(scale)) {
        _ if text.is_empty() => Ok(None),
        Some(count @ 1..) if is_grouped_rightly => Ok(Some(count)),
        _ => Err(NotANumber),
    }
}

/// `950`, `43.3K`, `128K` or `1M`.
pub fn short_count(count: u64) -> String {
    let (tenths, unit) = match count {
        ..1000 => return count.to_string(),
        1000..999_950 => ((count + 50) / 100, "K"),
        _ => ((count + 50_000) / 100_000, "M"),
    };
    if tenths % 10 == 0 { format!("{}{unit}", tenths / 10) } else { format!("{}.{}{unit}", tenths / 10, tenths % 10) }
}

/// `950 B`, `43.3 kB` or `1.2 GB`.
pub fn short_bytes(bytes: u64) -> String {
    let units = [(1_000_000_000, "GB"), (1_000_000, "MB"), (1000, "kB")];
    let Some((scale, unit)) = units.into_iter().find(|(scale, _)| bytes >= *scale) else { return format!("{bytes} B") };
    format!("{}.{} {unit}", bytes / scale, bytes * 10 / scale % 10)
}

/// To the cent, or to four places below ten cents, so that a real charge seldom shows as nothing.
pub fn dollars(amount: f64) -> String {
    let (scale, places) = if amount < 0.1 { (10_000, 4) } else { (100, 2) };
    let units = (amount * scale as f64).round() as u64;
    format!("${}.{:0places$}", units / scale, units % scale)
}

pub fn roman(mut number: u32) -> String {
    const VALUES: [u32; 13] = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    const LETTERS: [&str; 13] = ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"];
    let mut numeral = String::new();
    for (value, letters) in VALUES.into_iter().zip(LETTERS) {
        numeral += &letters.repeat((number / value) as usize);
        number %= value;
    }
    numeral
}
