//! The Graph room: the person's memories and what joins them, as lights under a bell jar.

mod camera;
mod jar;
mod painting;

mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

use leptos::prelude::*;
use ui::{Frame, Room, t};

pub const ROOM: Room = Room {
    id: "graph",
    name: t("Graph", "星图"),
    default_tile: None,
    topics: &[],
    sources: &[],
    line: |_| Box::pin(async { Ok(t("How it all joins up", "记忆之间的牵连").into()) }),
    today: None,
    also_at: &[],
    screen: || Screen().into_any(),
};

#[component]
fn Screen() -> impl IntoView {
    view! { <Frame title=ROOM.name latin="NEXVS" back="/room" wide=true sheet=styles::CSS><ui::Furnished room=ROOM.id><jar::Jar /></ui::Furnished></Frame> }
}
