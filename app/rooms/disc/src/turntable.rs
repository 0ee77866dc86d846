use household::disc::Disc;
use leptos::prelude::*;
use model::{
    chat::Thread,
    time::{Zone, spell_date},
    words::joined,
};
use sync::{Collection, Window, order_at};
use ui::{
    Button, Hint, IconButton, LinkButton, LocalZone, Open, ReadError, Row, Switch, Tone, attempt, database, dynamic,
    fresh, language, listed, live, maybe, part, query, show_more, t,
};

use crate::{
    editor::editor,
    records::{Sleeve, beside, shuffled, sleeves},
    styles::{SLEEVE, TURNTABLE},
    transcript::transcript,
};

const TOPICS: &[&str] = &[Thread::NAME, Disc::NAME];
const PAGE: u32 = 24;

fn day(sleeve: &Sleeve) -> String {
    spell_date(LocalZone.local(sleeve.at).date(), language())
}

fn name(sleeve: &Sleeve) -> &str {
    if sleeve.title.is_empty() { t("Untitled", "无题").get() } else { &sleeve.title }
}

fn the_crate(playing: Signal<Option<Sleeve>>, choose: Callback<Sleeve>) -> AnyView {
    let limit = RwSignal::new(PAGE);
    let all = live(TOPICS, move |database| {
        let window = Window::last(limit.get() + 1);
        async move { sleeves(&database, &window).await }
    });
    let cover = move |sleeve: Sleeve| {
        let (id, chosen) = (sleeve.id.clone(), sleeve.clone());
        view! { class=SLEEVE,
            <button type="button" class="cover" data-colour=sleeve.colour() aria-current=move || playing.get().is_some_and(|playing| playing.id == id).to_string() on:click=move |_| choose.run(chosen.clone())>
                {part(SLEEVE, "legend", name(&sleeve), 40)}{part(SLEEVE, "dated", &day(&sleeve), 40)}
            </button>
        }
    };
    view! { class=SLEEVE,
        <ReadError of=all.reading />
        <div class="crate">{dynamic(move || listed(all.value.get().into_iter().flatten().take(limit.get() as usize).map(cover)))}</div>
        {show_more(Signal::derive(move || all.map(Vec::len) > Some(limit.get() as usize)), limit, PAGE)}
    }
    .into_any()
}

pub fn turntable() -> AnyView {
    // The id that is wanted, and its time if that is known.
    let wanted = RwSignal::new(query("open").get_untracked().map(|id| (id, None)));
    let (is_reading, shows_crate, open) =
        (RwSignal::new(wanted.with_untracked(Option::is_some)), RwSignal::new(false), Open::<Disc>::default());
    let chance = js_sys::Math::random();
    let found = live(TOPICS, move |database| {
        let wanted = wanted.get();
        async move {
            if let Some((id, known)) = wanted
                && let Some(at) = database.get::<Disc>(&id).await?.map(|disc| disc.value.at).or(known)
            {
                let then = Window { from: Some(order_at(at)), to: Some(order_at(at + 1)), ..Window::default() };
                if let Some(sleeve) = sleeves(&database, &then).await?.into_iter().find(|sleeve| sleeve.id == id) {
                    return Ok(Some(sleeve));
                }
            }
            shuffled(&database, chance, None).await
        }
    });
    let (playing, choose) = (
        Signal::derive(move || found.value.get().flatten()),
        Callback::new(move |sleeve: Sleeve| wanted.set(Some((sleeve.id, Some(sleeve.at))))),
    );
    let change = move |is_earlier: Option<bool>| {
        let Some(sleeve) = playing.get_untracked() else { return };
        attempt(async move {
            let next = match is_earlier {
                Some(is_earlier) => beside(&database(), &sleeve, is_earlier).await?,
                None => shuffled(&database(), js_sys::Math::random(), Some(&sleeve.id)).await?,
            };
            next.and_then(|next| choose.try_run(next));
            Ok(())
        });
    };
    let paste = move || {
        let disc = fresh(Disc::default());
        wanted.set(Some((disc.id.clone(), None)));
        open.set(Some(disc));
    };
    let card = move |sleeve: Sleeve| {
        view! { class=SLEEVE,
            <button type="button" class="sleeve" data-testid="sleeve" on:click=move |_| is_reading.set(true)>
                <span class="cover" data-colour=sleeve.colour()></span>
                {part(SLEEVE, "name", name(&sleeve), 80)}
                {part(SLEEVE, "facts", &joined(" · ", [if sleeve.is_thread { t("Said here", "在这里说的").get() } else { &sleeve.origin }, &day(&sleeve)]), 80)}
                {part(SLEEVE, "remark", &sleeve.remark, 120)}
            </button>
        }
    };
    let about = t(
        "The turntable plays your past conversations at random. Talk a while, or paste one from elsewhere.",
        "唱机会随机放一段你们过去的对话。先去聊一会儿，或者从别处贴一段进来。",
    );
    let is_bare = Memo::new(move |_| playing.with(Option::is_none));
    view! { class=TURNTABLE,
        <ReadError of=found.reading />
        <div class="listening">
            <div class="deck" data-playing=move || !is_bare.get() aria-hidden="true">
                <div class="record"><span class="label" data-colour=move || playing.get().map_or(0, |sleeve| sleeve.colour())>{move || playing.get().map(|sleeve| markdown::plain(name(&sleeve), 24)).unwrap_or_default()}</span></div>
                <span class="arm"></span>
            </div>
            <div class="beside">
                {maybe(move || found.value.get().map(|sleeve| sleeve.map_or_else(|| view! { <Hint>{about}</Hint> }.into_any(), |sleeve| card(sleeve).into_any())))}
                {maybe(move || (!is_bare.get()).then(|| view! {
                    <Row>
                        <IconButton icon="back" label=t("Earlier", "上一张") on_press=move || change(Some(true)) />
                        <Button label=t("Shuffle", "随机") icon="again" on_press=move || change(None) />
                        <IconButton icon="forward" label=t("Later", "下一张") on_press=move || change(Some(false)) />
                    </Row>
                    <Row><Switch label=t("Show them all", "显示全部") is_on=shows_crate on_toggle=move || shows_crate.update(|shows| *shows ^= true) /></Row>
                }))}
                <Row>
                    <Button label=t("Paste a conversation", "贴一段对话") tone=Tone::Primary icon="edit" on_press=paste />
                    <LinkButton label=t("Playlist", "歌单") icon="listen" href="/playlist" />
                </Row>
            </div>
        </div>
        {maybe(move || shows_crate.get().then(|| the_crate(playing, choose)))}
        {maybe(move || is_reading.get().then(|| playing.get()).flatten().map(|sleeve| transcript(sleeve, is_reading, open)))}
        {maybe(move || open.get().map(|record| editor(record, open)))}
    }
    .into_any()
}
