//! Every live record, for reading elsewhere: as one JSON document, or as Markdown that opens as an Obsidian vault.

use std::collections::{BTreeSet, HashMap, HashSet};

use futures::{AsyncWrite, AsyncWriteExt};
use household::study::{Book, Leaf};
use model::{
    chat::{Message, Thread, Trees, whole_path},
    contents::{body_field, is_bookkeeping, title_of},
    settings::Settings,
    time::Zone,
    words::Language,
};
use sync::{Collection, Database, Fields, Record, Result, Window};

use crate::{
    archive::{Files, failed},
    export::Conversation,
};

const LONGEST_NAME: usize = 60;

/// Which wholes are in the bin, by key, since their parts are not marked.
#[derive(Default)]
struct Bin(HashMap<String, bool>);

impl Bin {
    async fn outside(&mut self, database: &Database, mut records: Vec<Record<Fields>>) -> Result<Vec<Record<Fields>>> {
        for whole in records.iter().filter_map(|record| record.field::<String>("part_of")) {
            if let Some((collection, id)) = whole.split_once('/').filter(|_| !self.0.contains_key(&whole)) {
                let is_binned = database.get_untyped(collection, id).await?.is_some_and(|whole| whole.is_deleted());
                self.0.insert(whole, is_binned);
            }
        }
        let is_binned = |whole: String| self.0.get(&whole) == Some(&true);
        records.retain(|record| !record.is_deleted() && !record.field("part_of").is_some_and(is_binned));
        Ok(records)
    }
}

pub async fn write_json(database: &Database, out: &mut (dyn AsyncWrite + Unpin)) -> Result<()> {
    let trees = Trees::of(database.list(&Window::default()).await?);
    let mut text = String::from(r#"{"format":"kimi-room-records","version":1"#);
    for collection in database.collections().await? {
        text += &format!(",\n{}:[", serde_json::to_string(&collection)?);
        let (mut slices, mut separator, mut bin) = (database.slices(&collection), "\n", Bin::default());
        while let Some(slice) = slices.next::<Fields>().await? {
            for mut record in bin.outside(database, slice).await? {
                let place = || Message {
                    thread: record.field("thread").unwrap_or_default(),
                    at: record.field("at").unwrap_or(0),
                    ..Message::default()
                };
                if collection != Message::NAME || trees.reaching(&Record::new(&*record.id, place())).next().is_some() {
                    record.value.insert("id".into(), serde_json::value::to_raw_value(&record.id)?);
                    text.extend([std::mem::replace(&mut separator, ",\n"), &serde_json::to_string(&record.value)?]);
                }
            }
            out.write_all(std::mem::take(&mut text).as_bytes()).await.map_err(failed)?;
        }
        text += "]";
    }
    out.write_all((text + "}\n").as_bytes()).await.map_err(failed)?;
    out.flush().await.map_err(failed)
}

/// File names that any system takes, that Obsidian can link to, and that differ in more than case.
#[derive(Default)]
struct Names(HashSet<String>);

impl Names {
    fn take(&mut self, folder: &str, title: &str) -> String {
        let tame = |name: &str| {
            let kept = name
                .chars()
                .map(|c| if c.is_control() || r#"/\:*?"<>|#^[]"#.contains(c) { ' ' } else { c })
                .take(LONGEST_NAME)
                .collect::<String>();
            let name = Some(kept.trim_matches([' ', '.'])).filter(|name| !name.is_empty()).unwrap_or("Untitled");
            let stem = name.to_ascii_uppercase();
            let is_device = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"]
                .contains(&stem.split('.').next().unwrap_or_default().trim_end_matches(char::is_numeric));
            format!("{}{name}", if is_device { "_" } else { "" })
        };
        let stem = format!("{}/{}", tame(folder), tame(title));
        let mut names =
            (1..).map(|number| if number == 1 { format!("{stem}.md") } else { format!("{stem} {number}.md") });
        names.find(|name| self.0.insert(name.to_lowercase())).unwrap_or_default()
    }
}

/// The path of a picture in the vault.
pub(crate) fn picture_name(key: &str) -> String {
    format!("pictures/{}.jpg", key.chars().filter(char::is_ascii_alphanumeric).take(16).collect::<String>())
}

fn audio_name(key: &str, file: &str) -> String {
    let extension: String =
        file.rsplit('.').next().unwrap_or_default().chars().filter(char::is_ascii_alphanumeric).take(4).collect();
    format!("audio/{key:.16}.{extension}")
}

pub async fn write_vault(database: &Database, zone: &dyn Zone, language: Language, out: &mut impl Files) -> Result<()> {
    let (settings, mut names, mut pictures) =
        (database.get_or_default::<Settings>(Settings::ID).await?.value, Names::default(), BTreeSet::new());
    for Record { value: thread, .. } in database.list::<Thread>(&Window::default()).await? {
        let messages = whole_path(database, thread.head.as_deref()).await?;
        pictures.extend(
            messages
                .iter()
                .flat_map(|message| &message.value.pictures)
                .map(|picture| (picture.source.clone(), picture_name(&picture.source))),
        );
        let conversation = Conversation { title: thread.name(), messages: &messages, settings: &settings, language };
        out.add(&names.take("conversations", thread.name()), conversation.to_markdown(zone, true).as_bytes()).await?;
    }
    for collection in database
        .collections()
        .await?
        .iter()
        .filter(|name| !is_bookkeeping(name) && ![Thread::NAME, Message::NAME, Leaf::NAME].contains(&name.as_str()))
    {
        let (mut slices, mut bin) = (database.slices(collection), Bin::default());
        while let Some(slice) = slices.next::<Fields>().await? {
            for record in &bin.outside(database, slice).await? {
                let title =
                    Some(title_of(record)).filter(|title| !title.is_empty()).unwrap_or_else(|| record.id.clone());
                let mut note = note(record, &mut pictures)?;
                if collection == Book::NAME {
                    note.extend(
                        database
                            .slices_within(Leaf::NAME, sync::Span::under(&record.id))
                            .all::<Leaf>()
                            .await?
                            .into_iter()
                            .map(|leaf| leaf.value.text),
                    );
                }
                out.add(&names.take(collection, &title), note.as_bytes()).await?;
            }
        }
    }
    for (key, name) in pictures {
        if let Some(bytes) = database.blob(&key).await? {
            out.add(&name, &bytes).await?;
        }
    }
    Ok(())
}

/// Its prose, under its other fields as properties. JSON is YAML, so their values go as they are.
fn note(record: &Record<Fields>, pictures: &mut BTreeSet<(String, String)>) -> Result<String> {
    let (body, mut note) = (body_field(record), String::from("---\n"));
    for (field, value) in record
        .value
        .iter()
        .filter(|(field, _)| Some(field.as_str()) != body && !["order", "deleted"].contains(&field.as_str()))
    {
        note += &format!("{}: {}\n", serde_json::to_string(field)?, value.get());
    }
    note += &format!("---\n\n{}\n", body.and_then(|field| record.field::<String>(field)).unwrap_or_default());
    for key in sync::blobs_in(&record.value) {
        let name = record
            .field::<household::disc::Audio>("audio")
            .map_or(picture_name(key), |audio| audio_name(key, &audio.name));
        note += &format!("\n![](../{name})\n");
        pictures.insert((key.into(), name));
    }
    Ok(note)
}
