use household::disc::{Audio, Embed, Song};
use leptos::prelude::*;
use sync::Error;
use ui::{
    BLOBS, Button, Hint, IconButton, ReadError, Row, Tone,
    browser::{ObjectUrl, describe},
    complain, listed, live, maybe, query, t,
};

use crate::{
    playlist::{all_songs, billing, has_tag, name},
    styles::PLAYING,
};

fn file_player(audio: Audio, plays_at_once: bool, on_end: Callback<()>) -> AnyView {
    let found = live(&[BLOBS], move |database| {
        let Audio { source, media_type, .. } = audio.clone();
        async move {
            let bytes = database.blob(&source).await?.ok_or(Error::Missing(source))?;
            // An address of this origin must never be a page.
            let media_type = Some(&*media_type)
                .filter(|given| given.starts_with("audio/") && !given.contains("xml"))
                .unwrap_or("audio/mpeg");
            ObjectUrl::of_bytes(&bytes, media_type).map_err(|error| Error::Storage(describe(&error)))
        }
    });
    let failed = |_| complain(t("This browser cannot play that file.", "这个浏览器播放不了这个文件。"));
    view! {
        <ReadError of=found.reading />
        {maybe(move || found.map(|url| view! { class=PLAYING, <audio controls autoplay=plays_at_once src=url.0.clone() on:ended=move |_| on_end.run(()) on:error=failed></audio> }))}
    }
    .into_any()
}

/// The service hears nothing until the person asks.
fn embedded(Embed { service, address, height }: Embed) -> AnyView {
    let is_asked = RwSignal::new(false);
    ui::dynamic(move || {
        match is_asked.get() {
        true => view! { class=PLAYING,
            <iframe src=address.clone() title=service style=("--height", format!("{height}px")) allow="autoplay; encrypted-media" referrerpolicy="strict-origin"
                sandbox="allow-scripts allow-same-origin allow-popups"></iframe>
        }.into_any(),
        false => view! {
            <Row><Button label=t("Load the player", "载入播放器") tone=Tone::Primary icon="listen" on_press=move || is_asked.set(true) /></Row>
            <Hint>{t("This contacts {}.", "这会连接 {}。").with(&[&service])}</Hint>
        }.into_any(),
    }
    })
}

pub fn playing() -> AnyView {
    let (all, id, tag) = (all_songs(), RwSignal::new(query("song").get_untracked()), query("tag"));
    let queue = move || {
        all.value
            .get()
            .into_iter()
            .flatten()
            .filter(|song| has_tag(song, &tag.get().unwrap_or_default()))
            .collect::<Vec<_>>()
    };
    let index = move || queue().iter().position(|song| Some(&song.id) == id.get().as_ref()).unwrap_or(0);
    let (song, has_moved) =
        (Memo::new(move |_| queue().into_iter().nth(index()).map(|song| song.value)), StoredValue::new(false));
    let step = move |by: usize, comes_round: bool| {
        untrack(|| {
            let (queue, next) = (queue(), index() + by);
            has_moved.set_value(true);
            queue
                .get(if comes_round { next % queue.len().max(1) } else { next })
                .into_iter()
                .for_each(|song| id.set(Some(song.id.clone())));
        })
    };
    let billing = move |song: Song| {
        let player = match (song.audio.clone(), Embed::of(&song.link)) {
            (Some(audio), _) => file_player(audio, has_moved.get_value(), Callback::new(move |()| step(1, false))),
            (_, Some(embed)) => embedded(embed),
            _ => view! { <Hint>{t("It has no file or link to play. Add one in the playlist.", "它还没有可播放的文件或链接，可以在歌单里添加。")}</Hint> }.into_any(),
        };
        view! { class=PLAYING,
            <h2 class="headline">{name(&song)}</h2>
            <p class="performer">{billing(&song)}</p>
            {listed((!song.note.is_empty()).then(|| view! { class=PLAYING, <p class="inscription">{song.note}</p> }))}
            <div class="player">{player}</div>
        }
    };
    view! { class=PLAYING,
        <ReadError of=all.reading />
        <div class="playing">
            <div class="wreath"></div>
            <div class="billing">
                {maybe(move || song.get().map(billing))}
                {maybe(move || (all.map(Vec::is_empty) == Some(true)).then(|| view! { <Hint>{t("The playlist is empty.", "歌单还是空的。")}</Hint> }))}
                <div hidden=move || { queue().len() < 2 }>
                    <Row>
                        <IconButton icon="back" label=t("The song before", "上一首") on_press=move || step(untrack(queue).len() - 1, true) />
                        <IconButton icon="forward" label=t("The next song", "下一首") on_press=move || step(1, true) />
                    </Row>
                </div>
            </div>
        </div>
    }
    .into_any()
}
