//! Days: their events, notes, flow and doses, and what the almanac says of them.

pub mod almanac;
pub mod cycle;
mod event;
mod rule;

use chrono::{Days, NaiveDate};
pub use event::{Event, Observance, Occurrence, occurrences, reminders};
use model::{
    contents::{Fact, Moment, Source},
    time::spell_day,
    words::{fill, joined},
};
pub use rule::Rule;
use sync::{Collection, Database, Record, Result};

use self::cycle::Flow;
use crate::{
    days,
    finance::{self, Envelope, Transaction},
    kept::kept,
    wellbeing::Night,
};

kept! {
    Note in "notes" {
        text: String,
        /// What the companion said when asked about the day.
        is_companions: bool,
    }
}

kept! {
    Dose in "doses" {
        name: String,
        /// A decimal, such as `0.5`.
        amount: String,
        unit: String,
    }
}

const MONEY: [&str; 2] = ["Money", "收支"];
pub const SOURCES: &[Source] = &[
    Source::shared(Event::NAME, &["title", "place", "note"]),
    Source::shared(Note::NAME, &["text"]),
    Source::private(Flow::NAME, &[], ["Cycle", "经期"]),
    Source::private(Dose::NAME, &["name", "amount", "unit"], ["Medication", "用药"]),
    Source::private(Night::NAME, &["note"], ["Sleep", "睡眠"]),
    Source::private(Transaction::NAME, &["title", "category", "card", "note"], MONEY),
    Source::private(Envelope::NAME, &["title"], MONEY),
];

const LOOK_AHEAD: Days = Days::new(14);

/// All that the calendar holds for a stretch of days.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Stretch {
    pub occurrences: Vec<Occurrence>,
    pub notes: Vec<Record<Note>>,
    pub flows: Vec<Record<Flow>>,
    pub doses: Vec<Record<Dose>>,
}

impl Stretch {
    pub async fn read(database: &Database, first: NaiveDate, last: NaiveDate, moment: Moment<'_>) -> Result<Self> {
        let window = days(first, last);
        let (occurrences, notes, flows, doses) = futures::try_join!(
            occurrences(database, first, last, moment.zone),
            database.list(&window),
            database.list(&window),
            database.list(&window)
        )?;
        Ok(Self { occurrences, notes, flows, doses })
    }
}

/// Shared or not: the caller leaves out what a model may not see.
pub async fn facts_of(database: &Database, day: NaiveDate, moment: Moment<'_>) -> Result<Vec<Fact>> {
    let (window, language) = (days(day, day), moment.language);
    let (stretch, nights, transactions) = futures::try_join!(
        Stretch::read(database, day, day, moment),
        database.list::<Night>(&window),
        database.list::<Transaction>(&window)
    )?;
    let line = |english, chinese, what: String| fill(language.pick(english, chinese), &[&what]);
    let mut facts: Vec<_> = stretch
        .occurrences
        .iter()
        .map(|it| Fact::of(&it.event, line("Event: {}", "日程：{}", it.described(language))))
        .collect();
    let notes = stretch.notes.iter().filter(|note| !note.value.is_companions);
    facts.extend(notes.map(|it| Fact::of(it, line("Their note: {}", "对方的随记：{}", it.value.text.clone()))));
    facts.extend(
        nights
            .iter()
            .map(|it| Fact::of(it, line("Slept the night before: {}", "前一晚睡了：{}", it.value.described(language)))),
    );
    facts.extend(
        stretch
            .flows
            .iter()
            .map(|it| Fact::of(it, line("Period: {}", "经期：{}", cycle::level_name(it.value.level, language).into()))),
    );
    facts.extend(stretch.doses.iter().map(|it| {
        Fact::of(it, line("Took: {}", "用药：{}", joined(" ", [&it.value.name, &it.value.amount, &it.value.unit])))
    }));
    let sum = |it: &Transaction| format!("{} {}", it.title, finance::spell(it.signed(), &it.currency));
    facts.extend(transactions.iter().take(5).map(|it| Fact::of(it, line("Money: {}", "收支：{}", sum(&it.value)))));
    Ok(facts)
}

pub async fn today(database: &Database, moment: Moment<'_>) -> Result<Vec<Fact>> {
    let (day, language) = (moment.today(), moment.language);
    let (mut facts, coming) = futures::try_join!(
        facts_of(database, day, moment),
        occurrences(database, day + Days::new(1), day + LOOK_AHEAD, moment.zone)
    )?;
    let line = |next: &Occurrence| {
        fill(
            language.pick("Coming on {}: {}", "{} 有：{}"),
            &[&spell_day(next.day, language), &next.described(language)],
        )
    };
    facts.extend(coming.iter().take(2).map(|next| Fact::of(&next.event, line(next))));
    Ok(facts)
}
