use household::atlas::{DEGREE, Journey};
use leptos::prelude::*;
use sync::{Record, Window};
use ui::{
    Listing,
    browser::{find, next_frame},
    dynamic, listed, maybe, part, t,
};

use crate::styles::MAP;

const PAGE: u32 = 60;

/// On a chart of 360 by 180.
fn point(journey: &Journey) -> Option<[i32; 2]> {
    journey.position.map(|[north, east]| [180 + east / DEGREE, 90 - north / DEGREE])
}

fn route(journeys: &[Record<Journey>]) -> String {
    let points: Vec<_> = journeys.iter().filter_map(|journey| point(&journey.value)).collect();
    let leg = |[[x0, y0], [x, y]]: [[i32; 2]; 2]| {
        format!("M{x0} {y0}Q{} {} {x} {y}", (x0 + x) / 2, (y0 + y) / 2 - (x - x0).abs() / 6)
    };
    points.windows(2).map(|pair| leg([pair[0], pair[1]])).collect()
}

pub fn map(current: String, choose: Callback<String>) -> AnyView {
    let all = Listing::<Journey>::new(PAGE, Window::default);
    Effect::new(move || {
        all.found.value.track();
        leptos::task::spawn_local(async {
            next_frame().await;
            if let Some((stop, frame)) = find(".stop[aria-current=true]").zip(find(".map .scroll")) {
                frame.set_scroll_left(stop.offset_left() - frame.client_width() / 2);
            }
        });
    });
    let name = |it: &Journey| {
        if it.title.trim().is_empty() { t("Somewhere", "某个地方").into() } else { it.title.clone() }
    };
    let stop = move |Record { id, value: it, .. }: Record<Journey>| {
        listed(point(&it).map(|[x, y]| view! { class=MAP,
        <button type="button" class="stop" aria-current=(id == current).to_string() style=("--x", format!("calc({x}% / 3.6)")) style=("--y", format!("calc({y}% / 1.8)"))
            on:click=move |_| choose.run(id.clone())>{part(MAP, "toponym", &name(&it), 30)}</button>
    }))
    };
    let isle = move |Record { id, value: it, .. }: Record<Journey>| view! { class=MAP, <button type="button" class="isle" on:click=move |_| choose.run(id.clone())>{name(&it)}</button> };
    let uncharted = move || {
        let isles: Vec<_> =
            all.shown().into_iter().filter(|journey| journey.value.position.is_none()).map(isle).collect();
        (!isles.is_empty()).then(|| view! { class=MAP, <div class="uncharted"><p class="incognita">{t("On no map", "不在地图上")}</p>{listed(isles)}</div> })
    };
    view! { class=MAP,
        <div class="map">
            <div class="scroll" tabindex="0" role="group" aria-label=t("Map", "地图")>
                <div class="chart">
                    {dynamic(move || view! { class=MAP, <svg class="route" viewBox="0 0 360 180" aria-hidden="true"><path d=route(&all.shown()) /></svg> })}
                    {all.each(stop)}
                </div>
            </div>
            {maybe(uncharted)}
        </div>
        {all.foot()}
    }
    .into_any()
}
