//! The one list of rooms. A room in it has a route, a tile or a link on the landing, a switch in settings, and its
//! text in search and recall.

use leptos::prelude::*;
use leptos_router::any_nested_route::AnyNestedRoute;
use model::{contents::Source, layout::Offer};
use ui::{Offering, Room, Today};

use crate::routes::{Chunk, chunk, take_in_the_chat};

#[cfg(feature = "probes")]
mod probes;

/// Each room is a chunk of its own, which goes by the name before its `=`.
macro_rules! rooms {
    ($($chunk:ident = $room:expr),+ $(,)?) => {
        /// Read only while compiling: a page that had this table would load every room.
        const WHOLE: &[Room] = &[$($room),+];

        const CHUNKS: [Chunk; WHOLE.len()] = [$(chunk!($chunk, {
            take_in_the_chat();
            (const { $room.screen })()
        })),+];
    };
}

#[cfg(not(feature = "probes"))]
rooms! {
    heartbeat = room_heartbeat::ROOM,
    keepsakes = room_keepsakes::ROOM,
    study = room_study::ROOM,
    calendar = room_calendar::ROOM,
    memory = room_memory::ROOM,
    disc = room_disc::ROOM,
    atlas = room_atlas::ROOM,
    graph = room_graph::ROOM,
    ephemera = room_ephemera::ROOM,
}

#[cfg(feature = "probes")]
rooms! {
    wishes = probes::wishes::ROOM,
    attic = probes::ATTIC,
    cellar = probes::CELLAR,
    garden = probes::GARDEN,
    kitchen = probes::KITCHEN,
    observatory = probes::OBSERVATORY,
    porch = probes::PORCH,
    tower = probes::TOWER,
}

/// One part of each room.
macro_rules! of_each {
    ($room:ident => $part:expr) => {{
        let $room = WHOLE[0];
        let (mut parts, mut index) = ([$part; WHOLE.len()], 0);
        while index < WHOLE.len() {
            let $room = WHOLE[index];
            (parts[index], index) = ($part, index + 1);
        }
        parts
    }};
}

/// With only what a tile needs.
pub static ROOMS: [Room; WHOLE.len()] = of_each!(room => Room { screen: || ().into_any(), today: None, ..room });
pub static OFFERINGS: [Offering; WHOLE.len()] = of_each!(room => Offering { room: room.id, name: room.name, also_at: room.also_at, topics: room.topics, sources: room.sources });
pub static TODAY: [Option<Today>; WHOLE.len()] = of_each!(room => room.today);

pub fn routes() -> impl Iterator<Item = AnyNestedRoute> {
    OFFERINGS.iter().zip(CHUNKS).flat_map(|(offering, chunk)| {
        offering
            .also_at
            .iter()
            .map(move |(path, _)| chunk.at(None, path))
            .chain([chunk.at(Some("room"), offering.room)])
    })
}

pub fn sources() -> Vec<Source> {
    Offering::all_sources(&OFFERINGS)
}

pub fn offers() -> Vec<Offer<'static>> {
    ROOMS.iter().map(|room| (room.id, room.default_tile)).collect()
}

pub fn named(id: &str) -> Option<&'static Room> {
    ROOMS.iter().find(|room| room.id == id)
}
