//! Which way the money went, in a file that may say so by a column, a mark or a sign.

use household::finance::Direction;

use super::{
    Answers, Column, Doubt,
    cells::{self, Amount, DIRECTIONS},
    table::Table,
};
use crate::stop::{Result, say};

#[derive(Default)]
pub(super) struct Flow {
    has_directions: bool,
    /// Of a positive amount that is not marked.
    unmarked: Option<Direction>,
    is_spending_positive: bool,
    /// For each direction, whether the file writes it with a minus.
    is_negative: [bool; 3],
}

impl Flow {
    pub fn of(table: &Table, answers: &Answers) -> Result<Self> {
        let named = || table.all(Column::Direction);
        let has_directions = (table.is_wallet() || named().next().is_some())
            && named().filter(|cell| cells::direction(cell).is_some()).count() * 10 >= named().count() * 9;
        let mut flow = Self { has_directions, ..Self::default() };
        let entries: Vec<_> = table
            .rows
            .iter()
            .filter_map(|(_, cells)| {
                let column = table.amount_column(cells)?;
                let amount = Amount::read(table.cell(cells, column))?;
                Some((flow.marked(table, cells, column, &amount), amount.is_negative))
            })
            .collect();
        let count = |direction, is_negative| entries.iter().filter(|it| **it == (direction, is_negative)).count();
        let has = |direction| entries.iter().any(|(marked, _)| *marked == Some(direction));
        let (positives, negatives) = (count(None, false), count(None, true));
        flow.is_negative = Direction::ALL.map(|direction| count(Some(direction), true) > count(Some(direction), false));
        flow.unmarked = match (has(Direction::Out), has(Direction::In)) {
            (false, true) if negatives == 0 => Some(Direction::Out),
            (true, true) if negatives == 0 => None,
            _ => Some(Direction::In),
        };
        if has(Direction::Out) || has(Direction::In) || positives < negatives.max(1) {
            return Ok(flow);
        }
        // A card's statement has its purchases positive, and an account's, which has a balance, has them negative.
        let is_doubtful = positives > negatives * if table.columns.contains(&Column::Balance) { 3 } else { 1 };
        if is_doubtful && answers.is_spending_positive.is_none() {
            return Err(table.asks(
                Doubt::Sign,
                say!(
                    "Most amounts are positive, which could be money spent or money received.",
                    "大部分金额是正数，既可能是支出，也可能是收入。"
                ),
            ));
        }
        flow.is_spending_positive = answers.is_spending_positive == Some(true);
        Ok(flow)
    }

    fn marked(&self, table: &Table, cells: &[String], column: Column, amount: &Amount) -> Option<Direction> {
        match (column, table.cell(cells, Column::Direction)) {
            (Column::Debit, _) => Some(Direction::Out),
            (Column::Credit, _) => Some(Direction::In),
            (_, "") if table.is_wallet() => Some(Direction::Neither),
            (_, named) => cells::direction(named).filter(|_| self.has_directions).or(amount.direction),
        }
    }

    /// With whether it is a reversal, which has the sign that its fellows do not.
    pub fn of_row(
        &self,
        table: &Table,
        cells: &[String],
        column: Column,
        amount: &Amount,
    ) -> Option<(Direction, bool)> {
        let named = table.cell(cells, Column::Direction);
        match self.marked(table, cells, column, amount) {
            Some(direction) if DIRECTIONS.contains(&named) => Some((direction, amount.is_negative)),
            Some(Direction::Neither) => Some((Direction::Neither, false)),
            Some(direction) => Some((direction, amount.is_negative != self.is_negative[direction as usize])),
            None if self.has_directions && !named.is_empty() => None,
            None if amount.is_negative != self.is_spending_positive => Some((Direction::Out, false)),
            None => self.unmarked.map(|direction| (direction, false)),
        }
    }
}
