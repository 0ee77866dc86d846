//! The Atlas room: journeys, real or imagined with the companion.

mod editor;
mod journal;
mod map;
mod window;

mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

use household::atlas::{self, Journey};
use leptos::prelude::*;
use sync::Collection;
use ui::{Frame, Furnished, Room, newest_or, t};

pub const ROOM: Room = Room {
    id: "atlas",
    name: t("Atlas", "行记"),
    default_tile: None,
    topics: &[Journey::NAME],
    line: |database| newest_or(database, Journey::NAME, t("Where we have been, or might", "去过的，和想去的地方")),
    sources: atlas::SOURCES,
    today: Some(|database, moment| Box::pin(atlas::today(database, moment))),
    also_at: &[],
    screen: || {
        view! { <Frame title=ROOM.name latin="ITINERA" back="/room" wide=true sheet=styles::CSS><Furnished room=ROOM.id><journal::Journal /></Furnished></Frame> }.into_any()
    },
};
