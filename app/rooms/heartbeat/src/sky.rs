//! Memories as stars: older to the left, heavier larger, and coloured by mood. The newest pinned one is the pole star.

use leptos::{html, prelude::*};
use model::{
    memory::{Memory, Mood, kept_memories},
    time::{Zone, spell_date},
};
use sync::{Collection, Edit, Record};
use ui::{
    Button, Dialog, Empty, LinkButton, LocalZone, MoodChoice, ReadError, Row, Switch, Tone, browser::next_frame,
    dynamic, language, listed, live, maybe, save, t,
};

use crate::styles::SKY;

const PAGE: u32 = 200;
/// In pixels. Stars take the lanes in turn, so none comes within a finger's width of another.
const LANES: usize = 7;
const LANE_HEIGHT: usize = 50;
const LEAST_STRIDE: usize = 14;

fn height_of(index: usize, id: &str) -> usize {
    36 + index * 3 % LANES * LANE_HEIGHT + id.bytes().map(usize::from).sum::<usize>() % 7
}

#[component]
pub fn Sky() -> impl IntoView {
    let (limit, is_list, open) = (RwSignal::new(PAGE), RwSignal::new(false), RwSignal::new(None::<String>));
    let found = live(&[Memory::NAME], move |database| {
        let limit = limit.get();
        async move { kept_memories(&database, Some(limit)).await }
    });
    let frame = NodeRef::<html::Div>::new();
    Effect::new(move || {
        if let Some(frame) = frame.get() {
            leptos::task::spawn_local(
                async move { (next_frame().await, frame.set_scroll_left(frame.scroll_width())).0 },
            );
        }
    });
    let day = |memory: &Memory| spell_date(LocalZone.local(memory.at).date(), language());
    let sky = move |memories: &Vec<Record<Memory>>| {
        let (count, pole) =
            (memories.len(), memories.iter().rposition(|memory| memory.value.is_pinned).unwrap_or(memories.len() - 1));
        let across = move |index: usize| (2 * index + 1) * 5000 / count;
        let star = |(index, Record { id, value: memory, .. }): (usize, &Record<Memory>)| {
            let (top, id) = (format!("{}px", height_of(index, id)), id.clone());
            view! { class=SKY,
                <button type="button" class="star" class:pole=index == pole data-testid="star" data-mood=memory.mood.map(Mood::name) aria-label=memory.name() title=memory.name()
                    style:left=format!("{}.{:02}%", across(index) / 100, across(index) % 100) style:top=top style=("--size", format!("{}px", 13 + (memory.weight() * 21.0) as u32))
                    on:click=move |_| open.set(Some(id.clone()))></button>
            }
        };
        // Two on is the nearest star in height.
        let joined = (2..count).filter(|index| index % 5 < 3 && (index - 2) * 3 % LANES > 0);
        let point = |index: usize| format!("{} {}", across(index), height_of(index, &memories[index].id));
        let lines: String = joined.map(|index| format!("M{}L{}", point(index - 2), point(index))).collect();
        view! { class=SKY,
            <div class="stars" style:min-width=format!("{}px", count * LEAST_STRIDE)>
                <svg viewBox="0 0 10000 480" preserveAspectRatio="none" aria-hidden="true"><path d=lines /></svg>
                {listed(memories.iter().enumerate().map(star))}
            </div>
        }
        .into_any()
    };
    let line = move |Record { id, value: memory, .. }: Record<Memory>| {
        view! { class=SKY,
            <button type="button" class="line" data-mood=memory.mood.map(Mood::name) on:click=move |_| open.set(Some(id.clone()))>
                <span>{memory.name()}</span><span class="day">{day(&memory)}</span>
            </button>
        }
    };
    let state = Memo::new(move |_| (found.map(Vec::is_empty), is_list.get()));
    let contents = move || {
        match state.get() {
        (None, _) => ().into_any(),
        (Some(true), _) => view! {
            <Empty title=t("No stars yet", "还没有星星") body=t("Each memory that you keep becomes one.", "你留下的每条记忆，都会成为一颗星。")>
                <LinkButton label=t("Write a memory", "写一条记忆") tone=Tone::Primary href="/room/memory-review" />
            </Empty>
        }.into_any(),
        (_, true) => dynamic(move || listed(found.value.get().into_iter().flatten().rev().map(line))),
        _ => view! { class=SKY, <div class="sky"><div class="scroller" node_ref=frame>{maybe(move || found.map(|all| (!all.is_empty()).then(|| sky(all))).flatten())}</div></div> }.into_any(),
    }
    };
    let details = move |id: String| {
        let id = StoredValue::new(id);
        let memory = Memo::new(move |_| {
            found
                .map(|all| all.iter().find(|memory| memory.id == id.get_value()).map(|memory| memory.value.clone()))
                .flatten()
                .unwrap_or_default()
        });
        view! { class=SKY,
            <Dialog title=t("A star", "一颗星") on_close=move || open.set(None)>
                <p class="day">{move || memory.with(|memory| format!("{} {}", day(memory), memory.title))}</p>
                <p>{move || memory.with(|memory| markdown::plain(&memory.text, 400))}</p>
                <MoodChoice chosen=Signal::derive(move || memory.get().mood) on_choose=move |mood: Mood| save(Edit::field::<Memory>(&id.get_value(), "mood", &mood)) />
                <Switch label=t("Pin it", "置顶") is_on=Signal::derive(move || memory.get().is_pinned) on_toggle=move || save(Edit::field::<Memory>(&id.get_value(), "is_pinned", &!memory.get_untracked().is_pinned)) />
                <Row><a href=format!("/room/memory-review?open={}", id.get_value())>{t("Open the memory", "打开这条记忆")}</a></Row>
            </Dialog>
        }
    };
    view! {
        <ReadError of=found.reading />
        <div>{dynamic(contents)}</div>
        <Row>
            {maybe(move || (found.map(Vec::len) >= Some(limit.get() as usize)).then(|| view! { <Button label=t("Earlier stars", "更早的星") on_press=move || limit.update(|limit| *limit *= 2) /> }))}
            <div hidden=move || state.get().0 != Some(false)><Switch label=t("As a list", "列表") is_on=is_list on_toggle=move || is_list.update(|is| *is ^= true) /></div>
        </Row>
        {maybe(move || open.get().map(details))}
    }
}
