//! The one list of rooms. A room in it has a route, a tile or a link on the landing, and a switch in settings.

use model::layout::Offer;
use ui::Room;

#[cfg(feature = "probes")]
mod probes;

#[cfg(not(feature = "probes"))]
pub const ROOMS: &[Room] = &[];

#[cfg(feature = "probes")]
pub const ROOMS: &[Room] = &probes::ROOMS;

pub fn offers() -> Vec<Offer<'static>> {
    ROOMS.iter().map(|room| (room.id, room.default_tile)).collect()
}

pub fn named(id: &str) -> Option<&'static Room> {
    ROOMS.iter().find(|room| room.id == id)
}
