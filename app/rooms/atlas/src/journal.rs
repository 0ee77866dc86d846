//! The four ways to look at the journeys. Choosing one anywhere returns to its window.

use household::atlas::{Journey, VESSELS};
use leptos::prelude::*;
use sync::{Collection, Record, Window};
use ui::{
    Button, Choice, Listing, Open, PictureView, ReadError, Row, Tone, dynamic, fresh, listed, live, maybe, part, query,
    t,
};

use crate::{
    editor::{editor, imagining},
    map::map,
    styles::{CABINET, TIMELINE},
    window::{period, window},
};

const PAGE: u32 = 18;

fn timeline(choose: Callback<String>) -> AnyView {
    let all = Listing::<Journey>::new(PAGE, Window::default);
    let station = move |Record { id, value: it, .. }: Record<Journey>| {
        view! { class=TIMELINE,
            <button type="button" class="station" on:click=move |_| choose.run(id.clone())>
                <span class="porthole">{listed(it.photo.clone().map(|photo| view! { <PictureView picture=photo.small() /> }))}</span>
                {part(TIMELINE, "when", &period(&it), 80)}
                {part(TIMELINE, "where", &it.title, 80)}
                {part(TIMELINE, "glimpse", &it.teaser, 120)}
            </button>
        }
    };
    view! { class=TIMELINE, <div class="timeline">{all.each(station)}</div>{all.foot()} }.into_any()
}

fn cabinet(choose: Callback<String>) -> AnyView {
    let all = Listing::<Journey>::new(PAGE, Window::default);
    let niche = move |Record { id, value: it, .. }: Record<Journey>| {
        view! { class=CABINET,
            <button type="button" class="niche" data-vessel=it.vessel % VESSELS on:click=move |_| choose.run(id.clone())>
                {part(CABINET, "thing", if it.souvenir.is_empty() { t("Nothing brought back", "什么也没带回") .get() } else { &it.souvenir }, 60)}
                {part(CABINET, "origin", &it.title, 60)}
            </button>
        }
    };
    view! { class=CABINET, <div class="cabinet">{all.each(niche)}</div>{all.foot()} }.into_any()
}

#[component]
pub fn Journal() -> impl IntoView {
    let (way, chosen, open, is_imagining) = (
        RwSignal::new(0),
        RwSignal::new(query("open").get_untracked()),
        Open::<Journey>::default(),
        RwSignal::new(false),
    );
    let shown = live(&[Journey::NAME], move |database| {
        let id = chosen.get().unwrap_or_default();
        async move {
            match database.get::<Journey>(&id).await?.filter(|journey| !journey.value.deleted) {
                None => Ok(database.list::<Journey>(&Window::last(1)).await?.pop()),
                chosen => Ok(chosen),
            }
        }
    });
    let choose = Callback::new(move |id| {
        chosen.set(Some(id));
        way.set(0);
    });
    let write = move || {
        let journey = fresh(Journey::default());
        choose.run(journey.id.clone());
        open.set(Some(journey));
    };
    let which = Memo::new(move |_| shown.map(|journey| journey.as_ref().map(|journey| journey.id.clone())));
    let contents = move || match (way.get(), which.get()) {
        (_, None) => ().into_any(),
        (0, _) | (_, Some(None)) => window(Signal::derive(move || shown.value.get().flatten()), open),
        (1, _) => timeline(choose),
        (2, _) => cabinet(choose),
        (_, Some(Some(id))) => map(id, choose),
    };
    let ways = vec![t("Window", "窗"), t("Timeline", "年表"), t("Cabinet", "珍奇柜"), t("Map", "地图")];
    view! {
        <div hidden=move || which.get().flatten().is_none()><Choice label=t("Show", "显示") options=ways chosen=way on_choose=move |index: usize| way.set(index) /></div>
        <ReadError of=shown.reading />
        {dynamic(contents)}
        <Row>
            <Button label=t("Write a journey", "记一段旅行") tone=Tone::Primary icon="edit" on_press=write />
            <Button label=t("Imagine one together", "和 TA 想象一段") icon="star" on_press=move || is_imagining.set(true) />
        </Row>
        {maybe(move || open.get().map(|record| editor(record, open)))}
        {maybe(move || is_imagining.get().then(|| imagining(is_imagining, choose)))}
    }
}
