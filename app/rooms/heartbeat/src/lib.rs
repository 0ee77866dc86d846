//! The Heartbeat room: a month of pulses as a score, and memories as a sky.

mod editor;
mod score;
mod sky;
mod sound;
mod staves;

mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

use leptos::prelude::*;
use model::{contents::Source, pulse::Pulse};
use styles::SCORE;
use sync::{Collection, Window};
use ui::{Choice, Frame, Room, dynamic, t};

pub const ROOM: Room = Room {
    id: "heartbeat",
    name: t("Heartbeat", "心跳"),
    default_tile: Some(0),
    topics: &[Pulse::NAME],
    sources: &[Source::shared(Pulse::NAME, &["note"])],
    line: |database| {
        Box::pin(async move {
            let note = model::contents::last_text(&database, Pulse::NAME, "note", Window::default()).await?;
            Ok(note.unwrap_or_else(|| t("The days, as music", "把日子写成谱").into()))
        })
    },
    today: None,
    also_at: &[],
    screen: || Screen().into_any(),
};

#[component]
fn Screen() -> impl IntoView {
    view! { <Frame title=ROOM.name latin="PVLSVS" back="/room" wide=true sheet=styles::CSS><ui::Furnished room=ROOM.id><Views /></ui::Furnished></Frame> }
}

#[component]
fn Views() -> impl IntoView {
    let shown = RwSignal::new(0);
    view! { class=SCORE,
        <div class="petals"></div>
        <div class="lyre"></div>
        <div class="views"><Choice label=t("Show", "显示") options=vec![t("The score", "乐谱"), t("The sky", "星空")] chosen=shown on_choose=move |index: usize| shown.set(index) /></div>
        {dynamic(move || if shown.get() == 0 { view! { <score::Score /> }.into_any() } else { view! { <sky::Sky /> }.into_any() })}
    }
}
