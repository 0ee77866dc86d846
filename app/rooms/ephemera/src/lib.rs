//! The Ephemera room: the papers that the companion prints, and its diary.

mod drawer;
mod picture;
mod press;
mod sheet;

mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

use household::ephemera::{self, Diary, Paper};
use leptos::prelude::*;
use sync::Collection;
use ui::{Frame, Furnished, Room, newest_or, t};

pub const ROOM: Room = Room {
    id: "ephemera",
    name: t("Ephemera", "小报"),
    default_tile: None,
    topics: &[Paper::NAME, Diary::NAME],
    line: |database| newest_or(database, Paper::NAME, t("A paper each morning", "每天早上一份小报")),
    sources: ephemera::SOURCES,
    today: Some(|database, moment| Box::pin(ephemera::today(database, moment))),
    also_at: &[],
    screen: || {
        view! { <Frame title=ROOM.name latin="ACTA DIURNA" back="/room" wide=true sheet=styles::CSS><Furnished room=ROOM.id><press::Press /></Furnished></Frame> }.into_any()
    },
};
