use leptos::prelude::*;
use model::numbers::roman;
use ui::{
    Icon, MoonDisc, Ornament, Portrait, ReadError, Room, Side, ThemeButton, is_ready, language, listed, live, maybe,
    screen_title, server::SyncStatus, setting, settings, t, use_now,
};

use crate::{
    rooms::{ROOMS, named, offers},
    styles::LANDING,
};

#[component]
pub fn LandingScreen() -> impl IntoView {
    screen_title(t("The room", "房间"));
    let tiles = setting(|settings| settings.layout.tiles(&offers()));
    // Once the page is usable. If the store cannot be read, the tiles say so.
    let is_backup_due = live(&[], |database| {
        let is_ready = is_ready();
        async move { Ok(is_ready && model::contents::is_backup_due(&database).await?) }
    });
    let tile = |(index, id)| named(id).map(|room| view! { <Tile room number=index as u32 + 1 /> });
    let link = |room: &Room| view! { class=LANDING, <a href=room.path()>{room.name}</a> };
    view! { class=LANDING,
        <main class="landing">
            <div class="arch">
                <span class="portrait left"><Portrait side=Side::Companion /></span>
                <span class="portrait right"><Portrait side=Side::Person /></span>
                <h1 data-personal>
                    <span>{|| settings(|settings| settings.companion().to_owned())}</span>
                    " & "
                    <span>{|| settings(|settings| settings.user(language()).to_owned())}</span>
                </h1>
                <a class="dial" href="/chat" data-testid="open-chat">
                    <span class="ring"><Ornament name="dial" /></span>
                    <span class="moon" aria-hidden="true"><MoonDisc at=use_now() /></span>
                    <span class="rose"></span>
                    <span class="label">{t("Come and talk", "来说说话")}</span>
                </a>
            </div>
            <div class="rooms">
                <Ornament name="vine" />
                <div class="tiles" data-personal>{move || listed(tiles.get().into_iter().enumerate().filter_map(tile))}</div>
                <nav aria-label=t("The rest of the house", "其余的房间")>
                    <ThemeButton />
                    {move || listed(ROOMS.iter().filter(|room| tiles.with(|tiles| !tiles.contains(&room.id))).map(link))}
                    <a href="/chat/history">{t("History", "历史")}</a>
                    <a href="/?stay">{t("Foyer", "门厅")}</a>
                    <a href="/backstage">{t("Backstage", "后台")}</a>
                </nav>
                <div class="keeping">
                    <SyncStatus />
                    {maybe(move || (is_backup_due.value.get() == Some(true)).then(|| view! { class=LANDING,
                        <a class="reminder" href="/backstage/ops">{t("All this is in one browser only. Save a backup?", "这些都只在一个浏览器里，要不要存一份备份？")}</a>
                    }))}
                </div>
            </div>
        </main>
    }
}

#[component]
fn Tile(room: &'static Room, number: u32) -> impl IntoView {
    let line = live(room.topics, |database| {
        language();
        (room.line)(database)
    });
    view! { class=LANDING,
        <a class="tile" href=room.path() data-testid="room-tile">
            <Ornament name="tile" />
            <span class="numeral" aria-hidden="true">{roman(number)}</span>
            <span class="name">{room.name}</span>
            <span class="line">{move || line.value.get().unwrap_or_default()}</span>
            <span class="arrow"><Icon name="forward" /></span>
        </a>
        <ReadError of=line.reading />
    }
}
