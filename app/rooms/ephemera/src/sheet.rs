//! A paper set in type. Its styles are not scoped and name no token, so that a picture of it can carry them.

use household::{
    Kept,
    calendar::almanac::{LunarDate, solar_term},
    ephemera::{Name, Paper, Rows, Slot},
};
use leptos::prelude::*;
use model::{
    almanac::Moon,
    time::spell_day,
    words::{Language, fill, joined},
};
use ui::listed;

macro_rules! sheets {
    ($($name:literal)+) => { concat!($(include_str!(concat!("../sheets/", $name, ".css"))),+) };
}

pub const CSS: &str = sheets!("sheet" "blocks" "daily" "travel" "promise" "urgent" "body" "night" "surprise" "print");

pub fn named([english, chinese]: Name, language: Language) -> &'static str {
    language.pick(english, chinese)
}

fn line(class: &'static str, text: String) -> AnyView {
    listed((!text.is_empty()).then(|| view! { <p class=class>{text}</p> }))
}

fn row(slot: &'static Slot, cells: &[String], language: Language) -> AnyView {
    let choice = |index: usize| slot.columns.get(index)?.choices.iter().find(|(value, _)| *value == cells[index]);
    let cell = |(index, text): (usize, &String)| {
        let (column, text) =
            (slot.columns.get(index), choice(index).map_or(text.clone(), |(_, name)| named(*name, language).into()));
        view! {
            <span class="cell" data-column=column.map_or("text", |column| column.id)>
                {listed(column.map(|column| view! { <span class="label">{named(column.label, language)}</span> }))}
                <span class="value">{text}</span>
            </span>
        }
    };
    let value = (0..cells.len()).find_map(choice).map(|(value, _)| *value);
    view! { <li data-value=value>{listed(cells.iter().enumerate().map(cell))}</li> }.into_any()
}

pub fn sheet(paper: &Paper) -> AnyView {
    let (language, day, genre) = (paper.language, paper.day(), paper.genre());
    let block = |(slot, rows): (&'static Slot, &Rows)| {
        let heading = Some(named(slot.heading, language)).filter(|heading| !heading.is_empty());
        view! {
            <section class="block" data-block=slot.block.name() data-slot=slot.id>
                {listed(heading.map(|heading| view! { <h3>{heading}</h3> }))}
                <ol>{listed(rows.iter().map(|cells| row(slot, cells, language)))}</ol>
            </section>
        }
    };
    let lunar = LunarDate::of(day).map(|date| date.long(language)).unwrap_or_default();
    let recipient = (!paper.recipient.is_empty()).then(|| fill(language.pick("For {}", "致 {}"), &[&paper.recipient]));
    let numeral = paper.day.rsplit('-').next().unwrap_or_default().trim_start_matches('0').to_owned();
    view! {
        <article class="paper" data-genre=genre.id lang=language.tag() data-testid="paper">
            <header>
                <span class="device"></span>
                {line("masthead", named(genre.name, language).into())}
                {line("dateline", spell_day(day, language))}
                <span class="numeral" aria-hidden="true">{numeral}</span>
                <span class="moon" data-phase=Moon::at(paper.at).phase() as u8></span>
                {line("season", joined(" · ", [solar_term(day, language).unwrap_or_default(), &lunar]))}
                <h2>{paper.title.clone()}</h2>
                {line("recipient", recipient.unwrap_or_default())}
            </header>
            {listed(paper.filled().map(block))}
            <footer>{line("closing", paper.closing.clone())}{line("signature", paper.signature.clone())}</footer>
        </article>
    }
    .into_any()
}
