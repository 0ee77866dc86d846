//! What a single cell leaves open, its whole column decides, or else the person.

use household::finance::parse_currency;

use super::{
    Answers, Column, Doubt,
    cells::{Amount, Date},
    columns::heading,
    flow::Flow,
    table::Table,
};
use crate::stop::{Result, say};

pub(super) struct Spelling {
    pub is_day_first: bool,
    pub mark: Option<char>,
    pub currency: String,
    pub flow: Flow,
}

impl Table<'_> {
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

    pub fn spelling(&self, answers: &Answers) -> Result<Spelling> {
        let is_day_first = self.is_day_first(answers)?;
        let sums = [Column::Amount, Column::Debit, Column::Credit];
        let amounts: Vec<_> = sums.into_iter().flat_map(|column| self.all(column)).filter_map(Amount::read).collect();
        let flow = Flow::of(self, answers)?;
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
        Ok(Spelling { is_day_first, mark, currency, flow })
    }
}
