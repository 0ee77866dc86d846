use household::{Kept, keepsakes::Keepsake};
use leptos::prelude::*;
use model::{time::spell_date, words::joined};
use sync::{Record, Window};
use ui::{Button, Hint, Listing, Open, PictureView, Row, Tone, fresh, language, listed, maybe, part, t, use_opened};

use crate::{
    editor::editor,
    styles::{POSTCARD, WALL},
};

const PAGE: u32 = 12;

pub fn tint(id: &str) -> usize {
    id.bytes().map(usize::from).sum::<usize>() % 6
}

fn postcard(record: Record<Keepsake>, open: Open<Keepsake>) -> impl IntoView {
    let (colour, it) = (tint(&record.id), record.value.clone());
    let postmark = joined(" · ", [&it.place, &spell_date(it.day(), language())]);
    view! { class=POSTCARD,
        <button type="button" class="postcard" data-colour=colour data-testid="postcard" on:click=move |_| open.set(Some(record.clone()))>
            <span class="view">{listed(it.photo.map(|photo| view! { <PictureView picture=photo.small() /> }))}</span>
            {part(POSTCARD, "title", &it.title, 80)}
            {part(POSTCARD, "postmark", &postmark, 120)}
            {part(POSTCARD, "line", &it.text, 140)}
            {part(POSTCARD, "note", &it.note, 200)}
        </button>
    }
}

#[component]
pub fn Wall() -> impl IntoView {
    let (all, open) = (Listing::<Keepsake>::new(PAGE, Window::default), use_opened::<Keepsake>());
    let about = t(
        "A photo, a place and a line from you; a note from them on the back. Any message in the chat can be kept here too.",
        "一张照片、一个地方、你的一句话，背面是 TA 写的话。聊天里的任何一条消息也可以留在这里。",
    );
    view! { class=WALL,
        <div class="post"></div>
        {maybe(move || all.is_empty().then(|| view! { <Row><Hint>{about}</Hint></Row> }))}
        <Row><Button label=t("Write a postcard", "写一张明信片") tone=Tone::Primary icon="edit" on_press=move || open.set(Some(fresh(Keepsake::default()))) /></Row>
        <div class="wall">{all.each(move |record| postcard(record, open))}</div>
        {all.foot()}
        {maybe(move || open.get().map(|record| editor(record, open)))}
    }
}
