use household::{
    Kept,
    atlas::{Journey, VESSELS},
};
use leptos::prelude::*;
use model::{time::spell_date, words::joined};
use sync::Record;
use ui::{Button, Hint, Open, PictureView, Row, Tone, dynamic, language, listed, maybe, t};

use crate::styles::{JOURNEY, WINDOW};

pub fn period(journey: &Journey) -> String {
    let when =
        if journey.period.trim().is_empty() { spell_date(journey.day(), language()) } else { journey.period.clone() };
    joined(" · ", [&when, if journey.is_imagined { t("imagined", "想象").get() } else { "" }])
}

fn account(record: Record<Journey>, open: Open<Journey>) -> AnyView {
    let it = record.value.clone();
    let said = |text: &String| Some(text.clone()).filter(|text| !text.trim().is_empty());
    view! { class=JOURNEY,
        <h2 class="place">{said(&it.title).unwrap_or_else(|| t("Somewhere", "某个地方").into())}</h2>
        <p class="period">{period(&it)}</p>
        {listed(said(&it.teaser).map(|text| view! { class=JOURNEY, <p class="teaser">{text}</p> }))}
        {listed(said(&it.text).map(|text| view! { class=JOURNEY, <p class="narrative">{text}</p> }))}
        {listed(said(&it.souvenir).map(|text| view! { class=JOURNEY, <p class="souvenir" data-vessel=it.vessel % VESSELS>{text}</p> }))}
        {listed(said(&it.sense).map(|text| view! { class=JOURNEY, <p class="sense">{text}</p> }))}
        {listed(said(&it.credit).map(|text| view! { <Hint>{t("Picture: {}", "图片：{}").with(&[&text])}</Hint> }))}
        <Row><Button label=t("Edit", "编辑") tone=Tone::Quiet icon="edit" on_press=move || open.set(Some(record.clone())) /></Row>
    }
    .into_any()
}

pub fn window(journey: Signal<Option<Record<Journey>>>, open: Open<Journey>) -> AnyView {
    let (is_open, photo) =
        (RwSignal::new(false), Memo::new(move |_| journey.get().and_then(|journey| journey.value.photo)));
    let bare = || {
        view! { class=JOURNEY,
        <h2 class="place">{t("No journeys yet", "还没有旅行")}</h2>
        <p class="teaser">{t("Write down one that you made, or choose a place and a time and go there together.", "记下一段真实的旅行，或者选一个地方、一个年代，和 TA 一起去。")}</p>
    }.into_any()
    };
    let casement = view! { class=WINDOW,
        <div class="window" data-open=move || is_open.get()>
            <div class="vista">{maybe(move || photo.get().map(|photo| view! { <PictureView picture=photo.picture alt=t("The view", "窗外的景色") /> }))}</div>
            <span class="leaf"></span>
            <span class="leaf"></span>
            <button type="button" class="latch" aria-label=t("The latch", "窗闩") aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.update(|is| *is ^= true)></button>
        </div>
    };
    view! { class=JOURNEY,
        <div class="journey" data-testid="journey">{casement}<div class="account">{dynamic(move || journey.get().map_or_else(bare, |record| account(record, open)))}</div></div>
    }
    .into_any()
}
