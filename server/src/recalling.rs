//! `kimi-room recall`: the ranking that the chat uses, over the server's store.

use std::io::{BufRead, Write};

use anyhow::Result;
use chrono::{DateTime, SecondsFormat};
use recall::{Library, Passage, Question};
use serde_json::json;

use crate::{home::Home, records::Records, terminal::plain};

pub async fn recall(home: &Home, query: Option<String>, limit: usize, as_json: bool) -> Result<()> {
    let (records, mut library) = (Records::of_words(&home.backend()?).await?, Library::new(&app::sources()));
    let (database, mut out) = (&records.database, std::io::stdout().lock());
    let zone = records.zone().await?;
    let queries: Box<dyn Iterator<Item = std::io::Result<String>>> = match query {
        Some(query) => Box::new([Ok(query)].into_iter()),
        None => Box::new(std::io::stdin().lock().lines()),
    };
    for said in queries {
        library.catch_up(database).await?;
        let hits = library
            .best(database, &Question { said: &said?, before: &[], now: backends::now(), zone: &zone }, limit)
            .await?;
        let at = |hit: &Passage| {
            DateTime::from_timestamp_millis(hit.at).unwrap_or_default().to_rfc3339_opts(SecondsFormat::Secs, true)
        };
        if as_json {
            let hits: Vec<_> = hits
                .iter()
                .map(|(hit, _)| json!({"text": hit.text, "speaker": hit.speaker, "at": at(hit), "source": hit.key}))
                .collect();
            writeln!(out, "{}", json!({"hits": hits}))?;
            continue;
        }
        for (hit, _) in &hits {
            writeln!(out, "{}", plain(&format!("{}  {}  {}", at(hit), hit.speaker, hit.text)))?;
        }
        writeln!(out, "{}", if hits.is_empty() { "Nothing comes to mind.\n" } else { "" })?;
    }
    Ok(())
}
