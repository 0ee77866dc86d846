use household::disc::{Disc, transcribing};
use leptos::prelude::*;
use model::picture::Photo;
use sync::Record;
use ui::{
    Editing, Hint, Open, PhotoButtons, PictureView, Row, bytes_for_model, language, maybe,
    models::{Errand, Task},
    t,
};

pub fn editor(record: Record<Disc>, open: Open<Disc>) -> AnyView {
    let (it, task) = (Editing::open(record), Task::default());
    let screenshot = Memo::new(move |_| it.record.with(|record| record.value.screenshot.clone()));
    let transcribe = move || {
        let (errand, picture) = (Errand::new("", transcribing(language())), screenshot.get_untracked());
        task.write::<Disc>(it.id(), "text", async move { Ok(errand.showing(bytes_for_model(picture).await?)) });
    };
    it.dialog(t("A conversation", "一段对话"), open, move || view! {
        {it.line(t("Title", "标题"), "title", |it| &it.title)}
        {it.lines(t("What was said", "对话内容"), "text", |it| &it.text)}
        <Hint>{t("Begin each message with “me:” or “them:”, or with your names.", "每条消息以“我：”或“TA：”开头，用你们的名字也可以。")}</Hint>
        <PhotoButtons has_one=it.get(|it| it.screenshot.is_some()) on_pick={it.setter(|it, photo: Option<Photo>| it.screenshot = photo.map(|photo| photo.picture))} />
        {maybe(move || screenshot.get().map(|picture| view! {
            <Row>{task.button(t("Transcribe the screenshot", "转写截图"), transcribe)}</Row>
            {task.arriving()}
            <PictureView picture alt=t("The screenshot", "截图") />
        }))}
        <Row>{it.line(t("Where it was said", "来源"), "origin", |it| &it.origin)}{it.day(t("Day", "日期"))}</Row>
        {it.line(t("Note", "备注"), "note", |it| &it.note)}
    }.into_any())
}
