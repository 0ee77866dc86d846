use leptos::prelude::*;
use model::{layout::TILE_COUNT, numbers::roman};
use ui::{Card, Hint, IconButton, Room, Switch, change_settings, dynamic, keyed_list, setting, t};

use crate::{
    rooms::{ROOMS, named, offers},
    styles::BACKSTAGE_SETTINGS_SETTINGS as SHEET,
};

#[component]
pub fn Tiles() -> impl IntoView {
    let tiles = setting(|settings| settings.layout.tiles(&offers()));
    let in_order = move || {
        let tiles = tiles.get();
        tiles
            .iter()
            .filter_map(|id| named(id))
            .chain(ROOMS.iter().filter(|room| !tiles.contains(&room.id)))
            .collect::<Vec<_>>()
    };
    let row = move |room: &'static Room| {
        let place = Memo::new(move |_| tiles.with(|tiles| tiles.iter().position(|id| *id == room.id)));
        let raise =
            move || change_settings(|settings| settings.layout.raise(&offers(), place.get_untracked().unwrap_or(0)));
        view! { class=SHEET,
            <div class="item" data-testid="room-choice">
                <span class="numeral">{move || place.get().map(|place| roman(place as u32 + 1)).unwrap_or_default()}</span>
                <Switch label=room.name is_on=Signal::derive(move || place.get().is_some())
                    disabled=Signal::derive(move || place.get().is_none() && tiles.with(Vec::len) == TILE_COUNT)
                    on_toggle=|| change_settings(|settings| settings.layout.toggle(&offers(), room.id)) />
                {dynamic(move || view! { <IconButton icon="up" label=t("Move up", "上移") disabled=place.get().unwrap_or(0) == 0 on_press=raise /> })}
            </div>
        }
    };
    ROOMS.first().map(|_| {
        view! {
            <Card title=t("Rooms on the landing", "首页的房间")>
                <Hint>{t("Six rooms have a tile. The rest are links at the foot.", "六个房间上首页，其余的落在底部。")}</Hint>
                <div>{keyed_list(in_order, |room| room.id.into(), row)}</div>
            </Card>
        }
    })
}
