//! A month's transactions as a garden, envelopes and cards, over the ledger that they are drawn from.

use chrono::Datelike;
use household::{
    Kept, days,
    finance::{Direction, Envelope, Transaction, is_same_name, spell, sums},
    unmixed,
};
use leptos::prelude::*;
use model::{time::spell_month, words::joined};
use sync::{Collection, Record, Window};
use ui::{
    Button, Choice, DropZone, Hint, MoonDisc, Open, ReadError, Row, Tone, attempt, database, dynamic, fresh,
    keyed_list, language, listed, live, maybe, moment, part, save_file, show_more, t, use_opened,
};

use crate::{
    leaf::on_day,
    money_editors::{envelope_editor, transaction_editor},
    pager::{MONTHS, month_beside, month_of, pager, share},
    styles::{CARDS, ENVELOPES, GARDEN, LEDGER},
};

const PAGE: u32 = 12;
const MOST_ROSES: usize = 12;

type Transactions = [Record<Transaction>];
/// What the ledger is narrowed to: a field, its value and a currency.
type Only = RwSignal<Option<(usize, String, String)>>;
const FIELDS: [fn(&Transaction) -> &str; 2] = [|it| &it.category, |it| &it.card];

fn named(name: &str) -> &str {
    if name.is_empty() { t("Other", "其他").get() } else { name }
}

/// Whether the ledger is narrowed to this, and the press that narrows it or widens it again.
fn narrowing(
    only: Only,
    field: usize,
    name: &str,
    currency: &str,
) -> (impl Fn() -> String + Send + use<>, impl Fn(web_sys::MouseEvent) + use<>) {
    let own = StoredValue::new(Some((field, name.to_owned(), currency.to_owned())));
    (
        move || (only.get() == own.get_value()).to_string(),
        move |_| only.update(|only| *only = own.get_value().filter(|own| only.as_ref() != Some(own))),
    )
}

/// One bed for each currency, as stems can be compared only within one.
fn garden(all: &Transactions, only: Only) -> AnyView {
    let (spent, now) = (sums(all, Direction::Out, FIELDS[0]), ui::use_now());
    let bed = |(index, currency): (usize, &str)| {
        let roses: Vec<_> = spent.iter().filter(|(_, own, _)| *own == currency).take(MOST_ROSES).collect();
        let (tallest, columns) = (
            roses.first().map_or(0, |(.., sum)| *sum),
            if roses.len() > 6 { roses.len().div_ceil(2) } else { roses.len().max(1) },
        );
        let rose = |(colour, (name, _, sum)): (usize, &&(&str, &str, i64))| {
            let (is_pressed, press) = narrowing(only, 0, name, currency);
            view! { class=GARDEN,
                <button type="button" class="rose" data-testid="rose" data-colour=colour % 6 data-bud={*sum <= 0} style=("--height", share(*sum, tallest)) aria-pressed=is_pressed on:click=press>
                    {part(GARDEN, "category", named(name), 40)}{part(GARDEN, "spent", &spell(*sum, currency), 40)}
                </button>
            }
        };
        view! { class=GARDEN,
            <div class="garden" style=("--columns", columns.to_string())>
                {listed((index == 0).then(|| view! { class=GARDEN, <span class="moonrise" aria-hidden="true"><MoonDisc at=now /></span> }))}
                {listed(roses.iter().enumerate().map(rose))}
                {listed(roses.is_empty().then(|| view! { class=GARDEN, <span class="rose" data-colour="0" data-bud style=("--height", "0")>{part(GARDEN, "category", t("Nothing spent", "没有支出").get(), 40)}</span> }))}
            </div>
        }
    };
    let mut currencies: Vec<_> =
        sums(all, Direction::Out, |_| "").into_iter().map(|(_, currency, _)| currency).collect();
    currencies
        .sort_by_key(|currency| std::cmp::Reverse(all.iter().filter(|it| it.value.currency == *currency).count()));
    currencies.extend(currencies.is_empty().then_some(""));
    listed(currencies.into_iter().enumerate().map(bed))
}

fn envelopes(all: &Transactions, budgets: Vec<Record<Envelope>>, open: Open<Envelope>) -> AnyView {
    let by_category = sums(all, Direction::Out, FIELDS[0]);
    let envelope = |record: Record<Envelope>| {
        let Envelope { title, amount, currency, .. } = record.value.clone();
        let spent = by_category
            .iter()
            .find(|(name, own, _)| *own == currency && is_same_name(name, &title))
            .map_or(0, |(.., sum)| *sum);
        let line = if spent > amount {
            t("{} of {}: over", "已用 {}，预算 {}：超支")
        } else {
            t("{} of {}", "已用 {}，预算 {}")
        };
        view! { class=ENVELOPES,
            <button type="button" class="envelope" data-testid="envelope" data-over={spent > amount} style=("--share", share(spent, amount)) on:click=move |_| open.set(Some(record.clone()))>
                {part(ENVELOPES, "addressee", named(&title), 40)}{part(ENVELOPES, "budget", &line.with(&[&spell(spent, &currency).trim_end_matches(|c: char| !c.is_ascii_digit()), &spell(amount, &currency)]), 80)}
            </button>
        }
    };
    view! { class=ENVELOPES, <div class="envelopes">{listed(budgets.into_iter().map(envelope))}</div> }.into_any()
}

fn cards(all: &Transactions, only: Only) -> AnyView {
    let card = |(name, currency, sum): (&str, &str, i64)| {
        let (is_pressed, press) = narrowing(only, 1, name, currency);
        view! { class=CARDS,
            <button type="button" class="payment" data-testid="card" aria-pressed=is_pressed on:click=press>{part(CARDS, "holder", named(name), 40)}{part(CARDS, "charged", &spell(sum, currency), 40)}</button>
        }
    };
    view! { class=CARDS, <div class="wallet">{listed(sums(all, Direction::Out, FIELDS[1]).into_iter().map(card))}</div> }.into_any()
}

fn line(record: Record<Transaction>, open: Open<Transaction>) -> impl IntoView {
    let it = record.value.clone();
    let (sign, aside) = [("", ""), ("+", ""), ("", t("transfer", "不计收支").get())][it.direction as usize];
    view! { class=LEDGER,
        <button type="button" class="line" data-testid="transaction" data-income=it.direction == Direction::In on:click=move |_| open.set(Some(record.clone()))>
            <span class="dated">{it.day().day()}</span>
            <span class="item">{markdown::plain(&it.title, 80)}</span>
            <span class="filed">{joined(" · ", [aside, &it.category, &it.card])}</span>
            <span class="amount">{format!("{sign}{}", spell(it.amount, &it.currency))}</span>
        </button>
    }
}

fn export() {
    attempt(async {
        let all = database().slices(Transaction::NAME).all::<Transaction>().await?;
        save_file("kimi-room-transactions.csv", "text/csv", &import::statement::write(all)?);
        Ok(())
    });
}

pub fn finance() -> AnyView {
    let (day, way, only, limit) =
        (RwSignal::new(moment().today()), RwSignal::new(0), Only::default(), RwSignal::new(PAGE));
    let (open, budgeting) = (use_opened::<Transaction>(), use_opened::<Envelope>());
    let found = live(&[Transaction::NAME], move |database| {
        let (first, last) = month_of(day.get());
        async move { database.list::<Transaction>(&Window { descending: true, ..days(first, last) }).await.map(unmixed) }
    });
    let budgets = live(&[Envelope::NAME, Transaction::NAME], async |database| {
        let latest = database.list::<Transaction>(&Window::last(1)).await?.pop().filter(|it| !it.value.is_sample);
        Ok((database.list::<Envelope>(&Window::default()).await?, latest.map(|it| it.value.currency)))
    });
    let currency = move || {
        budgets.peek(|(_, latest)| latest.clone()).flatten().unwrap_or_else(|| language().pick("USD", "CNY").into())
    };
    let totals = Signal::derive(move || {
        let total = |all: &Transactions, direction, words: ui::Text| {
            sums(all, direction, |_| "")
                .into_iter()
                .map(|(_, currency, sum)| words.with(&[&spell(sum, currency)]))
                .collect::<Vec<_>>()
        };
        found
            .map(|all| {
                [total(all, Direction::Out, t("Out {}", "支出 {}")), total(all, Direction::In, t("In {}", "收入 {}"))]
                    .concat()
            })
            .unwrap_or_default()
    });
    let step = Callback::new(move |is_onward| {
        only.set(None);
        day.update(|day| *day = month_beside(*day, is_onward));
    });
    let picture = move || {
        listed(found.map(|all| match way.get() {
            0 => garden(all, only),
            1 => envelopes(all, budgets.map(|(budgets, _)| budgets.clone()).unwrap_or_default(), budgeting),
            _ => cards(all, only),
        }))
    };
    let lines = move |more: usize| {
        let (only, all) = (only.get(), found.value.read());
        let is_shown = |it: &&Record<Transaction>| {
            only.as_ref().is_none_or(|(field, name, currency)| {
                is_same_name(FIELDS[*field](&it.value), name) && it.value.currency == *currency
            })
        };
        all.iter().flatten().filter(is_shown).take(limit.get() as usize + more).cloned().collect::<Vec<_>>()
    };
    let add = move || {
        open.set(Some(on_day(Transaction { currency: currency(), ..Transaction::default() }, day.get_untracked())))
    };
    let choose = move |index: usize| {
        only.set(None);
        way.set(index);
    };
    view! { class=LEDGER,
        {pager(MONTHS, Signal::derive(move || spell_month(day.get(), language())), step, totals)}
        <Choice label=t("Show", "显示") options=vec![t("Garden", "玫瑰园"), t("Envelopes", "信封"), t("Cards", "卡片")] chosen=way on_choose=choose />
        <ReadError of=found.reading />
        <ReadError of=budgets.reading />
        {dynamic(picture)}
        <Row>
            <Button label=t("Add a transaction", "记一笔") tone=Tone::Primary icon="plus" on_press=add />
            {maybe(move || (way.get() == 1).then(|| view! {
                <Button label=t("Add an envelope", "添加信封") on_press=move || budgeting.set(Some(fresh(Envelope { currency: currency(), ..Envelope::default() }))) />
            }))}
        </Row>
        <section class="ledger">
            <h2 class="folio">{move || only.get().map_or_else(|| t("Ledger", "账本").into(), |(_, name, _)| named(&name).to_owned())}</h2>
            {keyed_list(move || lines(0), Record::version, move |record| line(record, open))}
            {maybe(move || (found.map(Vec::is_empty) == Some(true)).then(|| view! { <Row><Hint>{t("Nothing this month. Each category that you spend on grows a rose.", "这个月还没有记录。每个有支出的类别会长出一朵玫瑰。")}</Hint></Row> }))}
        </section>
        {show_more(Signal::derive(move || lines(1).len() > limit.get() as usize), limit, 2 * PAGE)}
        <Row><Button label=t("Export as CSV", "导出为 CSV") tone=Tone::Quiet icon="download" on_press=export /></Row>
        <DropZone label=t("Import a statement", "导入账单") />
        {maybe(move || open.get().map(|record| transaction_editor(record, open)))}
        {maybe(move || budgeting.get().map(|record| envelope_editor(record, budgeting)))}
    }
    .into_any()
}
