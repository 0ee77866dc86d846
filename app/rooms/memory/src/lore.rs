//! Lorebook entries: imported, or written here.

use leptos::prelude::*;
use model::{
    lore::{Logic, Lore},
    numbers::parse_fixed,
    words::joined,
};
use sync::{Record, Window, order_at};
use ui::{
    Button, Card, DropZone, Editing, Field, FieldKind, Hint, IconButton, Listing, Open, Row, Switch, Text,
    browser::now, database, listed, maybe, t, use_opened,
};

use crate::styles::STATES;

type Flag = (Text, fn(&mut Lore) -> &mut bool);
type Count = (Text, fn(&Lore) -> String, fn(&mut Lore, Option<u32>));

const FLAGS: [Flag; 8] = [
    (t("Off", "停用"), |it| &mut it.is_off),
    (t("Always sent", "常驻"), |it| &mut it.is_constant),
    (t("Keys mind their case", "区分大小写"), |it| &mut it.minds_case),
    (t("Keys may be inside words", "触发词可以是单词的一部分"), |it| &mut it.matches_inside_words),
    (t("Other entries never wake it", "不被其他条目唤起"), |it| &mut it.ignores_lore),
    (t("It wakes no other entry", "不唤起其他条目"), |it| &mut it.wakes_nothing),
    (t("Only other entries wake it", "只被其他条目唤起"), |it| &mut it.waits_for_lore),
    (t("It wins in its group", "在分组里优先"), |it| &mut it.overrides_group),
];
const COUNTS: [Count; 7] = [
    (t("Order", "顺序"), |it| it.rank.max(0).to_string(), |it, count| it.rank = count.map_or(0, |rank| rank as i32)),
    (
        t("Chance in 100", "概率（%）"),
        |it| it.chance.unwrap_or(100).to_string(),
        |it, count| it.chance = count.filter(|chance| *chance < 100),
    ),
    (
        t("Messages searched", "扫描的消息数"),
        |it| it.scan_depth.unwrap_or(2).to_string(),
        |it, count| it.scan_depth = count,
    ),
    (t("Stays for messages", "持续的消息数"), |it| it.sticky.to_string(), |it, count| it.sticky = count.unwrap_or(0)),
    (
        t("Then rests for", "之后冷却的消息数"),
        |it| it.cooldown.to_string(),
        |it, count| it.cooldown = count.unwrap_or(0),
    ),
    (t("Not before message", "最早从第几条起"), |it| it.delay.to_string(), |it, count| it.delay = count.unwrap_or(0)),
    (
        t("Weight in its group", "分组权重"),
        |it| it.group_weight.unwrap_or(100).to_string(),
        |it, count| it.group_weight = count,
    ),
];

fn editor(record: Record<Lore>, open: Open<Lore>) -> AnyView {
    let it = Editing::open(record);
    let keys = move |label: Text, field: fn(&mut Lore) -> &mut Vec<String>| {
        let value = RwSignal::new(field(&mut it.value()).join("\n"));
        let on_input = move || {
            it.change(|lore| {
                *field(lore) =
                    value.get_untracked().lines().map(str::trim).filter(|key| !key.is_empty()).map(Into::into).collect()
            })
        };
        view! { <Field label kind=FieldKind::Lines value on_input /> }
    };
    let flag = move |(label, field): Flag| view! { <Switch label is_on=it.get(move |lore| *field(&mut lore.clone())) on_toggle=move || it.change(|lore| *field(lore) ^= true) /> };
    let count = move |(label, show, set): Count| {
        let value = RwSignal::new(show(&it.value()));
        let read = move |lore: &mut Lore, typed: &str| {
            set(lore, if typed.trim().is_empty() { None } else { Some(parse_fixed(typed, 0)?.min(1_000_000) as u32) });
            Ok(())
        };
        let on_input = move || {
            it.check(label, &|lore| read(lore, &value.get_untracked()), &|lore, opened| {
                read(lore, &show(opened)).unwrap_or_default()
            })
        };
        view! { <Field label kind=FieldKind::Number value on_input /> }
    };
    let unreadable = it.get(|lore| lore.unreadable_keys().next().cloned());
    let logics = vec![t("Any", "任一"), t("Not all", "不全有"), t("None", "全无"), t("All", "全有")];
    it.dialog(t("A lore entry", "一条世界书条目"), open, move || view! {
        {it.line(t("Title", "标题"), "title", |it| &it.title)}
        {it.lines(t("What is sent", "发送的内容"), "text", |it| &it.text)}
        {keys(t("Keys, one to a line", "触发词，每行一个"), |it| &mut it.keys)}
        {maybe(move || unreadable.get().map(|key| view! { <Hint>{t("The pattern {} cannot be used.", "无法使用正则 {}。").with(&[&key])}</Hint> }))}
        {listed(FLAGS[..2].iter().copied().map(flag))}
        {keys(t("Second keys, one to a line", "次级触发词，每行一个"), |it| &mut it.secondary)}
        <ui::Choice label=t("Second keys that must be there", "次级触发词的条件") options=logics chosen=it.get(|it| it.logic as usize) on_choose=move |index: usize| it.change(|it| it.logic = Logic::ALL[index]) />
        <Row>{listed(COUNTS.map(count))}{it.line(t("Group", "分组"), "group", |it| &it.group)}</Row>
        {listed(FLAGS[2..].iter().copied().map(flag))}
    }.into_any())
}

#[component]
pub fn Lorebook() -> impl IntoView {
    let (all, open) = (Listing::<Lore>::new(6, Window::default), use_opened::<Lore>());
    let row = move |record: Record<Lore>| {
        let it = record.value.clone();
        view! { class=STATES,
            <div class="state" class:ended=it.is_off data-testid="lore">
                <div><p>{markdown::plain(if it.title.is_empty() { &it.text } else { &it.title }, 60)}</p><Hint>{markdown::plain(&joined(" · ", [&it.book, &it.keys.join(", ")]), 80)}</Hint></div>
                <IconButton icon="edit" label=t("Edit", "编辑") on_press=move || open.set(Some(record.clone())) />
            </div>
        }
    };
    let add = move || {
        open.set(Some(Record::new(
            database().new_id(),
            Lore { rank: 100, at: now(), order: order_at(now()), ..Lore::default() },
        )))
    };
    view! {
        <Card title=t("Lore", "世界书")>
            {all.each(row)}
            {all.foot()}
            <Hint>{t("An entry is sent when one of its keys is said.", "聊天里出现触发词时，对应的条目就会发给模型。")}</Hint>
            <Row><Button label=t("Add an entry", "添加条目") icon="plus" on_press=add /></Row>
            <DropZone label=t("Import a lorebook", "导入世界书") />
        </Card>
        {maybe(move || open.get().map(|record| editor(record, open)))}
    }
}
