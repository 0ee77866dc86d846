//! Keepsakes, the study, memories, states, pulses and songs.

use household::{
    Kept,
    disc::{Chooser, Song},
    keepsakes::Keepsake,
    study::{Book, Drawer, Gloss, Slip, Status, chapters},
};
use model::{
    memory::{Condition, Memory, Mood, Review},
    picture::Photo,
    pulse::Pulse,
    time::Zone,
    words::joined,
};
use serde_json::Value;
use sync::{Collection, Edit, order_at, record_key};

use super::{Backup, ITS_OFFSET, id_of, made_at};
use crate::{
    Mover, digest,
    json::Loose,
    stop::{Result, say},
};

fn mood(value: &Value) -> Option<Mood> {
    let moods = [("brooding", Mood::Low), ("warmth", Mood::Warm), ("towardHer", Mood::Longing)];
    moods.into_iter().find(|(name, _)| value == name).map(|(_, mood)| mood).or(Mood::named_in(value.text()))
}

fn texts<const N: usize>(record: &Value, names: [&str; N]) -> [String; N] {
    names.map(|name| record[name].text().into())
}

/// For each of its pages, how many characters that are not spaces come before it. They were 700 UTF-16 units long.
fn page_starts(text: &str) -> Vec<usize> {
    let (units, mut starts, mut at, mut before): (Vec<_>, _, _, _) = (text.encode_utf16().collect(), Vec::new(), 0, 0);
    while at < units.len() {
        let window = &units[at..units.len().min(at + 700)];
        let end = window.iter().rposition(|unit| "。！？.!?\n".encode_utf16().any(|mark| mark == *unit));
        let length = end
            .filter(|end| at + 700 < units.len() && 699 - end <= 80 && *end > 420)
            .map_or(window.len(), |end| end + 1);
        starts.push(before);
        before += String::from_utf16_lossy(&window[..length]).chars().filter(|c| !c.is_whitespace()).count();
        at += length;
    }
    starts
}

async fn take_book(mover: &mut Mover<'_>, record: &Value) -> Result<()> {
    let (id, zone, at, source) =
        (id_of("book", record), mover.setting.moment.zone, made_at(mover, record), record["notes"].text());
    let (text, contents) = if source.trim().is_empty() { Default::default() } else { chapters::from_text(source) };
    let ([title, author, label], bound) = (texts(record, ["title", "author", "spineLabel"]), Book::bound(&id));
    let status = ["want", "reading", "read", "abandoned"]
        .iter()
        .position(|name| record["status"] == *name)
        .map_or(Status::Want, |index| Status::ALL[index]);
    let book = Book {
        title,
        author,
        label,
        status,
        height: record["height"].number().map_or(bound.height, |height| height as u8),
        opened_at: at,
        ..bound
    };
    let Some(id) = mover.book(&id, book.made_at(at, zone), &text, &contents).await? else { return Ok(()) };
    let starts = page_starts(source);
    for (page, words) in record["aiReflections"].as_object().into_iter().flatten() {
        let before = page.parse().ok().and_then(|page: usize| starts.get(page)).copied().unwrap_or(0);
        let start =
            text.char_indices().filter(|(_, c)| !c.is_whitespace()).nth(before).map_or(0, |(start, _)| start as u32);
        let gloss = Gloss {
            part_of: record_key(Book::NAME, &id),
            start,
            text: words.text().into(),
            is_companions: true,
            ..Gloss::default()
        };
        mover.put(format!("{id}/{}", digest(&[page])), &gloss.made_at(at, zone)).await?;
    }
    Ok(())
}

async fn take_slips(mover: &mut Mover<'_>, backup: &Backup<'_>) -> Result<()> {
    let moment = mover.setting.moment;
    let category =
        |piece: &Value| piece["tags"][0].as_str().unwrap_or(moment.language.pick("Pieces", "短文")).to_owned();
    let (mut drawers, together) = (std::collections::HashMap::new(), backup.kept["kimi-study-fox-categories"].texts());
    for (title, index) in
        backup.kept["kimi-study-categories"].texts().into_iter().chain(backup.records("piece").map(category)).zip(0..)
    {
        let (id, is_new) = mover.claim(Drawer::NAME, Drawer::NAME, &digest(&["category", &title])).await?;
        if is_new {
            let drawer =
                Drawer { is_read_together: together.contains(&title), title: title.clone(), ..Drawer::default() };
            mover.create(Edit::put(&id, &drawer.made_at(moment.now + index, moment.zone))?).await?;
        }
        drawers.insert(title, id);
    }
    for (store, drawer) in [("piece", None), ("concept", Some(Slip::DRAWERS[0])), ("memo", Some(Slip::DRAWERS[1]))] {
        for record in backup.records(store) {
            let [title, text] =
                [["title", "term"], ["body", "definition"]].map(|names| record.any(&names).text().into());
            let slip = Slip {
                title,
                text,
                reaction: record["aiReflection"].text().into(),
                sources: record["sources"].texts().join("\n"),
                mood: mood(&record["mood"]),
                ..Slip::default()
            };
            let (id, slip) =
                slip.filed_in(drawer.unwrap_or_else(|| &drawers[&category(record)]), &id_of(store, record));
            mover.put(id, &slip.made_at(made_at(mover, record), moment.zone)).await?;
        }
    }
    Ok(())
}

fn memory(record: &Value, at: i64) -> Memory {
    let ([title, text], mut tags) = (texts(record, ["key", "content"]), record["tags"].texts());
    // Its two names for what closing out a chat wrote.
    let named = |tag: &String| {
        if ["chat-closeout", "chat-summary"].contains(&&**tag) { "episode".into() } else { tag.to_lowercase() }
    };
    let kind = tags.first().map(named).filter(|first| Memory::KINDS.contains(&&**first));
    tags.drain(..kind.iter().count());
    let (pending, rating) = (Memory::pending(title, text, at), record["order"].number().unwrap_or(0.0).min(5.0) as u8);
    let mut memory = Memory {
        kind: kind.unwrap_or(pending.kind.clone()),
        tags,
        rating,
        is_pinned: record["pinned"] == true,
        mood: mood(&record["valence"]),
        ..pending
    };
    let review = Review::ALL.into_iter().find(|review| record["reviewStatus"] == review.name()).unwrap_or_default();
    memory.file(if record["active"] == false { Review::Rejected } else { review });
    memory
}

pub(super) async fn take(mover: &mut Mover<'_>, backup: &Backup<'_>) -> Result<()> {
    let zone = mover.setting.moment.zone;
    for record in backup.records("keepsake") {
        let [title, place, text, note] = texts(record, ["title", "place", "record", "note"]);
        let given = [record["photo"].text(), record["photoBlobId"].text()]
            .into_iter()
            .find(|given| !given.is_empty())
            .unwrap_or_default();
        let photo =
            backup.picture(mover, given, say!("The photo of “{}”", "“{}”的照片", title)).await?.map(Photo::whole);
        let keepsake = Keepsake { title, place, text, note, photo, ..Keepsake::default() };
        if keepsake != Keepsake::default() {
            mover.put(id_of("keepsake", record), &keepsake.made_at(made_at(mover, record), zone)).await?;
        }
    }
    for record in backup.records("book") {
        take_book(mover, record).await?;
    }
    take_slips(mover, backup).await?;
    for record in backup.records("memory") {
        mover.put(id_of("memory", record), &memory(record, made_at(mover, record))).await?;
    }
    for record in backup.records("activeState") {
        let ([title, summary, body], at) = (texts(record, ["title", "summary", "body"]), made_at(mover, record));
        mover
            .put(
                id_of("state", record),
                &Condition {
                    title,
                    text: joined("\n", [&summary, &body]),
                    at,
                    order: order_at(at),
                    ..Condition::default()
                },
            )
            .await?;
    }
    for record in backup.kept["kimi-heartbeat-pulses"].items() {
        let (stored, is_companions) =
            (record["at"].time(&|_| 0).unwrap_or(mover.setting.moment.now), record["kind"] == "llm");
        let at = if is_companions { stored } else { zone.instant((|_| ITS_OFFSET).local(stored)) };
        let (note, arousal) = (
            record["note"].text().replace("(no note)", ""),
            (record["arousal"].number().unwrap_or(0.5).clamp(0.0, 1.0) * 10.0).round() as u8,
        );
        let pulse = Pulse {
            at,
            arousal,
            mood: mood(&record["valence"]).unwrap_or_default(),
            note,
            is_companions,
            order: order_at(at),
            deleted: false,
        };
        mover.put(id_of("pulse", record), &pulse).await?;
    }
    for record in backup.records("track").chain(backup.kept["kimi-web:playlist:pending"].items()) {
        let ([title, artist, note], link) =
            (texts(record, ["title", "artist", "note"]), record.any(&["neteaseUrl", "url"]).text().into());
        let (tags, chosen_by) = (
            [record["tag"].texts(), backup.kept["kimi-playlist-track-tags"][&title].texts()].concat(),
            if record["who"] == "other" { Chooser::Companion } else { Chooser::Person },
        );
        mover
            .put(
                id_of("song", record),
                &Song { title, artist, note, link, tags, chosen_by, audio: None, ..Song::default() }
                    .made_at(made_at(mover, record), zone),
            )
            .await?;
    }
    Ok(())
}
