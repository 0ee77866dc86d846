//! Which column is which, by the names in a header or else by what the cells hold.

use model::words::narrow;

use super::{
    Row, TITLE_ROWS,
    cells::{Amount, Date},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Other,
    Date,
    Title,
    Detail,
    Amount,
    Debit,
    Credit,
    Direction,
    Currency,
    Category,
    Card,
    Status,
    Note,
    Balance,
}

/// Each with its own name, and then the names that files give it, the best first.
const NAMES: [(Column, &str); 14] = [
    (Column::Other, "-"),
    (
        Column::Date,
        "date|transactiondate|transdate|交易时间|交易日期|交易日|交易创建时间|交易時間|日期|时间|posteddate|postingdate|postdate|dateposted|bookingdate|completeddate|starteddate|记账日期|记账日|入账日期|valuedate|buchungstag|buchungsdatum|datum|fecha|datetime|transactiontime|timestamp|time",
    ),
    (
        Column::Title,
        "description|交易对方|payee|merchant|counterparty|name|transactiondescription|商户名称|对方户名|对方账号与户名|交易描述|交易摘要|摘要|details|narrative|particulars|title|beschreibung|verwendungszweck|libellé|concepto|transaction|memo",
    ),
    (
        Column::Detail,
        "detail|商品说明|商品|商品名称|交易说明|交易场所|交易地点/附言|description|摘要|reference|verwendungszweck",
    ),
    (
        Column::Amount,
        "amount|金额|billingamount|结算金额|入账金额|记账金额|人民币金额|交易金额|transactionamount|金額|收支金额|发生额|betrag|montant|importe|value",
    ),
    (
        Column::Debit,
        "spent|debit|debitamount|paidout|moneyout|withdrawal|withdrawals|outflow|支出|支出金额|借方金额|借方发生额|记账金额/支出|交易金额/支出|金额/支出|soll",
    ),
    (
        Column::Credit,
        "received|credit|creditamount|paidin|moneyin|deposit|deposits|inflow|收入|收入金额|存入|贷方金额|贷方发生额|记账金额/收入|交易金额/收入|金额/收入|haben",
    ),
    (
        Column::Direction,
        "direction|收/支|收支|收支类型|debit/credit|credit/debit|dr/cr|cr/dr|借贷标志|借贷|transactiontype|type",
    ),
    (
        Column::Currency,
        "currency|billingcurrency|币种|币别|结算币种|入账币种|记账币种|交易币种|transactioncurrency|货币|währung|ccy",
    ),
    (Column::Category, "category|交易分类|分类|类别|交易类型|kategorie"),
    (Column::Card, "card|收/付款方式|支付方式|付款方式|account|accountname"),
    (Column::Status, "status|交易状态|当前状态|state"),
    (Column::Note, "note|备注|notes|memo|附言"),
    (Column::Balance, "balance|runningbalance|runningbal.|余额|账户余额|saldo"),
];

/// A card's statement gives what was billed beside what was paid abroad. Each goes only with its own currency.
const BILLED: [&str; 5] = ["billing", "结算", "入账", "记账", "人民币"];
const PAID: [&str; 2] = ["transaction", "交易"];

impl Column {
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|(column, _)| *column)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].1.split('|').next().unwrap_or_default()
    }
}

/// A heading without its case, spaces and unit, and that unit: `Amount (EUR)`.
pub(super) fn heading(cell: &str) -> (String, String) {
    let text: String = cell
        .chars()
        .take(60)
        .map(narrow)
        .flat_map(char::to_lowercase)
        .filter(|c| !c.is_whitespace() && !"_-*\u{FEFF}".contains(*c))
        .collect();
    let (name, unit) = text.split_once(['(', '[']).unwrap_or((&text, ""));
    (name.trim_end_matches(':').into(), unit.trim_end_matches([')', ']']).into())
}

pub(super) fn is_enough(columns: &[Column]) -> bool {
    columns.contains(&Column::Date)
        && [Column::Amount, Column::Debit, Column::Credit].iter().any(|column| columns.contains(column))
}

/// Whether a heading is of what was billed, or of what was paid. `None` if it does not say.
fn is_billed(heading: &str) -> Option<bool> {
    let is_among = |stems: &[&str]| stems.iter().any(|stem| heading.starts_with(stem));
    is_among(&BILLED).then_some(true).or(is_among(&PAID).then_some(false))
}

/// `below` is the rows under it, which tell a column of dates from one of times of day.
fn named(cells: &[String], below: &[Row]) -> Vec<Column> {
    let with_direction = |(name, unit): (String, String)| match &*unit {
        "收入" | "支出" => format!("{name}/{unit}"),
        _ => name,
    };
    let (headings, mut columns): (Vec<_>, _) =
        (cells.iter().map(|cell| with_direction(heading(cell))).collect(), vec![Column::Other; cells.len()]);
    let has_dates = |at: usize| {
        below.iter().take(TITLE_ROWS).any(|(_, cells)| cells.get(at).is_some_and(|cell| Date::read(cell).is_some()))
    };
    let has_paid = headings.iter().any(|name| name.starts_with("交易金额") || name == "transactionamount");
    for (column, names) in &NAMES[1..] {
        let mut offered: Vec<_> = names
            .split('|')
            .filter_map(|name| (0..cells.len()).find(|at| headings[*at] == name && columns[*at] == Column::Other))
            .collect();
        if *column == Column::Date {
            offered.sort_by_key(|at| !has_dates(*at));
        } else if *column == Column::Currency {
            let sum = columns.iter().position(|it| [Column::Amount, Column::Debit, Column::Credit].contains(it));
            let kind = sum.and_then(|at| is_billed(&headings[at]));
            offered.retain(|at| match (kind, is_billed(&headings[*at])) {
                (Some(true), Some(false)) => false,
                (Some(true), None) | (None, Some(false)) => !has_paid,
                _ => true,
            });
            offered.sort_by_key(|at| is_billed(&headings[*at]) != kind);
        }
        offered.first().into_iter().for_each(|at| columns[*at] = *column);
    }
    columns
}

/// Its place among `rows`, and its columns. The fullest is taken, since a summary above it may have a header too.
pub(super) fn header_in(rows: &[Row]) -> Option<(usize, Vec<Column>)> {
    let headers = rows
        .iter()
        .take(TITLE_ROWS)
        .enumerate()
        .map(|(at, (_, cells))| (at, named(cells, &rows[at + 1..])))
        .filter(|(_, columns)| is_enough(columns));
    headers
        .min_by_key(|(_, columns)| std::cmp::Reverse(columns.iter().filter(|column| **column != Column::Other).count()))
}

/// For the person to confirm.
pub(super) fn guessed(rows: &[&Row]) -> Vec<Column> {
    let width = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let mut columns = vec![Column::Other; width];
    for at in 0..width {
        let cells: Vec<_> =
            rows.iter().filter_map(|(_, cells)| cells.get(at)).filter(|cell| !cell.is_empty()).collect();
        let (are, is_full) =
            (|is: fn(&str) -> bool| !cells.is_empty() && cells.iter().all(|cell| is(cell)), cells.len() == rows.len());
        let offered: &[Column] = match () {
            () if are(|cell| Date::read(cell).is_some()) => &[Column::Date],
            () if are(|cell| Amount::read(cell).is_some()) && columns.contains(&Column::Credit) => &[Column::Balance],
            () if are(|cell| Amount::read(cell).is_some()) => {
                if is_full {
                    &[Column::Amount, Column::Balance]
                } else {
                    &[Column::Debit, Column::Credit]
                }
            }
            () if are(|cell| cell.len() == 3 && cell.bytes().all(|byte| byte.is_ascii_uppercase())) => {
                &[Column::Currency]
            }
            () if are(|cell| cell.len() > 1) => &[Column::Title, Column::Detail],
            () => &[],
        };
        columns[at] = offered.iter().copied().find(|column| !columns.contains(column)).unwrap_or(Column::Other);
    }
    columns
}
