//! Rooms for the browser tests: the example of `docs/addons.md`, under enough names to overfill the landing.

use ui::{Room, Text, t};

pub mod wishes {
    include!(concat!(env!("OUT_DIR"), "/example_room.rs"));
}

const fn copy(id: &'static str, name: Text, default_tile: Option<usize>) -> Room {
    Room { id, name, default_tile, ..wishes::ROOM }
}

pub const ATTIC: Room = copy("attic", t("Attic", "阁楼"), Some(1));
pub const CELLAR: Room = copy("cellar", t("Cellar", "地窖"), Some(2));
pub const GARDEN: Room = copy("garden", t("Garden", "花园"), Some(3));
pub const KITCHEN: Room = copy("kitchen", t("Kitchen", "厨房"), Some(4));
pub const OBSERVATORY: Room = copy("observatory", t("Observatory", "观星台"), Some(5));
pub const PORCH: Room = copy("porch", t("Porch", "门廊"), None);
pub const TOWER: Room = copy("tower", t("Tower", "塔楼"), None);
