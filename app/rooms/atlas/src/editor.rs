use household::atlas::{Journey, parse_position, spell_position};
use leptos::prelude::*;
use model::picture::Photo;
use sync::{Edit, Record};
use ui::{
    Dialog, Editing, Field, FieldKind, Open, PhotoButtons, Row, Text, fresh, language,
    models::{Errand, Task},
    save, t,
};

const VESSELS: [(&str, Text); 6] = [
    ("0", t("A flask", "细颈瓶")),
    ("1", t("A bell jar", "玻璃罩")),
    ("2", t("A casket", "匣子")),
    ("3", t("An amphora", "陶罐")),
    ("4", t("A lantern", "灯笼")),
    ("5", t("An hourglass", "沙漏")),
];

fn read_position(journey: &mut Journey, typed: &str) -> Result<(), Text> {
    let advice = t("Type degrees north and east, such as 48.86, 2.35.", "请输入北纬和东经的度数，例如 48.86, 2.35。");
    journey.position = if typed.is_empty() { None } else { Some(parse_position(typed).ok_or(advice)?) };
    Ok(())
}

pub fn editor(record: Record<Journey>, open: Open<Journey>) -> AnyView {
    let it = Editing::open(record);
    it.dialog(t("A journey", "一段旅行"), open, move || view! {
        {it.line(t("Place", "地点"), "title", |it| &it.title)}
        <Row>{it.line(t("Period", "年代"), "period", |it| &it.period)}{it.day(t("Day", "日期"))}</Row>
        {it.line(t("In a line", "一句引子"), "teaser", |it| &it.teaser)}
        {it.lines(t("What happened", "经过"), "text", |it| &it.text)}
        <Row>
            {it.line(t("Brought back", "带回来的东西"), "souvenir", |it| &it.souvenir)}
            {it.select(t("Kept in", "放在"), &VESSELS, str::to_owned, |it| it.vessel.to_string(), |it, value| it.vessel = value.parse().unwrap_or(0))}
        </Row>
        {it.line(t("A smell or a sound", "一种气味或声音"), "sense", |it| &it.sense)}
        {it.typed(FieldKind::Line, t("Latitude, longitude", "纬度, 经度"), |it| it.position.map(spell_position).unwrap_or_default(), read_position)}
        <PhotoButtons has_one=it.get(|it| it.photo.is_some()) on_pick={it.setter(|it, photo: Option<Photo>| it.photo = photo)} />
        {it.line(t("Picture credit", "图片来源"), "credit", |it| &it.credit)}
        {it.switch(t("We imagined it", "这是想象的"), |it| it.is_imagined, |it| it.is_imagined ^= true)}
    }.into_any())
}

pub fn imagining(is_open: RwSignal<bool>, choose: Callback<String>) -> AnyView {
    let (wish, task) = (RwSignal::new(String::new()), Task::default());
    let ask = move || {
        let errand = Errand::new(&wish.get_untracked(), Journey::asking(language()));
        task.run(async { Ok(errand) }, move |answer| {
            let Record { id, value, .. } = fresh(Journey::from_answer(answer)?);
            save(Edit::put(&id, &value));
            is_open.try_set(false);
            choose.try_run(id);
            Some(())
        });
    };
    view! {
        <Dialog title=t("Imagine a journey", "想象一段旅行") on_close=move || is_open.set(false)>
            <Field label=t("Where, and when?", "去哪里，什么年代？") hint=t("Leave it blank, and they will choose.", "留空就由 TA 来选。") value=wish on_enter=ask />
            {task.arriving()}
            <Row>{task.button(t("Set out", "出发"), ask)}</Row>
        </Dialog>
    }
    .into_any()
}
