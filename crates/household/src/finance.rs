//! Money, in whole minor units. Nothing here adds one currency to another.

use model::numbers::{Misread, parse_fixed, with_places};
use serde::{Deserialize, Serialize};
use sync::Record;

use crate::kept::kept;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    #[default]
    Out,
    In,
    /// Between the person's own accounts.
    Neither,
}

impl Direction {
    pub const ALL: [Self; 3] = [Self::Out, Self::In, Self::Neither];
}

kept! {
    Transaction in "transactions" {
        title: String,
        /// Below 0 only for a refund, which lessens what was spent.
        amount: i64,
        direction: Direction,
        /// ISO 4217.
        currency: String,
        category: String,
        card: String,
        note: String,
    }
}

kept! {
    /// A month's budget for the category of its title.
    Envelope in "envelopes" {
        title: String,
        amount: i64,
        currency: String,
    }
}

impl Transaction {
    pub fn signed(&self) -> i64 {
        if self.direction == Direction::Out { -self.amount } else { self.amount }
    }
}

/// ISO 4217's minor unit.
pub fn places(currency: &str) -> u32 {
    let is_in = |codes: &str| codes.split(' ').any(|code| code == currency);
    match () {
        () if is_in("BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF") => 0,
        () if is_in("BHD IQD JOD KWD LYD OMR TND") => 3,
        () => 2,
    }
}

/// Three letters, or a sign or name that only one currency has.
pub fn parse_currency(typed: &str) -> Option<String> {
    let code: String = typed.trim().chars().map(|c| model::words::narrow(c).to_ascii_uppercase()).collect();
    let known = "€=EUR £=GBP ₩=KRW ₹=INR US$=USD HK$=HKD RMB=CNY 元=CNY 人民币=CNY 美元=USD 港币=HKD 港元=HKD 欧元=EUR 英镑=GBP 日元=JPY 円=JPY";
    let named = known.split(' ').filter_map(|pair| pair.split_once('=')).find(|(name, _)| *name == code);
    named
        .map(|(_, code)| code.into())
        .or((code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_uppercase())).then_some(code))
}

pub fn parse_amount(typed: &str, currency: &str) -> Result<i64, Misread> {
    let is_in = |codes: &str| codes.split(' ').any(|code| code == currency);
    let fits = match typed.trim().chars().next() {
        Some('$') => currency.ends_with('D') || is_in("ARS BRL CLP COP MOP MXN UYU"),
        Some('¥' | '￥') => is_in("CNY JPY"),
        Some('€') => is_in("EUR"),
        Some('£') => is_in("EGP FKP GBP GIP SHP"),
        _ => return parse_fixed(typed.trim(), places(currency)),
    };
    let digits: String = typed.trim().chars().skip(1).collect();
    if fits { parse_fixed(&digits, places(currency)) } else { Err(Misread::OtherCurrency) }
}

/// `1,234.50 EUR`.
pub fn spell(amount: i64, currency: &str) -> String {
    let mut text = with_places(amount.saturating_abs(), places(currency));
    let whole = text.find('.').unwrap_or(text.len());
    (1..=(whole - 1) / 3).for_each(|group| text.insert(whole - 3 * group, ','));
    format!("{}{text} {currency}", if amount < 0 { "−" } else { "" })
}

/// For each `name` and currency, what went in `direction`. The largest come first.
pub fn sums(
    transactions: &[Record<Transaction>],
    direction: Direction,
    name: fn(&Transaction) -> &str,
) -> Vec<(&str, &str, i64)> {
    let mut sums: Vec<(&str, &str, i64)> = Vec::new();
    for it in transactions.iter().map(|record| &record.value).filter(|it| it.direction == direction) {
        match sums.iter_mut().find(|(known, currency, _)| *currency == it.currency && is_same_name(known, name(it))) {
            Some((.., sum)) => *sum = sum.saturating_add(it.amount),
            None => sums.push((name(it).trim(), &it.currency, it.amount)),
        }
    }
    sums.sort_by_key(|(.., sum)| std::cmp::Reverse(*sum));
    sums
}

pub fn is_same_name(a: &str, b: &str) -> bool {
    a.trim().eq_ignore_ascii_case(b.trim())
}
