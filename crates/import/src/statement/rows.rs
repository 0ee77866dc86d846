//! From a table to transactions. What a single cell leaves open, its whole column decides, or else the person.

use std::collections::HashMap;

use household::{
    Kept,
    finance::{Direction, Transaction, parse_currency, places, spell},
};
use model::{
    numbers::Misread,
    time::{HOUR, Zone},
    words::{Sentence, joined},
};

use super::{
    Answers, Column, Doubt, Question, Row, TITLE_ROWS,
    cells::{self, Amount, DIRECTIONS, Date},
    columns::{guessed, header_in, heading, is_enough},
};
use crate::{
    Mover, Stop, digest,
    stop::{Result, say},
};

const NOT_PAID: [&str; 9] =
    ["交易关闭", "交易失败", "支付失败", "已撤销", "declined", "failed", "reverted", "cancelled", "canceled"];

struct Table<'a> {
    header: &'a [String],
    columns: Vec<Column>,
    rows: Vec<&'a Row>,
}

/// How this file spells things.
struct Spelling {
    is_day_first: bool,
    mark: Option<char>,
    currency: String,
    has_directions: bool,
    is_spending_positive: bool,
}

impl<'a> Table<'a> {
    fn find(rows: &'a [Row], answers: &Answers) -> Result<Self> {
        if let Some((at, columns)) = header_in(rows) {
            let header = &rows[at].1;
            return Ok(Self {
                header,
                columns,
                rows: rows[at + 1..].iter().filter(|(_, cells)| cells != header).collect(),
            });
        }
        let is_entry = |(_, cells): &&Row| {
            cells.iter().any(|cell| Date::read(cell).is_some())
                && cells.iter().filter(|cell| Amount::read(cell).is_some()).count() > 0
        };
        let sample: Vec<_> = rows.iter().take(TITLE_ROWS).filter(is_entry).collect();
        let table = Self {
            header: &[],
            columns: answers.columns.clone().unwrap_or_else(|| guessed(&sample)),
            rows: rows.iter().collect(),
        };
        match (is_enough(&table.columns), &answers.columns) {
            (true, Some(_)) => Ok(table),
            _ if sample.is_empty() => Err(say!(
                "This is not a statement: no row has both a date and an amount.",
                "这不是账单：没有哪一行同时有日期和金额。"
            )
            .into()),
            _ => {
                let why = say!(
                    "No header names the columns of dates and amounts, so they need confirming.",
                    "没有表头说明哪一列是日期、哪一列是金额，需要确认。"
                );
                Err(Self { rows: sample, ..table }.asks(
                    Doubt::Columns(guessed(&rows.iter().take(TITLE_ROWS).filter(is_entry).collect::<Vec<_>>())),
                    why,
                ))
            }
        }
    }

    fn asks(&self, doubt: Doubt, why: Sentence) -> Stop {
        Stop::Asks(Box::new(Question {
            doubt,
            why,
            rows: self.rows.iter().take(3).map(|(_, cells)| cells.clone()).collect(),
        }))
    }

    fn cell(&self, cells: &'a [String], column: Column) -> &'a str {
        self.columns.iter().position(|known| *known == column).and_then(|at| cells.get(at)).map_or("", |cell| cell)
    }

    fn all(&self, column: Column) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |(_, cells)| self.cell(cells, column)).filter(|cell| !cell.is_empty())
    }

    fn is_day_first(&self, answers: &Answers) -> Result<bool> {
        let (mut days, mut months, mut open) = (None, None, None);
        for (cell, date) in self.all(Column::Date).filter_map(|cell| Some((cell, Date::read(cell)?))) {
            match (date.day_first, date.month_first) {
                (_, None) => days = days.or(Some(cell)),
                (None, _) => months = months.or(Some(cell)),
                (one, other) => open = open.or(Some(cell).filter(|_| one != other)),
            }
        }
        match (days, months, open, answers.is_day_first) {
            (Some(days), Some(months), _, None) => Err(self.asks(
                Doubt::DateOrder,
                say!("{} has its day first, but {} its month.", "{} 是日在前，{} 却是月在前。", days, months),
            )),
            (None, None, Some(cell), None) => Err(self.asks(
                Doubt::DateOrder,
                say!(
                    "The date {} could have its day or its month first.",
                    "日期 {} 既可能是日在前，也可能是月在前。",
                    cell
                ),
            )),
            (Some(_), None, ..) => Ok(true),
            (None, Some(_), ..) => Ok(false),
            (.., answer) => Ok(answer.unwrap_or(true)),
        }
    }

    fn spelling(&self, answers: &Answers) -> Result<Spelling> {
        let is_day_first = self.is_day_first(answers)?;
        let sums = [Column::Amount, Column::Debit, Column::Credit];
        let amounts: Vec<_> = sums.into_iter().flat_map(|column| self.all(column)).filter_map(Amount::read).collect();
        let has_directions = self.all(Column::Direction).next().is_some()
            && self.all(Column::Direction).filter(|cell| cells::direction(cell).is_some()).count() * 10
                >= self.all(Column::Direction).count() * 9;
        let is_signed = !has_directions
            && self.columns.contains(&Column::Amount)
            && !self.columns.contains(&Column::Debit)
            && amounts.iter().all(|amount| amount.direction.is_none());
        let negatives = amounts.iter().filter(|amount| amount.is_negative).count();
        // A card's statement has its purchases positive, and an account's has them negative.
        let is_doubtful =
            is_signed && negatives * 4 < amounts.len() && (negatives == 0 || !self.columns.contains(&Column::Balance));
        if is_doubtful && answers.is_spending_positive.is_none() {
            return Err(self.asks(
                Doubt::Sign,
                say!(
                    "Most amounts are positive, which could be money spent or money received.",
                    "大部分金额是正数，既可能是支出，也可能是收入。"
                ),
            ));
        }
        let headed = sums.into_iter().map(|column| heading(self.cell(self.header, column))).find_map(|(name, unit)| {
            parse_currency(&unit)
                .or_else(|| (name.contains('额') || ["支出", "收入"].contains(&&*name)).then(|| "CNY".into()))
        });
        let is_stated =
            self.all(Column::Currency).next().is_some() || amounts.iter().all(|amount| amount.currency.is_some());
        let currency = headed.or(answers.currency.clone()).or(is_stated.then(String::new));
        let currency = currency.ok_or_else(|| {
            self.asks(
                Doubt::Currency,
                say!("The statement does not say which currency it is in.", "账单没有写明货币。"),
            )
        })?;
        let marks = || amounts.iter().filter_map(Amount::mark);
        let mark = marks().next().filter(|first| marks().all(|mark| mark == *first));
        Ok(Spelling {
            is_day_first,
            mark,
            currency,
            has_directions,
            is_spending_positive: is_doubtful && answers.is_spending_positive == Some(true),
        })
    }

    fn transaction(
        &self,
        cells: &'a [String],
        spelling: &Spelling,
        zone: &dyn Zone,
    ) -> std::result::Result<Transaction, Sentence> {
        let cell = |column| self.cell(cells, column);
        let date = Date::read(cell(Column::Date))
            .and_then(|date| if spelling.is_day_first { date.day_first } else { date.month_first });
        let date = date.ok_or_else(|| say!("“{}” is not a date.", "“{}”不是日期。", cell(Column::Date)))?;
        if !self.header.is_empty() && cells.iter().skip(self.header.len()).any(|cell| !cell.is_empty()) {
            return Err(say!(
                "It has more cells than the header. A separator in it needs quotes.",
                "它比表头多出了几格。其中的分隔符需要加引号。"
            ));
        }
        let is_given = |column: &Column| cell(*column).contains(|c: char| c.is_numeric() && c != '0');
        let column = [Column::Debit, Column::Credit, Column::Amount].into_iter().find(is_given).or([
            Column::Amount,
            Column::Debit,
            Column::Credit,
        ]
        .into_iter()
        .find(|column| !cell(*column).is_empty()));
        let column = column
            .filter(|_| !(is_given(&Column::Debit) && is_given(&Column::Credit)))
            .ok_or_else(|| say!("It has no amount, or two.", "它没有金额，或者有两个。"))?;
        let unreadable = || say!("“{}” is not an amount.", "“{}”不是金额。", cell(column));
        let amount = Amount::read(cell(column)).ok_or_else(unreadable)?;
        let currency = match cell(Column::Currency) {
            "" => amount.currency.clone().unwrap_or(spelling.currency.clone()),
            given => parse_currency(given.trim_end_matches("元").trim())
                .or(parse_currency(given))
                .ok_or_else(|| say!("“{}” is not a currency.", "“{}”不是货币。", given))?,
        };
        let units = amount.units(places(&currency), spelling.mark).map_err(|misread| match misread {
            Misread::Ambiguous => say!(
                "“{}” could have thousands or decimals.",
                "“{}”里的符号既可能是千分位，也可能是小数点。",
                cell(column)
            ),
            _ => unreadable(),
        })?;
        let direction = match column {
            Column::Debit => Direction::Out,
            Column::Credit => Direction::In,
            _ if spelling.has_directions => cells::direction(cell(Column::Direction))
                .ok_or_else(|| say!("“{}” is not a direction.", "“{}”不是收支方向。", cell(Column::Direction)))?,
            _ => amount.direction.unwrap_or(if amount.is_negative == spelling.is_spending_positive {
                Direction::In
            } else {
                Direction::Out
            }),
        };
        if direction != Direction::Neither && NOT_PAID.contains(&&*cell(Column::Status).to_lowercase()) {
            return Err(say!("No money moved: {}.", "钱没有实际发生：{}。", cell(Column::Status)));
        }
        let is_refund = amount.is_negative && DIRECTIONS.contains(&cell(Column::Direction));
        let [title, detail, category, card, note] =
            [Column::Title, Column::Detail, Column::Category, Column::Card, Column::Note]
                .map(|column| cell(column).split_whitespace().collect::<Vec<_>>().join(" "));
        let title =
            Some(joined(" · ", [&title, &detail])).filter(|title| !title.is_empty()).unwrap_or(category.clone());
        let mut transaction = Transaction {
            title,
            amount: if is_refund { -units } else { units },
            direction,
            currency,
            category,
            card,
            note,
            ..Transaction::default()
        };
        transaction.set_time(zone.instant(date), date.date());
        Ok(transaction)
    }
}

pub(super) async fn take(mover: &mut Mover<'_>, rows: &[Row]) -> Result<()> {
    let table = Table::find(rows, mover.setting.answers)?;
    let (spelling, china) = (table.spelling(mover.setting.answers)?, |_| 8 * HOUR);
    let zone: &dyn Zone =
        if table.cell(table.header, Column::Direction) == "收/支" { &china } else { mover.setting.moment.zone };
    let (mut repeats, mut sums, mut first_fault) = (HashMap::new(), Vec::<(Direction, String, i64)>::new(), None);
    let mut days = std::collections::BTreeSet::new();
    for (index, (line, cells)) in table.rows.iter().enumerate() {
        mover.share = index as f64 / table.rows.len() as f64;
        let it = match table.transaction(cells, &spelling, zone) {
            Ok(it) => it,
            // A rule or a line of a footer.
            Err(_)
                if cells.iter().filter(|cell| !cell.is_empty()).count() < 2
                    && Date::read(&cells[0]).is_none()
                    && cells[0].len() < 200 =>
            {
                continue;
            }
            Err(why) => {
                first_fault.get_or_insert((*line, why.clone()));
                mover.skip(say!("Line {}", "第 {} 行", line), why);
                continue;
            }
        };
        // Not by the bank's own id, which repeats, and which a spreadsheet rounds; and not by seconds, which it drops.
        let same = digest(&[
            &zone.local(it.at).to_string(),
            &it.signed().to_string(),
            &it.currency,
            &it.title.to_lowercase(),
            &it.card.to_lowercase(),
        ]);
        let count = repeats.entry(same.clone()).and_modify(|count| *count += 1).or_insert(0);
        match sums.iter_mut().find(|(direction, currency, _)| (*direction, currency) == (it.direction, &it.currency)) {
            Some((.., sum)) => *sum = sum.saturating_add(it.amount),
            None => sums.push((it.direction, it.currency.clone(), it.amount)),
        }
        days.insert(it.day.clone());
        mover.put(format!("{same}{count:x}"), &it).await?;
    }
    if let Some((line, why)) = first_fault.filter(|_| sums.is_empty()) {
        return Err(Sentence {
            english: format!("No row could be imported. Line {line}: {}", why.english),
            chinese: format!("没有一行能导入。第 {line} 行：{}", why.chinese),
        }
        .into());
    }
    mover.remark(match days.first().zip(days.last()) {
        Some((first, last)) => say!("A statement, from {} to {}.", "一份账单，从 {} 到 {}。", first, last),
        None => say!("A statement.", "一份账单。"),
    });
    sums.sort_by(|a, b| (a.0 as u8, &a.1).cmp(&(b.0 as u8, &b.1)));
    if sums.iter().any(|(_, currency, _)| currency.is_empty()) {
        mover.remark(say!("It names no currency, so its amounts have none.", "它没有写明货币，所以这些金额不带货币。"));
    }
    for (direction, sum) in sums.iter().map(|(direction, currency, sum)| (*direction as usize, spell(*sum, currency))) {
        mover.remark(say!(
            "{0}: {2}",
            "{1}：{2}",
            ["Spent", "Received", "Transfers"][direction],
            ["支出", "收入", "不计收支"][direction],
            sum
        ));
    }
    Ok(())
}
