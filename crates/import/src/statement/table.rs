//! A statement's rows, under the columns that its header names or the person confirms.

use model::words::Sentence;

use super::{
    Answers, Column, Doubt, Question, Row, TITLE_ROWS,
    cells::{Amount, Date},
    columns::{guessed, header_in, is_enough},
};
use crate::{
    Stop,
    stop::{Result, say},
};

pub(super) struct Table<'a> {
    name: &'a str,
    pub header: &'a [String],
    pub columns: Vec<Column>,
    pub rows: Vec<&'a Row>,
}

impl<'a> Table<'a> {
    pub fn find(rows: &'a [Row], name: &'a str, answers: &Answers) -> Result<Self> {
        if let Some((at, columns)) = header_in(rows) {
            let header = &rows[at].1;
            return Ok(Self {
                name,
                header,
                columns: answers.columns.clone().filter(|given| is_enough(given)).unwrap_or(columns),
                rows: rows[at + 1..].iter().filter(|(_, cells)| cells != header).collect(),
            });
        }
        let is_entry = |(_, cells): &&Row| {
            cells.iter().any(|cell| Date::read(cell).is_some())
                && cells.iter().filter(|cell| Amount::read(cell).is_some()).count() > 0
        };
        let sample: Vec<_> = rows.iter().take(TITLE_ROWS).filter(is_entry).collect();
        let table = Self {
            name,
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

    pub fn asks(&self, doubt: Doubt, why: Sentence) -> Stop {
        Stop::Asks(Box::new(Question {
            statement: self.name.into(),
            doubt,
            why,
            rows: self.rows.iter().take(3).map(|(_, cells)| cells.clone()).collect(),
        }))
    }

    pub fn cell<'b>(&self, cells: &'b [String], column: Column) -> &'b str {
        self.columns.iter().position(|known| *known == column).and_then(|at| cells.get(at)).map_or("", |cell| cell)
    }

    pub fn all(&self, column: Column) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |(_, cells)| self.cell(cells, column)).filter(|cell| !cell.is_empty())
    }

    /// The one that holds this row's amount, unless it has none or two.
    pub fn amount_column(&self, cells: &[String]) -> Option<Column> {
        let is_given = |column: &Column| self.cell(cells, *column).contains(|c: char| c.is_numeric() && c != '0');
        let is_filled = |column: &Column| !self.cell(cells, *column).is_empty();
        let column = [Column::Debit, Column::Credit, Column::Amount].into_iter().find(is_given);
        let column = column.or([Column::Amount, Column::Debit, Column::Credit].into_iter().find(is_filled));
        column.filter(|_| !(is_given(&Column::Debit) && is_given(&Column::Credit)))
    }

    /// Alipay's or WeChat Pay's.
    pub fn is_wallet(&self) -> bool {
        self.cell(self.header, Column::Direction) == "收/支"
    }
}
