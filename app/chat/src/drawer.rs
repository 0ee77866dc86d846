use leptos::prelude::*;
use model::{
    chat::{OPEN_THREAD, Thread, open_thread},
    picture::{Gallery, Hanging, Picture},
    settings::Settings,
};
use sync::{Batch, Collection, Edit};
use ui::{
    Button, Choice, Confirm, Dialog, LARGE, LinkButton, PicturePicker, PortraitPicker, ReadError, Row, Side, Switch,
    Text, Tone, attempt, browser::now, change_settings, database, delete_with_undo, live, maybe, save, setting, t,
};

use crate::{engine::close_out, prompt_view::prompt_view, session::Session};

const SCENES: [(&str, Text); 8] = [
    ("lake", t("Moonlit lake", "月下湖")),
    ("conservatory", t("Conservatory", "花房")),
    ("rain", t("Rain on the window", "雨窗")),
    ("library", t("Library", "书房")),
    ("shore", t("Lighthouse", "灯塔")),
    ("bamboo", t("Bamboo", "竹林")),
    ("rooftops", t("Rooftops", "屋顶")),
    ("meadow", t("Fireflies", "流萤")),
];

pub fn drawer(open: RwSignal<bool>) -> impl IntoView {
    let session = Session::current();
    let (is_asking, is_looking) = (RwSignal::new(false), RwSignal::new(false));
    let new_window = move || {
        session.open_new_window();
        open.set(false);
    };
    let answered = move |is_agreed: bool| {
        is_asking.set(false);
        if let Some(thread) = session.id.get_untracked().filter(|_| is_agreed) {
            close_out(thread.clone(), move || {
                attempt(async move {
                    // Unless the person has opened another thread meanwhile.
                    let open = match session.id.try_get_untracked() {
                        Some(open) => open,
                        None => Some(open_thread(&database()).await?.id),
                    };
                    if open == Some(thread) {
                        session.open_new_window();
                    }
                    Ok(())
                });
            });
            open.set(false);
        }
    };
    let is_empty = move || session.shown.map(|shown| shown.thread.value.head.is_none()).unwrap_or(true);
    let is_off_record =
        Signal::derive(move || session.shown.map(|shown| shown.thread.value.is_off_record) == Some(true));
    let toggle_record = move || {
        let Some(id) = session.id.get_untracked() else { return };
        // So that a blank window stays the open one, now that it has a record.
        save(
            Edit::field::<Thread>(&id, "is_off_record", &!is_off_record.get_untracked())
                .map(|edit| Batch::from(edit).with_local(OPEN_THREAD, Some(id))),
        );
    };
    let cannot_close_out =
        Signal::derive(move || !session.has_model.get() || session.is_busy.get() || is_empty() || is_off_record.get());
    let sizes = vec![t("Small", "小"), t("Usual", "标准"), t("Large", "大"), t("Largest", "特大")];
    let gauge = setting(|settings| Settings::GAUGES.iter().position(|gauge| *gauge == settings.gauge()).unwrap_or(0));
    view! {
        <Dialog title=t("This window", "这一窗") sheet=true on_close=move || open.set(false)>
            <Row>
                <LinkButton label=t("History", "历史") tone=Tone::Quiet href="/chat/history" />
                <LinkButton label=t("Character", "人设") tone=Tone::Quiet href="/backstage/character" />
                <LinkButton label=t("Settings", "设置") tone=Tone::Quiet href="/backstage/settings" />
            </Row>
            <Row>
                <PortraitPicker side=Side::Companion />
                <PortraitPicker side=Side::Person />
                <Switch label=t("Portraits", "头像") is_on=setting(|settings| settings.shows_avatars)
                    on_toggle=|| change_settings(|settings| settings.shows_avatars ^= true) />
            </Row>
            <Choice label=t("Text size", "字号") options=sizes chosen=setting(|settings| (settings.text_size.clamp(-1, 2) + 1) as usize)
                on_choose=|index: usize| change_settings(|settings| settings.text_size = index as i8 - 1) />
            <Choice label=t("Context gauge", "上下文量表") options=vec![t("128K", "128K"), t("200K", "200K"), t("1M", "1M")] chosen=gauge
                on_choose=|index: usize| change_settings(|settings| settings.gauge_tokens = Some(Settings::GAUGES[index])) />
            <Background />
            <Switch label=t("Off the record: never recalled elsewhere", "不留记录：不会在别处被想起") is_on=is_off_record on_toggle=toggle_record />
            <Row><Button label=t("What the companion sees", "TA 会看到什么") tone=Tone::Quiet disabled=Signal::derive(move || !session.has_model.get()) on_press=move || is_looking.set(true) /></Row>
            <Row>
                <Button label=t("New window", "新窗口") icon="plus" handle="new-window" on_press=new_window />
                <Button label=t("Closeout", "收尾") icon="star" handle="closeout" disabled=cannot_close_out on_press=move || is_asking.set(true) />
            </Row>
        </Dialog>
        {maybe(move || is_looking.get().then(|| prompt_view(is_looking)))}
        {maybe(move || is_asking.get().then(|| view! {
            <Confirm title=t("Close this window?", "为这一窗收尾？") action=t("Close out", "收尾") on_answer=answered
                body=t(
                    "The model gives it a title and proposes a few facts. They wait, with the conversation, for you to review in the Memory room. A new window opens; this one stays in history.",
                    "模型会给它起个标题，并提出几条值得记住的事，和整段对话一起放在“记忆”房间里等你审阅。随后开一个新窗口，这一窗仍留在历史里。",
                ) />
        }))}
    }
}

#[component]
fn Background() -> impl IntoView {
    let (open, background) = (RwSignal::new(false), setting(|settings| settings.background.clone()));
    let own = live(&[Hanging::NAME], async |database| database.list::<Hanging>(&Gallery::Backgrounds.window()).await);
    let offered = Signal::derive(move || {
        let own = own
            .value
            .get()
            .into_iter()
            .flatten()
            .map(|hanging| (hanging.value.picture, t("Your own picture", "你自己的图片")));
        own.chain(SCENES.map(|(file, name)| (Picture::of_site(&format!("/art/scenes/{file}.svg")), name))).collect()
    });
    let id_of = |picture: &Picture| format!("background-{}", picture.source);
    let on_pick = move |picture: Option<Picture>| {
        if let Some(picture) = picture.clone().filter(Picture::is_stored) {
            save(Edit::put(&id_of(&picture), &Gallery::Backgrounds.hang(picture, now())));
        }
        change_settings(|settings| settings.background = picture);
    };
    let remove = move |picture: Picture| {
        let remove = move || {
            delete_with_undo::<Hanging>(&id_of(&picture), t("The picture was removed.", "图片已移除。").into());
            change_settings(|settings| settings.background = None);
        };
        view! { <Button label=t("Remove it", "移除") icon="bin" tone=Tone::Quiet on_press=remove /> }
    };
    let has_background = Memo::new(move |_| background.with(Option::is_some));
    view! {
        <Row>
            <Button label=t("Background", "背景") icon="picture" on_press=move || open.set(true) />
            {maybe(move || background.get().filter(Picture::is_stored).map(remove))}
        </Row>
        {maybe(move || has_background.get().then(|| view! {
            <Choice label=t("The background is", "贴法") options=vec![t("Whole", "整幅"), t("Cropped", "铺满")]
                chosen=setting(|settings| usize::from(settings.crops_background))
                on_choose=|index: usize| change_settings(|settings| settings.crops_background = index == 1) />
        }))}
        <ReadError of=own.reading />
        <PicturePicker title=t("Background", "背景") longest=LARGE open on_pick offered allows_none=true />
    }
}
