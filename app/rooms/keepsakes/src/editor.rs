use household::keepsakes::Keepsake;
use leptos::prelude::*;
use model::picture::Photo;
use sync::Record;
use ui::{
    Editing, Open, PhotoButtons, PictureView, Row, bytes_for_model, language, listed, maybe,
    models::{Errand, Task},
    source_link, t,
};

use crate::{styles::PHOTO, wall::tint};

pub fn editor(record: Record<Keepsake>, open: Open<Keepsake>) -> AnyView {
    let (colour, source) = (tint(&record.id), source_link(&record.value.thread, &record.value.message));
    let (it, task) = (Editing::open(record), Task::default());
    let photo = Memo::new(move |_| it.record.with(|record| record.value.photo.clone()));
    let ask = move || {
        it.change(|_| {});
        let (keepsake, id) = (it.value(), it.id());
        let errand = Errand::new(&keepsake.described(), Keepsake::asking(language())).of(id.clone());
        task.write::<Keepsake>(id, "note", async move {
            Ok(errand.showing(bytes_for_model(keepsake.photo.map(|photo| photo.picture)).await?))
        });
    };
    let on_pick = it.setter(|keepsake, photo: Option<Photo>| keepsake.photo = photo);
    it.dialog(t("A postcard", "一张明信片"), open, move || view! { class=PHOTO,
        <div class="photo" data-colour=colour data-blank=move || photo.with(Option::is_none)>
            {maybe(move || photo.get().map(|photo| view! { <PictureView picture=photo.picture alt=t("The photo", "照片") /> }))}
            <span class="cancellation"></span>
        </div>
        <PhotoButtons has_one=Signal::derive(move || photo.with(Option::is_some)) on_pick />
        {it.line(t("Title", "标题"), "title", |it| &it.title)}
        <Row>{it.line(t("Place", "地点"), "place", |it| &it.place)}{it.day(t("Day", "日期"))}</Row>
        {it.lines(t("Your line", "你的一句话"), "text", |it| &it.text)}
        {it.lines(t("Their note", "TA 的话"), "note", |it| &it.note)}
        {task.arriving()}
        <Row>{task.button(t("Ask for their note", "请 TA 写"), ask)}{listed(source)}</Row>
    }.into_any())
}
