//! The full window or the triptych, and turning from one picture to the next.

use chrono::NaiveDate;
use leptos::prelude::*;
use model::{
    almanac::Season,
    foyer::{Turned, flowers_of_the_day, window_of_the_day},
    picture::{Gallery, Hanging, Picture},
};
use sync::Collection;
use ui::{
    IconButton, MoonDisc, PictureView, ReadError, Text,
    browser::{Swipe, keep_while_shown, listen},
    change_settings, keyed_list, live, maybe, setting, settings, t, zone_name,
};
use wasm_bindgen::JsCast;

use crate::styles::FOYER_PICTURES;

type Drawing = (&'static str, Text);

const WINDOWS: [Drawing; 8] = [
    ("rose", t("A rose window", "玫瑰花窗")),
    ("wisteria", t("Wisteria in stained glass", "紫藤彩窗")),
    ("peacock", t("A peacock in stained glass", "孔雀彩窗")),
    ("dragonfly", t("A dragonfly in stained glass", "蜻蜓彩窗")),
    ("lotus", t("A lotus in stained glass", "莲花彩窗")),
    ("fox", t("A fox in stained glass", "狐狸彩窗")),
    ("tide", t("Waves in stained glass", "潮汐彩窗")),
    ("ginkgo", t("Ginkgo leaves in stained glass", "银杏彩窗")),
];
/// Two pairs to a season, from spring.
const FLOWERS: [[Drawing; 2]; 8] = [
    [("magnolia", t("Magnolia", "玉兰")), ("iris", t("Iris", "鸢尾"))],
    [("cherry", t("Cherry blossom", "樱花")), ("tulip", t("Tulip", "郁金香"))],
    [("rose", t("Rose", "玫瑰")), ("lily", t("Lily", "百合"))],
    [("lotus", t("Lotus", "荷花")), ("poppy", t("Poppy", "虞美人"))],
    [("chrysanthemum", t("Chrysanthemum", "菊花")), ("maple", t("Maple", "红枫"))],
    [("dahlia", t("Dahlia", "大丽花")), ("bellflower", t("Bellflower", "桔梗"))],
    [("plum", t("Plum blossom", "梅花")), ("camellia", t("Camellia", "山茶"))],
    [("narcissus", t("Narcissus", "水仙")), ("snowdrop", t("Snowdrop", "雪滴花"))],
];
const SEASONS: [Drawing; 4] = [
    ("spring", t("The house in spring", "春天的小屋")),
    ("summer", t("The house in summer", "夏天的小屋")),
    ("autumn", t("The house in autumn", "秋天的小屋")),
    ("winter", t("The house in winter", "冬天的小屋")),
];

type Panel = (Picture, Text);

#[derive(Clone, PartialEq)]
enum Hung {
    Window { glass: Panel, season: Panel },
    Triptych { left: Panel, centre: Panel, right: Panel },
}

fn hang(today: NaiveDate, own: &[Picture]) -> Hung {
    settings(|settings| {
        let drawn = |folder, (file, name): Drawing| {
            (Picture::of_site(&format!("/art/{folder}/{file}-{}.svg", settings.theme.name())), name)
        };
        let own_at = |index: usize, ours: usize| {
            Some((own.get(index.checked_sub(ours)?)?.clone(), t("Your own picture", "你自己的图片")))
        };
        let season = Season::of(today, settings.hemisphere(zone_name));
        let landscape = drawn("seasons", SEASONS[season as usize]);
        if settings.shows_triptych {
            let index = flowers_of_the_day(
                today,
                season,
                Turned::steps(settings.flowers_turned, today),
                FLOWERS.len() + own.len(),
            );
            let [left, right] =
                FLOWERS.get(index).unwrap_or(&FLOWERS[season as usize * 2]).map(|flower| drawn("flowers", flower));
            Hung::Triptych { left, centre: own_at(index, FLOWERS.len()).unwrap_or(landscape), right }
        } else {
            let index =
                window_of_the_day(today, Turned::steps(settings.window_turned, today), WINDOWS.len() + own.len());
            Hung::Window {
                glass: own_at(index, WINDOWS.len()).unwrap_or_else(|| drawn("windows", WINDOWS[index])),
                season: landscape,
            }
        }
    })
}

#[component]
pub fn Pictures(now: ReadSignal<Option<i64>>, today: Memo<Option<NaiveDate>>) -> impl IntoView {
    let own = live(&[Hanging::NAME], async |database| {
        Ok(database
            .list::<Hanging>(&Gallery::Foyer.window())
            .await?
            .into_iter()
            .map(|hanging| hanging.value.picture)
            .collect::<Vec<_>>())
    });
    let hung = Memo::new(move |_| own.map(|own| Some(hang(today.get()?, own)))?);
    let turn = move |steps| {
        let Some(today) = today.get_untracked() else { return };
        change_settings(|settings| {
            let turned =
                if settings.shows_triptych { &mut settings.flowers_turned } else { &mut settings.window_turned };
            *turned = Some(Turned::further(*turned, today, steps));
        });
    };
    keep_while_shown(move || {
        listen(&window(), "keydown", move |event| {
            let event: web_sys::KeyboardEvent = event.unchecked_into();
            match &*event.key() {
                _ if event.alt_key() || event.meta_key() => {}
                "ArrowRight" => turn(1),
                "ArrowLeft" => turn(-1),
                _ => {}
            }
        })
    });

    let panel = |part: &'static str, (picture, alt): Panel| {
        let needs_frame = !picture.source.starts_with("/art/") || matches!(part, "centre" | "season");
        view! { class=FOYER_PICTURES,
            <div class="panel" data-part=part data-testid=part class:framed=needs_frame>
                <PictureView picture alt />
            </div>
        }
    };
    // Keyed by its picture, so that each new one fades in and the rest stay still.
    let panels = move || match hung.get() {
        None => Vec::new(),
        Some(Hung::Window { glass, season }) => vec![("glass", glass), ("season", season)],
        Some(Hung::Triptych { left, centre, right }) => vec![("left", left), ("centre", centre), ("right", right)],
    };
    let (swipe, is_triptych) = (Swipe::default(), setting(|settings| settings.shows_triptych));
    view! { class=FOYER_PICTURES,
        <div class="wall" on:pointerdown=move |event| swipe.start(&event) on:pointerup=move |event| swipe.end(&event).into_iter().for_each(turn)>
            <div class="outline"></div>
            {keyed_list(panels, |(part, (picture, _))| format!("{part} {}", picture.source), move |(part, picture)| panel(part, picture))}
            {maybe(move || own.map(|_| ()).map(|()| view! { class=FOYER_PICTURES,
                <div class="moon" class:small=move || is_triptych.get()><MoonDisc at=now /></div>
            }))}
            <span class="arrow back"><IconButton icon="back" label=t("Previous picture", "上一幅") on_press=move || turn(-1) /></span>
            <span class="arrow"><IconButton icon="forward" label=t("Next picture", "下一幅") on_press=move || turn(1) /></span>
            <ReadError of=own.reading />
        </div>
    }
}
