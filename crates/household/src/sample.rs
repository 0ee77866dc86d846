//! The sample household. Every record of it says so in its words, is kept from models, and has an id that marks it.

use chrono::Duration;
use model::{
    contents::Moment,
    memory::{Memory, Review},
    pulse::Pulse,
    time::DAY,
};
use serde_json::Value;
use sync::{Batch, Collection, Database, Edit, Fields, Result, Span, order_at, record_key};

use crate::{
    Kept,
    atlas::Journey,
    calendar::{Dose, Event, Note, cycle::Flow},
    disc::{Disc, Song},
    finance::{Envelope, Transaction},
    keepsakes::Keepsake,
    study::{Book, Contents, Slip, bind},
    wellbeing::Night,
};

fn ids() -> Span {
    Span::between("sample-".into(), "sample.".into())
}

fn kept<T: Kept>(id: &str, fields: &Value, moment: Moment) -> Result<Edit> {
    let day = moment.today() - Duration::days(fields["days_ago"].as_i64().unwrap_or(0));
    Edit::put(id, &serde_json::from_str::<T>(&fields.to_string())?.made_on(day, moment.zone))
}

/// `file` lists records by collection, each with its `days_ago`. A book has its `chapters`, each a title and a text.
pub fn furnish(file: &str, unique: &str, moment: Moment) -> Result<Batch> {
    let (all, mut edits): (std::collections::BTreeMap<String, Vec<Value>>, _) =
        (serde_json::from_str(file)?, Vec::new());
    for (collection, records) in all {
        for (index, mut fields) in records.into_iter().enumerate() {
            let (id, at) =
                (format!("sample-{unique}-{index}"), moment.now - fields["days_ago"].as_i64().unwrap_or(0) * DAY);
            if let Some(Value::String(words)) = ["title", "name", "text", "note"]
                .into_iter()
                .find(|name| fields[name].is_string())
                .and_then(|name| fields.get_mut(name))
            {
                *words += moment.language.pick(" (sample)", "（示例）");
            }
            (fields["is_sample"], fields["at"]) = (true.into(), at.into());
            let (mut text, mut contents) = (String::new(), Contents::default());
            for chapter in fields["chapters"].as_array().into_iter().flatten() {
                let [title, body] = [0, 1].map(|part| chapter[part].as_str().unwrap_or_default());
                contents.chapters.push((title.into(), text.len() as u32));
                text.extend([title, "\n\n", body, "\n\n"]);
            }
            if !text.is_empty() {
                fields["length"] = text.len().into();
                edits.extend(bind(&id, &text, &contents)?);
            }
            let listed_by = |order: String| {
                let mut fields = fields.clone();
                fields["order"] = order.into();
                Edit::difference(&collection, &id, "{}", &fields.to_string())
            };
            edits.push(match &*collection {
                Keepsake::NAME => kept::<Keepsake>(&id, &fields, moment),
                Book::NAME => kept::<Book>(&id, &fields, moment),
                Slip::NAME => kept::<Slip>(&id, &fields, moment),
                Event::NAME => kept::<Event>(&id, &fields, moment),
                Note::NAME => kept::<Note>(&id, &fields, moment),
                Flow::NAME => kept::<Flow>(&id, &fields, moment),
                Dose::NAME => kept::<Dose>(&id, &fields, moment),
                Night::NAME => kept::<Night>(&id, &fields, moment),
                Transaction::NAME => kept::<Transaction>(&id, &fields, moment),
                Envelope::NAME => kept::<Envelope>(&id, &fields, moment),
                Disc::NAME => kept::<Disc>(&id, &fields, moment),
                Song::NAME => kept::<Song>(&id, &fields, moment),
                Journey::NAME => kept::<Journey>(&id, &fields, moment),
                Memory::NAME => listed_by(format!("{}/{}", Review::Approved.name(), order_at(at))),
                Pulse::NAME => listed_by(order_at(at)),
                other => Err(sync::Error::Unreadable(other.into())),
            }?);
        }
    }
    Ok(Batch { edits, ..Batch::default() }.with(Edit::put(Shown::ID, &Shown { is_on: true })?))
}

/// Whether the sample is in the house.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Shown {
    pub is_on: bool,
}

impl Collection for Shown {
    const NAME: &'static str = "samples";
}

impl Shown {
    pub const ID: &str = "household";
}

/// The keys to delete forever, and the writes to make first. What the person has changed or added to goes to the bin.
pub async fn removal(database: &Database) -> Result<(Batch, Vec<String>)> {
    let (mut found, mut touched) = (Vec::new(), Vec::new());
    for collection in database.collections().await? {
        for record in database.slices_within(&collection, ids()).all::<Fields>().await? {
            let (whole, seen) = (record.id.split('/').next().unwrap_or_default().to_owned(), record.seen()?);
            let is_persons = record.value.contains_key("order") && record.field("is_sample") != Some(true);
            let owner = if whole == record.id { collection.clone() } else { Book::NAME.into() };
            touched.extend(
                (is_persons || seen.iter().any(|write| write.change != seen[0].change))
                    .then(|| record_key(&owner, &whole)),
            );
            found.push((record_key(&owner, &whole), record_key(&collection, &record.id)));
        }
    }
    let binned = touched
        .iter()
        .filter_map(|key| key.split_once('/'))
        .map(|(collection, id)| Edit::untyped(collection, id, "deleted", &true));
    let batch = Batch { edits: binned.collect::<Result<_>>()?, ..Batch::default() }
        .with(Edit::put(Shown::ID, &Shown::default())?);
    Ok((batch, found.into_iter().filter(|(whole, _)| !touched.contains(whole)).map(|(_, key)| key).collect()))
}
