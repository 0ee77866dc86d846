//! Making a paper, in a browser or on the server: the rules choose a genre, and the companion writes it.

use chrono::{Datelike, Days, NaiveDate, Weekday};
use household::{
    Kept,
    calendar::{Event, almanac::solar_term, occurrences},
    days,
    ephemera::{BY_RULE, Block, GENRES, Genre, Paper},
};
use llm::{Prompt, Role, Turn};
use model::{
    contents::Moment,
    settings::Settings,
    time::{DAY, parse_date},
    words::{fill, object_in},
};
use recall::{Errand, Scene};
use serde_json::Value;
use sync::{Collection, Result, record_key};

use crate::recent::Recent;

/// A star map, or a genre of the model's own choice, comes no more often than this.
const REST: Days = Days::new(6);

/// How many years it is today since the two met, if it is that day.
pub(crate) fn years_together(settings: &Settings, today: NaiveDate) -> Option<i32> {
    let since = parse_date(&settings.together_since)?;
    let years = u32::try_from(today.year() - since.year()).ok().filter(|years| *years > 0)?;
    (since.checked_add_months(chrono::Months::new(12 * years))? == today).then_some(years as i32)
}

/// With the names, language and time that every paper carries.
pub(crate) fn signed(paper: Paper, settings: &Settings, moment: Moment<'_>) -> Paper {
    let (signature, recipient) = (settings.companion().into(), settings.user_name.trim().into());
    Paper { signature, recipient, language: moment.language, ..paper }.made_at(moment.now, moment.zone)
}

pub struct Brief {
    prompt: Prompt,
    /// The first is the rules' choice.
    genres: Vec<&'static Genre>,
    /// What is printed if the model cannot keep to the form: today's events, and no word of its own yet.
    plain: Paper,
}

impl Brief {
    pub async fn for_today(scene: Scene<'_>, is_night_clear: bool) -> Result<Self> {
        let (Scene { database, moment, .. }, today) = (scene, scene.moment.today());
        let (language, lately) = (moment.language, database.list::<Paper>(&days(today - REST, today)).await?);
        let has_rested = |genres: &[Genre]| lately.iter().all(|paper| !genres.contains(paper.value.genre()));
        let mut events = occurrences(database, today, today, moment.zone).await?;
        events.retain(|it| scene.library.is_visible(&record_key(Event::NAME, &it.event.id)));

        let together = language.pick("It is {} years today since you met.", "今天是你们相识 {} 周年。");
        let anniversary = years_together(scene.settings(), today).map(|years| fill(together, &[&years]));
        let anniversary =
            anniversary.or(events.iter().find(|it| it.event.value.is_anniversary).map(|it| it.described(language)));
        let (id, occasion) = match (anniversary, solar_term(today, language)) {
            (Some(anniversary), _) => ("emblem", anniversary),
            _ if is_night_clear && has_rested(std::slice::from_ref(genre("starmap"))) => ("starmap", String::new()),
            (_, Some(term)) => ("almanac", term.into()),
            _ if today.weekday() == Weekday::Sun => ("weekly-chart", String::new()),
            _ => ("wakepaper", String::new()),
        };
        let may_choose = id == "wakepaper" && has_rested(&GENRES[BY_RULE..]);
        let genres: Vec<_> = [genre(id)].into_iter().chain(GENRES[BY_RULE..].iter().filter(|_| may_choose)).collect();

        let recent = Recent::since(scene, moment.now - if id == "weekly-chart" { 7 } else { 2 } * DAY, 56).await?;
        let errand = Errand::new("", &[recent.text(scene), occasion, request(&genres, moment)].join("\n"));
        let listed = events.iter().take(8).map(|it| vec![it.clock(), it.event.value.title.clone()]).collect();
        let plain = Paper::of(
            Genre::morning(),
            language.pick("A Word for Today", "今天的话").into(),
            vec![("today".into(), listed)],
            String::new(),
        );
        let plain = signed(Paper { threads: recent.threads(), ..plain }, scene.settings(), moment);
        Ok(Self { prompt: errand.prompt(scene).await?, genres, plain })
    }

    fn read(&self, answer: &str) -> std::result::Result<Paper, String> {
        let json: Value = serde_json::from_str(object_in(answer).unwrap_or(answer))
            .map_err(|error| format!("it is not JSON: {error}"))?;
        let Paper { genre, title, parts, closing, text, .. } = Paper::read(&json, &json, &self.genres)?;
        Ok(Paper { genre, title, parts, closing, text, ..self.plain.clone() })
    }

    /// It fails only if the first answer does. One that is not in the form may be mended once.
    pub async fn compose<E>(
        self,
        mut ask: impl AsyncFnMut(Prompt) -> std::result::Result<String, E>,
    ) -> std::result::Result<Paper, E> {
        let first = ask(self.prompt.clone()).await?;
        let fault = match self.read(&first) {
            Ok(paper) => return Ok(paper),
            Err(fault) => fault,
        };
        let (mut prompt, turn) = (self.prompt.clone(), |role, text| Turn { role, text, pictures: Vec::new() });
        prompt.turns.extend([
            turn(Role::Assistant, if first.trim().is_empty() { "…".into() } else { first.clone() }),
            turn(Role::User, format!("That cannot be printed: {fault}. Answer again with the whole JSON object, mended, and nothing else.")),
        ]);
        // Whatever stops the second try, the first was paid for, and is printed plainly.
        let mended = ask(prompt).await.ok().and_then(|second| self.read(&second).ok());
        Ok(mended.unwrap_or_else(|| plainly(self.plain, &first)))
    }
}

fn genre(id: &str) -> &'static Genre {
    Genre::named(id).unwrap_or(Genre::morning())
}

fn request(genres: &[&Genre], moment: Moment<'_>) -> String {
    let form = |genre: &&Genre| {
        format!(
            "- {}: {{\"genre\": \"{}\", \"title\": \"…\", {}, \"closing\": \"one line\"}}\n",
            genre.purpose,
            genre.id,
            genre.form()
        )
    };
    let choice = match genres {
        [_] => "Use this form:",
        _ => "Use the first form, as on nearly every day. Take another only if something above plainly calls for it:",
    };
    format!(
        "Compose today's paper for them: a small printed sheet, in your own voice, in {}. Draw on the days above and on what you recall. \
         Invent no event; if little happened, keep it short. Answer with one JSON object and nothing else. {choice}\n{}",
        moment.language.pick("English", "Simplified Chinese"),
        genres.iter().map(form).collect::<String>()
    )
}

/// A morning paper of whatever sentences the answer holds.
fn plainly(plain: Paper, answer: &str) -> Paper {
    // Between the quotation marks of broken JSON, a name is followed by a colon.
    let pieces: Vec<_> = answer.split('"').collect();
    let values =
        pieces.get(1..).unwrap_or_default().chunks_exact(2).filter(|pair| !pair[1].trim_start().starts_with(':'));
    let sentences: Vec<_> = values.map(|pair| pair[0].replace("\\n", " ")).filter(|text| text.len() > 15).collect();
    let words = if answer.contains('{') { sentences.join("\n") } else { answer.trim().into() };
    let news: String = words.chars().take(Block::Prose.longest()).collect();
    let parts =
        (!news.is_empty()).then(|| ("news".into(), vec![vec![news]])).into_iter().chain(plain.parts.clone()).collect();
    let Paper { parts, text, .. } = Paper::of(Genre::morning(), String::new(), parts, String::new());
    Paper { parts, text, ..plain }
}
