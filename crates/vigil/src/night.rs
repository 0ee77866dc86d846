//! The night's work: the diary, memories to review, promises to keep, and the morning's paper.

use chrono::Days;
use household::{
    Kept, days,
    ephemera::{Diary, Paper},
    vigil::{Ending, Promise, Reason},
};
use model::{
    chat::Message,
    memory::{Memory, kept_memories},
    time::{DAY, HOUR, parse_clock, parse_date},
    words::object_in,
};
use recall::{Errand, Passage};
use serde::Deserialize;
use sync::{Batch, Collection, Edit};

use crate::{
    occasion::{LINES_SEARCHED_FOR_PROMISES, NIGHT_HOUR},
    press::Brief,
    recent::Recent,
    round::{Begun, Halt},
};

const MOST_MEMORIES: usize = 5;
const MOST_PROMISES: usize = 3;
const FURTHEST_PROMISE: i64 = 90 * DAY;
const REFLECTING: &str = r#""diary": "your own diary of this, in the first person, a paragraph or two", "memories": [up to 5 of {"line": its number above, "text": "a lasting fact that you do not remember already, in one sentence"}], "#;
const PROMISING: &str = r#""promises": [up to 3 of {"line": its number above, "text": "what you said that you would ask or remind them of", "day": "YYYY-MM-DD", "time": "HH:MM, when that would be welcome"}]"#;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Reflection {
    diary: String,
    memories: Vec<Noted>,
    promises: Vec<Noted>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Noted {
    /// Some models quote a number.
    line: serde_json::Value,
    text: String,
    day: String,
    time: String,
}

impl Noted {
    /// What names no real line has no source, and is left out.
    fn source<'a>(&self, recent: &'a Recent) -> Option<&'a Passage> {
        let number: usize = self.line.to_string().trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()?;
        recent.0.get(number.checked_sub(1)?).filter(|_| !self.text.trim().is_empty())
    }
}

fn message_of(passage: &Passage) -> Option<String> {
    passage.key.strip_prefix(Message::NAME)?.strip_prefix('/').map(Into::into)
}

pub async fn work(begun: &mut Begun<'_>) -> Result<(), Halt> {
    let has_diary = |run: &&sync::Record<household::vigil::Run>| {
        run.value.reason == Reason::Night && run.value.wrote.iter().any(|key| key.starts_with(Diary::NAME))
    };
    let last = begun.earlier.iter().find(has_diary).map_or(0, |run| run.value.at);
    // The paper does not depend on the diary, and comes even if that was garbled.
    let reflected = reflect(begun, last.max(begun.run.at - 2 * DAY), true).await;
    if matches!(reflected, Ok(()) | Err(Halt::Garbled)) {
        print(begun).await?;
    }
    reflected
}

pub async fn note_promises(begun: &mut Begun<'_>) -> Result<(), Halt> {
    reflect(begun, begun.run.at - DAY / 2, false).await
}

async fn print(begun: &mut Begun<'_>) -> Result<(), Halt> {
    let (database, today) = (begun.here.database(), begun.here.moment().today());
    if database.count(Paper::NAME, &days(today, today)).await? > 0 {
        return Ok(());
    }
    let is_clear = match &begun.here.settings.place {
        Some(place) => begun.here.outside.is_night_clear(place).await,
        None => false,
    };
    let brief =
        begun.here.in_scene(begun.profile.budget, async |scene| Brief::for_today(scene, is_clear).await).await?;
    let paper = brief.compose(async |prompt| begun.ask(prompt).await.map(|(answer, _)| answer)).await?;
    Ok(begun.keep(Edit::put(&database.new_id(), &paper)?.into(), &[Paper::NAME]).await?)
}

async fn reflect(begun: &mut Begun<'_>, from: i64, is_night: bool) -> Result<(), Halt> {
    let (database, today) = (begun.here.database(), begun.here.moment().today());
    let noted = database.list::<Promise>(&days(today - Days::new(3), today + Days::new(90))).await?;
    let asked = begun.here.in_scene(begun.profile.budget, async |scene| {
        let recent = Recent::since(scene, from, if is_night { 80 } else { LINES_SEARCHED_FOR_PROMISES as usize }).await?;
        let is_seen = |promise: &&Promise| scene.library.is_visible(&sync::record_key(Message::NAME, promise.message.as_deref().unwrap_or_default()));
        let known: String = noted.iter().map(|promise| &promise.value).filter(is_seen).map(|promise| format!("Already noted: {}\n", promise.text)).collect();
        let request = format!(
            "{}\n{known}This is not a message from them: you are looking back, alone. Leave a list empty unless something above belongs in it. \
             Write in {}. Answer with one JSON object and nothing else:\n{{{}{PROMISING}}}",
            recent.text(scene),
            scene.moment.language.pick("English", "Simplified Chinese"),
            if is_night { REFLECTING } else { "" },
        );
        let said: Vec<_> = recent.0.iter().filter(|passage| passage.is_persons).map(|passage| passage.excerpt(scene.moment.language, 40)).collect();
        let prompt = Errand { about: said[said.len().saturating_sub(8)..].join("\n"), ..Errand::new("", &request) }.prompt(scene).await?;
        Ok((!said.is_empty()).then_some((recent, prompt)))
    });
    let Some((recent, prompt)) = asked.await? else { return Ok(()) };
    let (answer, _) = begun.ask(prompt).await?;
    let reflection: Reflection =
        object_in(&answer).and_then(|json| serde_json::from_str(json).ok()).ok_or(Halt::Garbled)?;

    // What was deleted or taken off the record meanwhile is not written down after all.
    let library = begun.here.outside.library().await?;
    if !recent.0.iter().all(|passage| library.is_visible(&passage.key)) {
        return Err(Halt::Ended(Ending::Overtaken));
    }
    drop(library);

    let (moment, mut batch) = (begun.here.moment(), Batch::default());
    if is_night && !reflection.diary.trim().is_empty() {
        let diary = Diary { text: reflection.diary.trim().into(), threads: recent.threads(), ..Diary::default() };
        // The small hours belong to the evening before.
        let last_word = recent.0.iter().rfind(|passage| passage.is_persons).map_or(moment.now, |passage| passage.at);
        let day = moment.zone.local(last_word - i64::from(NIGHT_HOUR) * HOUR).date();
        let diary = if day < today { diary.made_on(day, moment.zone) } else { diary.made_at(moment.now, moment.zone) };
        batch.edits.push(Edit::put(&database.new_id(), &diary)?);
    }
    let known = kept_memories(database, Some(200)).await?;
    for fact in reflection.memories.iter().take(if is_night { MOST_MEMORIES } else { 0 }) {
        if let Some(source) =
            fact.source(&recent).filter(|_| known.iter().all(|memory| memory.value.text != fact.text.trim()))
        {
            let memory = Memory::pending(String::new(), fact.text.trim().into(), source.at);
            batch.edits.push(Edit::put(
                &database.new_id(),
                &Memory { thread: source.thread.clone(), message: message_of(source), ..memory },
            )?);
        }
    }
    for promise in reflection.promises.iter().take(MOST_PROMISES) {
        let due = parse_date(&promise.day)
            .zip(parse_clock(&promise.time))
            .map(|(day, time)| moment.zone.instant(day.and_time(time)));
        let due = due.filter(|due| (-DAY / 2..FURTHEST_PROMISE).contains(&(due - moment.now)));
        if let Some((source, due)) = promise.source(&recent).zip(due)
            && let Some(message) = message_of(source)
        {
            // Named after its line, so that one which was noted already, or which the person has dropped, stays so.
            let id = sync::blob_key(message.as_bytes())[..20].to_owned();
            let kept = Promise {
                text: promise.text.trim().into(),
                thread: source.thread.clone(),
                message: Some(message),
                ..Promise::default()
            };
            if !database.has_known(&sync::record_key(Promise::NAME, &id)).await? {
                batch.edits.push(Edit::put(&id, &kept.made_at(due, moment.zone))?);
            }
        }
    }
    Ok(begun.keep(batch, &[Diary::NAME, Memory::NAME, Promise::NAME]).await?)
}
