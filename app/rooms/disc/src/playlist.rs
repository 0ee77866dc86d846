use household::disc::{Chooser, Song};
use leptos::prelude::*;
use model::words::joined;
use sync::{Collection, Record, Window};
use ui::{
    Button, Hint, IconButton, Open, Portrait, ReadError, Row, Side, Tone, dynamic, encoded, fresh, keyed_list,
    language, listed, live, maybe, part, settings, show_more, t, use_opened,
};

use crate::{
    song_editor::editor,
    styles::{PLAYLIST, TRACK},
};

const PAGE: u32 = 20;

pub fn name(song: &Song) -> String {
    if song.title.trim().is_empty() { t("Untitled", "无题").into() } else { song.title.clone() }
}

pub fn billing(song: &Song) -> String {
    let who = settings(|settings| match song.chosen_by {
        Chooser::Person => settings.user(language()).to_owned(),
        Chooser::Companion => settings.companion().into(),
        Chooser::Both => t("both", "两个人").into(),
    });
    joined(" · ", [&song.artist, &t("chosen by {}", "{}选的").with(&[&who])])
}

fn track(record: Record<Song>, tag: RwSignal<String>, open: Open<Song>) -> impl IntoView {
    let (it, id) = (record.value.clone(), encoded(&record.id));
    view! { class=TRACK,
        <div class="track" data-by=it.chosen_by.name() data-testid="track">
            <a class="song" href=move || format!("/playlist/now-playing?song={id}&tag={}", encoded(&tag.get()))>
                {part(TRACK, "song-title", &name(&it), 100)}{part(TRACK, "artist", &billing(&it), 120)}{part(TRACK, "dedication", &it.note, 160)}
            </a>
            <IconButton icon="edit" label=t("Edit", "编辑") on_press=move || open.set(Some(record.clone())) />
        </div>
    }
}

pub fn has_tag(song: &Record<Song>, tag: &str) -> bool {
    tag.is_empty() || song.value.tags.iter().any(|known| known == tag)
}

pub fn all_songs() -> ui::Live<Vec<Record<Song>>> {
    live(&[Song::NAME], async |database| database.list::<Song>(&Window { descending: true, ..Window::default() }).await)
}

pub fn playlist() -> AnyView {
    let (all, tag, limit, open) =
        (all_songs(), RwSignal::new(String::new()), RwSignal::new(PAGE), use_opened::<Song>());
    let tags = Memo::new(move |_| {
        let mut tags = vec![String::new()];
        all.map(|all| {
            all.iter()
                .flat_map(|song| &song.value.tags)
                .for_each(|tag| tags.extend((!tags.contains(tag)).then(|| tag.clone())))
        });
        tags
    });
    Effect::new(move || tags.with(|tags| tag.maybe_update(|tag| !tags.contains(tag) && (tag.clear(), true).1)));
    let tagged = move || {
        all.map(|all| {
            all.iter()
                .filter(|song| tag.with(|tag| has_tag(song, tag)))
                .take(limit.get() as usize + 1)
                .cloned()
                .collect::<Vec<_>>()
        })
        .unwrap_or_default()
    };
    let tab = move |name: String| {
        let (label, own) = (if name.is_empty() { t("All", "全部").into() } else { name.clone() }, name.clone());
        view! { class=PLAYLIST, <button type="button" class="tag" aria-pressed=move || (tag.get() == own).to_string() on:click=move |_| tag.set(name.clone())>{label}</button> }
    };
    let add =
        move || open.set(Some(fresh(Song { tags: model::words::split_list(&tag.get_untracked()), ..Song::default() })));
    view! { class=PLAYLIST,
        <div class="programme">
            <div class="duet">
                <span class="head" data-by="companion"><Portrait side=Side::Companion /></span>
                <span class="head" data-by="person"><Portrait side=Side::Person /></span>
            </div>
            <div>
                <div class="tags">{dynamic(move || listed(tags.get().into_iter().map(tab)))}</div>
                <ReadError of=all.reading />
                <div>{keyed_list(move || tagged().into_iter().take(limit.get() as usize).collect(), Record::version, move |record| track(record, tag, open))}</div>
                {maybe(move || (all.map(Vec::is_empty) == Some(true)).then(|| view! { <Row><Hint>{t("The songs that belong to the two of you, and why.", "属于你们两个的歌，以及为什么。")}</Hint></Row> }))}
                {show_more(Signal::derive(move || tagged().len() > limit.get() as usize), limit, PAGE)}
                <div class="adding"><Row><Button label=t("Add a song", "加一首歌") tone=Tone::Primary icon="plus" on_press=add /></Row></div>
            </div>
        </div>
        {maybe(move || open.get().map(|record| editor(record, open)))}
    }
    .into_any()
}
