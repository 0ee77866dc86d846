//! The Study: a shelf of books to read together, and a catalogue of shorter things.

mod book_editor;
mod catalogue;
mod contents;
mod margin;
mod reader;
mod shelf;
mod slip_editor;

mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

use household::study::{self, Book, Drawer, Gloss, Highlight, Slip};
use leptos::prelude::*;
use model::contents::last_text;
use sync::Collection;
use ui::{Frame, Furnished, Room, dynamic, path_here, query, t};

pub const ROOM: Room = Room {
    id: "study",
    name: t("Study", "书房"),
    default_tile: Some(2),
    topics: &[
        Book::NAME,
        Slip::NAME,
        Drawer::NAME,
        Highlight::NAME,
        Gloss::NAME,
        study::Leaf::NAME,
        study::Contents::NAME,
    ],
    line: |database| {
        Box::pin(async move {
            let in_hand = last_text(&database, Book::NAME, "title", household::under(Book::IN_HAND)).await?;
            Ok(in_hand.unwrap_or_else(|| t("Books to read together", "一起读的书").into()))
        })
    },
    sources: study::SOURCES,
    today: Some(|database, moment| Box::pin(study::today(database, moment))),
    also_at: &[("room/study/reading", &[Book::NAME, Highlight::NAME, Gloss::NAME])],
    screen,
};

fn screen() -> AnyView {
    if path_here() == "room/study/reading" {
        let reader = || Some(query("open")).map(|id| dynamic(move || reader::reader(id.get().unwrap_or_default())));
        return view! { <Frame title=t("Reading", "共读") latin="LECTIO" back="/room/study" wide=true sheet=styles::CSS>{reader()}</Frame> }.into_any();
    }
    view! {
        <Frame title=ROOM.name latin="BIBLIOTHECA" back="/room" wide=true sheet=styles::CSS><Furnished room=ROOM.id><shelf::Shelf /><catalogue::Catalogue /></Furnished></Frame>
    }
    .into_any()
}
