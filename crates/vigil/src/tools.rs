//! What another program may ask of the room. It sees what any model sees, and can change nothing that is there.

use household::ephemera::{GENRES, Genre, Paper};
use model::{contents::Device, memory::Memory, time::spell_date};
use recall::{Errand, Question};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use sync::{Collection, Edit};

use crate::{Outside, outside::Whereabouts, press::signed};

const MOST_HITS: usize = 50;
/// In characters.
const LONGEST_QUERY: usize = 4000;
const LONGEST_MEMORY: usize = 20_000;
const UNSYNCED: &str = "\n\nSync is off: no browser has synced with this server, so it has none of the person's own chats and rooms, \
    and they will not see what is written here. They can turn it on in Backstage, under Keeping.";

pub struct Tool {
    pub name: &'static str,
    pub description: String,
    pub schema: Value,
    pub only_reads: bool,
}

pub fn all() -> [Tool; 4] {
    let tool = |name, description: &str, properties: Value, required: &[&str], only_reads| Tool {
        name,
        description: description.into(),
        schema: json!({"type": "object", "properties": properties, "required": required}),
        only_reads,
    };
    let text = json!({"type": "string"});
    let forms: String =
        GENRES.iter().map(|genre| format!("\n- {} ({}): {{{}}}", genre.id, genre.purpose, genre.form())).collect();
    let genres: Vec<_> = GENRES.iter().map(|genre| genre.id).collect();
    [
        tool(
            "recall",
            "Finds dated lines from past conversations, approved memories and shared rooms, best first. Ask in English or Chinese, in plain words.",
            json!({"query": text, "limit": {"type": "integer", "minimum": 1, "maximum": MOST_HITS, "default": 10}}),
            &["query"],
            true,
        ),
        tool(
            "remember",
            "Proposes one lasting memory. It waits in the Memory room, and is not recalled until the person approves it.",
            json!({"text": text, "title": text}),
            &["text"],
            false,
        ),
        tool(
            "today",
            "Who the companion is, what it always remembers, what is true for now, what the shared rooms say of today, and the person's local time. Call it first.",
            json!({}),
            &[],
            true,
        ),
        tool(
            "write_paper",
            &format!(
                "Files a small typeset paper for the person in the Ephemera room. `parts` depends on the genre:{forms}"
            ),
            json!({"genre": {"type": "string", "enum": genres}, "title": text, "parts": {"type": "object"}, "closing": text}),
            &["genre", "title", "parts"],
            false,
        ),
    ]
}

/// Why a call was not carried out, for the model to read.
#[derive(Debug, PartialEq)]
pub struct Declined(pub String);

impl From<sync::Error> for Declined {
    fn from(error: sync::Error) -> Self {
        Self(error.to_string())
    }
}

fn parsed<T: DeserializeOwned>(arguments: &Value) -> Result<T, Declined> {
    T::deserialize(arguments).map_err(|error| Declined(error.to_string()))
}

fn checked<'a>(name: &str, text: &'a str, longest: usize) -> Result<&'a str, Declined> {
    let fits = (1..=longest).contains(&text.trim().chars().count());
    fits.then(|| text.trim()).ok_or_else(|| Declined(format!("`{name}` takes 1 to {longest} characters")))
}

pub async fn call(outside: &dyn Outside, name: &str, arguments: &Value) -> Result<String, Declined> {
    outside.exchange().await?;
    let here = Whereabouts::of(outside).await?;
    let answer = match name {
        "recall" => recall(&here, arguments).await?,
        "remember" => remember(&here, arguments).await?,
        "today" => {
            let prompt = here.in_scene(None, async |scene| Errand::default().prompt(scene).await).await?;
            format!("{}\n\n{}", prompt.system, prompt.note)
        }
        "write_paper" => write_paper(&here, arguments).await?,
        _ => return Err(Declined(format!("there is no tool called {name}"))),
    };
    let has_synced = !here.database().slices(Device::NAME).all::<Device>().await?.is_empty();
    Ok(if has_synced { answer } else { answer + UNSYNCED })
}

async fn recall(here: &Whereabouts<'_>, arguments: &Value) -> Result<String, Declined> {
    #[derive(Deserialize)]
    struct Asked {
        query: String,
        limit: Option<usize>,
    }
    let (Asked { query, limit }, moment) = (parsed(arguments)?, here.moment());
    // A passing remark recalls less than a question, and even a bare word is one here.
    let said = format!("{}?", checked("query", &query, LONGEST_QUERY)?);
    let question = Question { said: &said, before: &[], now: moment.now, zone: moment.zone };
    let hits =
        here.outside.library().await?.best(here.database(), &question, limit.unwrap_or(10).clamp(1, MOST_HITS)).await?;
    let lines: Vec<_> = hits
        .iter()
        .map(|(_, hit)| {
            format!(
                "- {}, {}",
                spell_date(moment.zone.local(hit.at).date(), moment.language),
                hit.excerpt(moment.language, 500)
            )
        })
        .collect();
    Ok(if lines.is_empty() { "Nothing comes to mind.".into() } else { lines.join("\n") })
}

async fn store<T: Collection>(here: &Whereabouts<'_>, value: &T) -> sync::Result<()> {
    here.database().commit(&Edit::put(&here.database().new_id(), value)?.into()).await?;
    here.outside.exchange().await
}

async fn remember(here: &Whereabouts<'_>, arguments: &Value) -> Result<String, Declined> {
    #[derive(Deserialize)]
    struct Asked {
        text: String,
        title: Option<String>,
    }
    let Asked { text, title } = parsed(arguments)?;
    let title = title.filter(|title| !title.trim().is_empty());
    let title = title.as_deref().map(|title| checked("title", title, 200)).transpose()?.unwrap_or_default();
    store(here, &Memory::pending(title.into(), checked("text", &text, LONGEST_MEMORY)?.into(), here.moment().now))
        .await?;
    Ok("It is in the Memory room, waiting for the person's review.".into())
}

async fn write_paper(here: &Whereabouts<'_>, arguments: &Value) -> Result<String, Declined> {
    let genres: Vec<&Genre> = GENRES.iter().collect();
    let paper =
        signed(Paper::read(arguments, &arguments["parts"], &genres).map_err(Declined)?, &here.settings, here.moment());
    store(here, &paper).await?;
    Ok(format!("It is filed, at /room/ephemera?d={}", paper.day))
}
