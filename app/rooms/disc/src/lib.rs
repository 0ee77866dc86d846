//! The Disc room: past conversations on a turntable, and the playlist.

mod editor;
mod playing;
mod playlist;
mod records;
mod song_editor;
mod transcript;
mod turntable;

mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

use household::disc::{self, Disc, Song};
use leptos::prelude::*;
use sync::Collection;
use ui::{Frame, Furnished, Room, newest_or, path_here, t};

pub const ROOM: Room = Room {
    id: "disc",
    name: t("Disc", "唱片"),
    default_tile: Some(5),
    topics: &[Disc::NAME, Song::NAME],
    line: |database| newest_or(database, Song::NAME, t("Old talk, played again", "把旧日的话再放一遍")),
    sources: disc::SOURCES,
    today: Some(|database, moment| Box::pin(disc::today(database, moment))),
    also_at: &[("playlist", &[Song::NAME]), ("playlist/now-playing", &[])],
    screen,
};

fn screen() -> AnyView {
    let (title, latin, back, contents): (_, _, _, fn() -> AnyView) = match &*path_here() {
        "playlist" => (t("Playlist", "歌单"), "CANTVS", "/room/disc", playlist::playlist),
        "playlist/now-playing" => (t("Now playing", "正在播放"), "NVNC", "/playlist", playing::playing),
        _ => (ROOM.name, "DISCVS", "/room", turntable::turntable),
    };
    view! { <Frame title latin back wide=true sheet=styles::CSS><Furnished room=ROOM.id>{contents()}</Furnished></Frame> }.into_any()
}
