//! The Calendar, with Wellbeing and Finance.

mod candles;
mod day_editors;
mod event_editor;
mod finance;
mod leaf;
mod money_editors;
mod month;
mod pager;

mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

use household::{
    calendar::{self, Dose, Event, Note, cycle::Flow},
    finance::{Envelope, Transaction},
    wellbeing::Night,
};
use leptos::prelude::*;
use model::time::spell_day;
use styles::STRIP;
use sync::Collection;
use ui::{Frame, Furnished, Room, Text, listed, moment, path_here, t};

pub const ROOM: Room = Room {
    id: "calendar",
    name: t("Calendar", "日历"),
    default_tile: Some(3),
    topics: &[Event::NAME, Note::NAME, Flow::NAME, Dose::NAME, Night::NAME, Transaction::NAME, Envelope::NAME],
    line: |_| Box::pin(async { Ok(spell_day(moment().today(), ui::language())) }),
    sources: calendar::SOURCES,
    today: Some(|database, moment| Box::pin(calendar::today(database, moment))),
    also_at: &[("room/wellbeing", &[Night::NAME]), ("room/calendar/finance", &[Transaction::NAME, Envelope::NAME])],
    screen,
};

/// Each part's address, name, motto and contents.
type Part = (&'static str, Text, &'static str, fn() -> AnyView);

fn screen() -> AnyView {
    let parts: [Part; 3] = [
        ("/room/calendar", ROOM.name, "FASTI", month::month),
        ("/room/wellbeing", t("Wellbeing", "起居"), "SALVS", candles::candles),
        ("/room/calendar/finance", t("Finance", "收支"), "RATIONES", finance::finance),
    ];
    let (here, title, latin, contents) =
        parts.into_iter().find(|(path, ..)| path[1..] == path_here()).unwrap_or(parts[0]);
    let way = move |(path, name, ..): Part| view! { class=STRIP, <a class="way" href=path aria-current=(path == here).then_some("page")>{name}</a> };
    view! { class=STRIP,
        <Frame title latin back="/room" wide=true sheet=styles::CSS>
            <Furnished room=ROOM.id>
                <nav class="strip" aria-label=t("The calendar’s parts", "日历的各部分")>{listed(parts.map(way))}</nav>
                {contents()}
            </Furnished>
        </Frame>
    }
    .into_any()
}
