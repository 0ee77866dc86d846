//! From a table to transactions.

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
    Column, Row, TITLE_ROWS,
    cells::{Amount, Date},
    spelling::Spelling,
    table::Table,
};
use crate::{
    Mover, digest,
    stop::{Result, say},
};

const NOT_PAID: [&str; 9] =
    ["交易关闭", "交易失败", "支付失败", "已撤销", "declined", "failed", "reverted", "cancelled", "canceled"];

impl Table<'_> {
    fn transaction(
        &self,
        cells: &[String],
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
        let column =
            self.amount_column(cells).ok_or_else(|| say!("It has no amount, or two.", "它没有金额，或者有两个。"))?;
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
        let (direction, is_refund) = spelling
            .flow
            .of_row(self, cells, column, &amount)
            .ok_or_else(|| say!("“{}” is not a direction.", "“{}”不是收支方向。", cell(Column::Direction)))?;
        if direction != Direction::Neither && NOT_PAID.contains(&&*cell(Column::Status).to_lowercase()) {
            return Err(say!("No money moved: {}.", "钱没有实际发生：{}。", cell(Column::Status)));
        }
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
    let name =
        digest(&rows.iter().take(TITLE_ROWS).flat_map(|(_, cells)| cells).map(|cell| &**cell).collect::<Vec<_>>());
    let answers = (mover.setting.answers)(&name);
    let table = Table::find(rows, &name, &answers)?;
    let (spelling, china) = (table.spelling(&answers)?, |_| 8 * HOUR);
    let zone: &dyn Zone = if table.is_wallet() { &china } else { mover.setting.moment.zone };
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
