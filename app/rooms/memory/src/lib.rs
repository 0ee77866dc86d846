//! The Memory room: what the companion should remember, for the person to review.

mod card;
mod editor;
mod importing;
mod lore;
mod sharing;
mod shelf;
mod states;

mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

use leptos::prelude::*;
use model::memory::{Condition, Memory, Review};
use sync::Collection;
use ui::{Frame, Room, t};

const MOST_COUNTED: u32 = 99;

pub const ROOM: Room = Room {
    id: "memory-review",
    name: t("Memory", "记忆"),
    default_tile: Some(4),
    topics: &[Memory::NAME, Condition::NAME, model::lore::Lore::NAME],
    // Memories are always indexed.
    sources: &[],
    line: |database| {
        Box::pin(async move {
            let waiting = database.count(Memory::NAME, &Review::Pending.window(Some(MOST_COUNTED + 1))).await?;
            Ok(match waiting {
                0 => t("What is worth keeping", "值得记住的事").into(),
                1..=MOST_COUNTED => t("To review: {}", "{} 条待审").with(&[&waiting]),
                _ => t("To review: {}+", "{}+ 条待审").with(&[&MOST_COUNTED]),
            })
        })
    },
    today: None,
    also_at: &[],
    screen: || Screen().into_any(),
};

#[component]
fn Screen() -> impl IntoView {
    view! { <Frame title=ROOM.name latin="MEMORIA" back="/room" wide=true sheet=styles::CSS><ui::Furnished room=ROOM.id><shelf::Shelf /></ui::Furnished></Frame> }
}
