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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Misread {
    NotANumber,
    /// Its one mark could part thousands or decimals.
    Ambiguous,
    /// It has more decimals than are kept.
    TooFine,
    /// It has the sign of a currency other than its own.
    OtherCurrency,
}

/// The digits before and after the decimal mark. `lone` says whether one mark before three digits is the decimal mark.
pub fn split_number(typed: &str, lone: impl Fn(char) -> Result<bool, Misread>) -> Result<(String, String), Misread> {
    let mark = |c: char| match narrow(c) {
        '。' => '.',
        c if c.is_whitespace() || c == '\'' || c == '’' => ' ',
        c => c,
    };
    let text: String = typed.trim().chars().map(mark).collect();
    let is_decimal = |at: usize| {
        let (before, mark, after) = (&text[..at], char::from(text.as_bytes()[at]), &text[at + 1..]);
        let could_group = after.len() == 3 && (1..=3).contains(&before.len()) && !before.starts_with('0');
        if could_group && !before.contains(['.', ',', ' ']) { lone(mark) } else { Ok(!before.contains(mark)) }
    };
    let (whole, fraction) = match text.rfind(['.', ',']) {
        Some(at) if is_decimal(at)? => (&text[..at], &text[at + 1..]),
        _ => (&*text, ""),
    };
    // In threes, or in India's twos and a three.
    let groups: Vec<_> = whole.split(['.', ',', ' ']).map(str::len).collect();
    let is_grouped = matches!(&groups[..], [_])
        || matches!(&groups[..], [1..=3, middle @ .., 3] if middle.iter().all(|length| (2..=3).contains(length)));
    let whole = whole.replace(['.', ',', ' '], "");
    let is_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
        && (1..=15).contains(&(whole.len() + fraction.len()));
    if is_grouped && is_digits { Ok((whole, fraction.into())) } else { Err(Misread::NotANumber) }
}

/// In units of the last of `places` decimals. Nothing is rounded.
pub fn in_units((whole, fraction): (String, String), places: u32) -> Result<i64, Misread> {
    let (fraction, places) = (fraction.trim_end_matches('0'), places as usize);
    if fraction.len() > places {
        return Err(Misread::TooFine);
    }
    format!("0{whole}{fraction:0<places$}").parse().map_err(|_| Misread::NotANumber)
}

/// `1,234` has no decimals unless three are kept, and `1.234` is questioned unless they are.
pub fn parse_fixed(typed: &str, places: u32) -> Result<i64, Misread> {
    let lone = |mark| if (mark == '.') == (places >= 3) { Ok(mark == '.') } else { Err(Misread::Ambiguous) };
    in_units(split_number(typed, lone)?, places)
}

/// Any number of units, written plainly: `0.5`.
pub fn parse_dose(typed: &str) -> Result<String, Misread> {
    let units = in_units(split_number(typed, |mark| if mark == '.' { Ok(true) } else { Err(Misread::Ambiguous) })?, 6)?;
    Ok(with_places(units, 6).trim_end_matches('0').trim_end_matches('.').into())
}

/// The reverse of [`in_units`].
pub fn with_places(units: i64, places: u32) -> String {
    let (sign, units, scale, width) =
        (if units < 0 { "-" } else { "" }, units.unsigned_abs(), 10u64.pow(places), places as usize);
    if places == 0 { format!("{sign}{units}") } else { format!("{sign}{}.{:0width$}", units / scale, units % scale) }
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
