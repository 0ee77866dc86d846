//! The Keepsakes room: postcards, each with a line from the person and a note from the companion.

mod editor;
mod wall;

mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

use household::keepsakes::{self, Keepsake};
use leptos::prelude::*;
use sync::Collection;
use ui::{Frame, Furnished, Room, newest_or, t};

pub const ROOM: Room = Room {
    id: "keepsakes",
    name: t("Keepsakes", "信物"),
    default_tile: Some(1),
    topics: &[Keepsake::NAME],
    line: |database| newest_or(database, Keepsake::NAME, t("Postcards to each other", "写给彼此的明信片")),
    sources: keepsakes::SOURCES,
    today: Some(|database, moment| Box::pin(keepsakes::today(database, moment))),
    also_at: &[],
    screen: || {
        view! { <Frame title=ROOM.name latin="PIGNORA" back="/room" wide=true sheet=styles::CSS><Furnished room=ROOM.id><wall::Wall /></Furnished></Frame> }.into_any()
    },
};
