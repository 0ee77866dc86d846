//! Statements from Alipay, WeChat Pay and banks, and the ledger as CSV.

mod cells;
mod columns;
mod flow;
mod rows;
mod spelling;
mod table;

use std::io::Cursor;

use calamine::{Data, Reader};
pub use columns::Column;
use household::finance::{Transaction, places};
use model::{numbers::with_places, words::Sentence};
use sync::Record;

use crate::{
    Mover,
    stop::{Result, damaged, say},
};

/// A header is looked for among this many rows.
const TITLE_ROWS: usize = 60;
const MOST_COLUMNS: usize = 200;

/// What the person has said about a statement that could be read in more than one way.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Answers {
    pub columns: Option<Vec<Column>>,
    pub is_day_first: Option<bool>,
    /// For a file that names none. Empty leaves it unnamed.
    pub currency: Option<String>,
    pub is_spending_positive: Option<bool>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Doubt {
    /// With the best guess.
    Columns(Vec<Column>),
    DateOrder,
    Currency,
    Sign,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    /// Tells it from any other statement that was chosen with it.
    pub statement: String,
    pub doubt: Doubt,
    pub why: Sentence,
    /// The first few, to go by.
    pub rows: Vec<Vec<String>>,
}

/// Its line or row in the file, and its cells.
type Row = (u64, Vec<String>);

fn rows_of(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    // Text in memory, in rows of any length, has no way to fail.
    let rows = reader.into_records().flatten().map(|row| {
        (
            row.position().map_or(0, csv::Position::line),
            row.iter().take(MOST_COLUMNS).map(cells::tidy).collect::<Vec<_>>(),
        )
    });
    rows.filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()))
}

/// The one that gives the fullest header or, failing that, the most whole dates.
fn delimiter_of(text: &str) -> (u8, bool) {
    let start = &text[..text.floor_char_boundary(1 << 16)];
    let score = |delimiter: u8| {
        let rows: Vec<_> = rows_of(start, delimiter).take(TITLE_ROWS).collect();
        let dated = rows
            .iter()
            .filter(|(_, row)| row.len() > 1 && row.iter().any(|cell| cells::Date::read(cell).is_some()))
            .count();
        (
            columns::header_in(&rows)
                .map(|(_, columns)| columns.iter().filter(|column| **column != Column::Other).count()),
            dated,
        )
    };
    b"|\t;,"
        .iter()
        .map(|delimiter| (*delimiter, score(*delimiter)))
        .max_by_key(|(_, score)| *score)
        .map_or((b',', false), |(delimiter, (header, dated))| (delimiter, header.is_some() && dated > 0))
}

pub(crate) fn has_header(text: &str) -> bool {
    delimiter_of(text).1
}

pub(crate) async fn take_text(mover: &mut Mover<'_>, text: &str) -> Result<()> {
    let mut rows = Vec::new();
    for row in rows_of(text, delimiter_of(text).0) {
        rows.push(row);
        if rows.len() % 1000 == 0 {
            mover.breathe().await?;
        }
    }
    rows::take(mover, &rows).await
}

pub(crate) async fn take_workbook(mover: &mut Mover<'_>, bytes: Vec<u8>) -> Result<()> {
    let text = |cell: &Data| match cell {
        Data::DateTime(time) if (1.0..1e6).contains(&time.as_f64()) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month}-{day} {hour}:{minute}:{second}")
        }
        // To four places, so that no mark is taken for thousands.
        Data::Float(number) if number.fract() != 0.0 => format!("{number:.4}"),
        cell => cells::tidy(&cell.to_string()),
    };
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(damaged)?;
    let mut tables = Vec::new();
    for name in workbook.sheet_names() {
        let mut rows = Vec::<Row>::new();
        let mut add = |(row, column): (u32, u32), cell: &Data| {
            rows.extend(
                rows.last()
                    .is_none_or(|(last, _)| *last != u64::from(row) + 1)
                    .then(|| (u64::from(row) + 1, Vec::new())),
            );
            if let Some((_, cells)) = rows.last_mut().filter(|_| (column as usize) < MOST_COLUMNS) {
                cells.resize(column as usize, String::new());
                cells.push(text(cell));
            }
        };
        // Cell by cell where it can be: one far corner would make a whole range enormous.
        if let calamine::Sheets::Xlsx(book) = &mut workbook {
            let mut cells = book.worksheet_cells_reader(&name).map_err(damaged)?;
            while let Some(cell) = cells.next_cell().map_err(damaged)? {
                add(cell.get_position(), &cell.get_value().clone().into());
            }
        } else {
            workbook
                .worksheet_range(&name)
                .map_err(damaged)?
                .used_cells()
                .for_each(|(row, column, cell)| add((row as u32, column as u32), cell));
        }
        rows.retain(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
        tables.extend((!rows.is_empty()).then_some((name, rows)));
    }
    let has_any_header = tables.iter().any(|(_, rows)| columns::header_in(rows).is_some());
    for (index, (name, rows)) in tables.iter().enumerate() {
        match columns::header_in(rows).is_some() || (!has_any_header && index == 0) {
            true => rows::take(mover, rows).await?,
            false => mover.skip(
                say!("The sheet “{}”", "工作表“{}”", name),
                say!("It has no columns of dates and amounts.", "里面没有日期和金额的列。"),
            ),
        }
    }
    tables.first().map(drop).ok_or_else(|| say!("The file is empty.", "文件是空的。").into())
}

/// The person's own transactions, oldest first. No text becomes a formula.
pub fn write(mut transactions: Vec<Record<Transaction>>) -> sync::Result<String> {
    let as_text = |text: &str| {
        if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
            || text.starts_with(['\t', '\r', '\n'])
        {
            format!("'{text}")
        } else {
            text.into()
        }
    };
    transactions.retain(|it| !it.value.deleted && !it.value.is_sample);
    transactions.sort_by(|a, b| a.value.order.cmp(&b.value.order));
    // The mark tells a spreadsheet that it is UTF-8, and the quotes keep a semicolon from starting a cell.
    let mut out = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{FEFF}"));
    out.write_record(["Date", "Description", "Direction", "Amount", "Currency", "Category", "Card", "Note"])
        .map_err(crate::archive::failed)?;
    for Record { value: it, .. } in transactions {
        let (direction, amount) =
            (cells::DIRECTIONS[it.direction as usize].into(), with_places(it.amount, places(&it.currency)));
        let [day, title, currency, category, card, note] =
            [&it.day, &it.title, &it.currency, &it.category, &it.card, &it.note].map(|text| as_text(text));
        out.write_record([day, title, direction, amount, currency, category, card, note])
            .map_err(crate::archive::failed)?;
    }
    String::from_utf8(out.into_inner().map_err(crate::archive::failed)?).map_err(crate::archive::failed)
}
