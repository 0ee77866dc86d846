use leptos::{prelude::*, task::spawn_local};
use model::{
    foyer::Place,
    weather::{parse_places, place_queries, place_url},
};
use ui::{
    Button, Field, FieldKind, Hint, Notice, Row, Tone, browser::fetch_text, change_settings, language, listed, maybe,
    setting, t,
};

use crate::styles::BACKSTAGE_SETTINGS_SETTINGS as SHEET;

async fn look_up(typed: &str) -> Result<Vec<(Place, String)>, String> {
    let mut found = Vec::new();
    for name in place_queries(typed) {
        let json = fetch_text(&place_url(&String::from(js_sys::encode_uri_component(&name)), language())).await?;
        for place in parse_places(&json).map_err(|error| error.to_string())? {
            found.extend((!found.contains(&place)).then_some(place));
        }
    }
    Ok(found)
}

#[component]
pub fn PlacePicker() -> impl IntoView {
    let (typed, found, place) =
        (RwSignal::new(String::new()), RwSignal::new(None), setting(|settings| settings.place.clone()));
    let search = move || {
        let name = typed.get_untracked();
        if !name.trim().is_empty() {
            spawn_local(async move { drop(found.try_set(Some(look_up(&name).await))) });
        }
    };
    let chosen = |place: Place| {
        view! { class=SHEET,
            <div class="item" data-testid="place">
                <p>{place.name}</p>
                <Button label=t("No weather", "不显示天气") tone=Tone::Quiet on_press=|| change_settings(|settings| settings.place = None) />
            </div>
        }
    };
    let offer = move |(place, region): (Place, String)| {
        let name = format!("{} · {region}", place.name);
        let choose = move || {
            change_settings(|settings| settings.place = Some(place.clone()));
            found.set(None);
        };
        view! { class=SHEET, <div class="item" data-testid="place-found"><p>{name}</p><Button label=t("Choose", "选这里") on_press=choose /></div> }
    };
    let results = move || {
        match found.get() {
        None => ().into_any(),
        Some(Err(detail)) => view! { <Notice title=t("The place could not be looked up", "没能查找地点") advice=t("Check your connection and try again.", "请检查网络后重试。") detail /> }.into_any(),
        Some(Ok(places)) if places.is_empty() => view! { <div role="status"><Hint>{t("No place has that name. Try its full name, or its name in English.", "没有找到这个地方。试试全名、拼音或英文名。")}</Hint></div> }.into_any(),
        Some(Ok(places)) => listed(places.into_iter().map(offer)),
    }
    };
    view! {
        <Field label=t("A place for the weather", "天气地点") kind=FieldKind::Search value=typed handle="place-search" on_enter=search
            hint=t("The name is sent to Open-Meteo when you search, and the place when the foyer opens.", "搜索时会把地名发给 Open-Meteo，打开门厅时会发送所选地点。") />
        <Row><Button label=t("Find it", "查找") icon="search" on_press=search /></Row>
        {results}
        {maybe(move || place.get().map(chosen))}
    }
}
