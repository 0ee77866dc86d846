//! The form in which a model writes a paper, and the check of what it wrote.

use serde_json::Value;

use super::{Block, Column, Genre, Paper, Rows, Slot};

const LONGEST_TITLE: usize = 80;
const LONGEST_CLOSING: usize = 200;

impl Genre {
    /// Its slots, as members of a JSON object.
    pub fn form(&self) -> String {
        let member = |slot: &Slot| {
            let cell = |column: &Column| {
                let choices: Vec<_> = column.choices.iter().map(|(value, _)| *value).collect();
                format!(r#""{}": "{}""#, column.id, if choices.is_empty() { "…".into() } else { choices.join("|") })
            };
            let row = match slot.columns {
                [] if slot.block == Block::Prose => r#""a short paragraph""#.into(),
                [] => r#""a short line""#.into(),
                columns => format!("{{{}}}", columns.iter().map(cell).collect::<Vec<_>>().join(", ")),
            };
            match (slot.fewest, slot.most) {
                (_, 1) => format!(r#""{}": {row}"#, slot.id),
                (fewest, most) if fewest == most => format!(r#""{}": [exactly {most} of {row}]"#, slot.id),
                (fewest, most) => format!(r#""{}": [{fewest} to {most} of {row}]"#, slot.id),
            }
        };
        self.slots.iter().map(member).collect::<Vec<_>>().join(", ")
    }
}

fn text_in(value: &Value, name: &str, longest: usize) -> Result<String, String> {
    let text = match value {
        Value::String(text) => text.trim().into(),
        Value::Number(number) => number.to_string(),
        Value::Null => String::new(),
        _ => return Err(format!(r#""{name}" must be a string"#)),
    };
    if text.chars().count() > longest { Err(format!(r#""{name}" is over {longest} characters"#)) } else { Ok(text) }
}

impl Slot {
    fn cell(&self, column: &Column, row: &Value) -> Result<String, String> {
        let name = format!("{}.{}", self.id, column.id);
        let text = text_in(&row[column.id], &name, self.block.longest())?;
        let values = || column.choices.iter().map(|(value, _)| *value);
        match values().find(|value| value.eq_ignore_ascii_case(&text)) {
            Some(value) => Ok(value.into()),
            None if column.choices.is_empty() => Ok(text),
            None => Err(format!(r#""{name}" must be one of {}"#, values().collect::<Vec<_>>().join(", "))),
        }
    }

    fn read(&self, value: &Value) -> Result<Rows, String> {
        let given = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let mut rows = Rows::new();
        for row in given.iter().filter(|row| !row.is_null()) {
            rows.push(match self.columns {
                [] => vec![text_in(row, self.id, self.block.longest())?],
                _ if !row.is_object() => return Err(format!(r#""{}" must hold objects"#, self.id)),
                columns => columns.iter().map(|column| self.cell(column, row)).collect::<Result<_, _>>()?,
            });
        }
        rows.retain(|cells| cells.iter().any(|cell| !cell.is_empty()));
        match rows.len() {
            count if (self.fewest..=self.most).contains(&count) => Ok(rows),
            0 => Err(format!(r#""{}" is missing"#, self.id)),
            count => Err(format!(r#""{}" has {count} items, and takes {} to {}"#, self.id, self.fewest, self.most)),
        }
    }
}

impl Paper {
    /// `whole` has its genre, title and closing, and `parts` its slots. The error lists every fault, for a model to mend.
    pub fn read(whole: &Value, parts: &Value, allowed: &[&Genre]) -> Result<Self, String> {
        let named = allowed.iter().find(|genre| whole["genre"] == genre.id || allowed.len() == 1);
        let genre = named.ok_or_else(|| {
            format!(r#""genre" must be one of {}"#, allowed.iter().map(|it| it.id).collect::<Vec<_>>().join(", "))
        })?;
        let mut faults = Vec::new();
        let [title, closing] = [("title", LONGEST_TITLE), ("closing", LONGEST_CLOSING)]
            .map(|(name, longest)| text_in(&whole[name], name, longest).map_err(|fault| faults.push(fault)).ok());
        faults.extend((title.as_deref() == Some("")).then(|| r#""title" is missing"#.into()));
        let slots = genre.slots.iter().filter_map(|slot| {
            slot.read(&parts[slot.id]).map(|rows| (slot.id.into(), rows)).map_err(|fault| faults.push(fault)).ok()
        });
        let paper = Self::of(genre, title.unwrap_or_default(), slots.collect(), closing.unwrap_or_default());
        if faults.is_empty() { Ok(paper) } else { Err(faults.join("; ")) }
    }
}
