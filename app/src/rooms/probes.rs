//! Rooms for the browser tests: the example of `docs/addons.md`, under enough names to overfill the landing.

use ui::{Room, Text, t};

mod wishes {
    include!(concat!(env!("OUT_DIR"), "/example_room.rs"));
}

const fn copy(id: &'static str, name: Text, default_tile: Option<usize>) -> Room {
    Room { id, name, default_tile, ..wishes::ROOM }
}

pub const ROOMS: [Room; 8] = [
    wishes::ROOM,
    copy("attic", t("Attic", "阁楼"), Some(1)),
    copy("cellar", t("Cellar", "地窖"), Some(2)),
    copy("garden", t("Garden", "花园"), Some(3)),
    copy("kitchen", t("Kitchen", "厨房"), Some(4)),
    copy("observatory", t("Observatory", "观星台"), Some(5)),
    copy("porch", t("Porch", "门廊"), None),
    copy("tower", t("Tower", "塔楼"), None),
];
