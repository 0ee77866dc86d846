use household::{
    Kept,
    finance::{Direction, Envelope, Transaction, parse_amount, parse_currency, places},
};
use leptos::prelude::*;
use model::numbers::with_places;
use sync::Record;
use ui::{Editing, Field, FieldKind, Hint, Open, Row, Text, t};

type Sum<'a> = (&'a mut i64, &'a mut String);

/// The two are read together, since a currency says how many decimals an amount has.
fn sum_fields<T: Kept>(it: Editing<T>, label: Text, sum: fn(&mut T) -> Sum) -> AnyView {
    let mut opened = it.value();
    let (amount, currency) = sum(&mut opened);
    let shown = if *amount == 0 { String::new() } else { with_places(*amount, places(currency)) };
    let (amount, currency) = (RwSignal::new(shown), RwSignal::new(currency.clone()));
    let read = move |record: &mut T| {
        let code = parse_currency(&currency.get_untracked())
            .ok_or(t("Type the currency’s three letters, such as EUR.", "请输入货币的三个字母，例如 CNY。"))?;
        let typed = amount.get_untracked();
        let (sign, digits) =
            typed.trim().strip_prefix(['-', '−', '－']).map_or((1, typed.trim()), |digits| (-1, digits));
        let (amount, currency) = sum(record);
        (*amount, *currency) = (if digits.is_empty() { 0 } else { sign * parse_amount(digits, &code)? }, code);
        Ok(())
    };
    let restore = move |record: &mut T, opened: &T| {
        let mut opened = opened.clone();
        let (now, then) = (sum(record), sum(&mut opened));
        (*now.0, *now.1) = (*then.0, then.1.clone());
    };
    let on_input = move || it.check(label, &read, &restore);
    view! { <Row><Field label kind=FieldKind::Number value=amount on_input /><Field label=t("Currency", "货币") value=currency on_input /></Row> }.into_any()
}

pub fn transaction_editor(record: Record<Transaction>, open: Open<Transaction>) -> AnyView {
    let (it, directions) =
        (Editing::open(record), vec![t("Spent", "支出"), t("Received", "收入"), t("Transfer", "不计收支")]);
    it.dialog(t("A transaction", "一笔账"), open, move || view! {
        {it.choice(t("Kind", "类型"), directions, |it| it.direction as usize, |it, index| it.direction = Direction::ALL[index])}
        {sum_fields(it, t("Amount", "金额"), |it| (&mut it.amount, &mut it.currency))}
        {ui::maybe(move || it.record.with(|it| it.value.amount < 0).then(|| view! { <Hint>{t("An amount below zero is a refund.", "小于零的金额算作退款。")}</Hint> }))}
        {it.line(t("For", "用途"), "title", |it| &it.title)}
        <Row>{it.line(t("Category", "类别"), "category", |it| &it.category)}{it.line(t("Card", "卡"), "card", |it| &it.card)}</Row>
        {it.day(t("Day", "日期"))}
        {it.line(t("Note", "备注"), "note", |it| &it.note)}
    }.into_any())
}

pub fn envelope_editor(record: Record<Envelope>, open: Open<Envelope>) -> AnyView {
    let it = Editing::open(record);
    it.dialog(t("An envelope", "一个信封"), open, move || {
        view! {
            {it.line(t("Category", "类别"), "title", |it| &it.title)}
            {sum_fields(it, t("Budget for a month", "每月预算"), |it| (&mut it.amount, &mut it.currency))}
        }
        .into_any()
    })
}
