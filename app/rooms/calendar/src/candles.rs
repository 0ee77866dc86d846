//! Sleep: a week of candles, and the twelve weeks that end with it.

use chrono::{Datelike, Days, NaiveDate};
use household::{
    Kept, days, unmixed,
    wellbeing::{Night, Summary, spell_minutes},
};
use leptos::prelude::*;
use model::time::{short_date, short_weekday, spell_day};
use sync::{Collection, Record};
use ui::{Button, Hint, Open, ReadError, Row, Tone, dynamic, language, listed, live, maybe, moment, t, use_opened};

use crate::{
    day_editors::{hours, night_editor},
    leaf::on_day,
    pager::{pager, share},
    styles::{CANDLES, REPORT},
};

const WEEKS: u64 = 12;
/// In minutes: a whole candle.
const TALLEST: i64 = 600;

fn candle(day: NaiveDate, nights: &[Record<Night>], open: Open<Night>) -> AnyView {
    let (night, slept) = (
        nights.iter().find(|night| night.value.day() == day && !night.value.is_sample).cloned(),
        Summary::of(nights, day, day).sleep,
    );
    let said =
        slept.map_or_else(|| t("no night written", "没有记录").into(), |minutes| spell_minutes(minutes, language()));
    view! { class=CANDLES,
        <button type="button" class="candle" data-testid="candle" aria-label=format!("{}, {said}", spell_day(day, language())) data-missing=slept.is_none()
            style=("--height", share(slept.unwrap_or(0).into(), TALLEST)) on:click=move |_| open.set(Some(night.clone().unwrap_or_else(|| on_day(Night::default(), day))))>
            <span class="wax"></span>
            <span class="night">{short_weekday(day.weekday(), language())}</span>
            <span class="hours">{slept.map_or("–".into(), hours)}</span>
        </button>
    }
    .into_any()
}

/// A candle opens the first sleep of its day, and these open the others.
fn naps(last: NaiveDate, nights: &[Record<Night>], open: Open<Night>) -> AnyView {
    let later = nights.windows(2).filter(|pair| pair[0].value.day == pair[1].value.day).map(|pair| pair[1].clone());
    listed(later.filter(|nap| nap.value.day() > last - Days::new(7)).map(|nap| {
        let words = format!("{} · {}", short_date(nap.value.day(), language()), nap.value.described(language()));
        view! { class=CANDLES, <button type="button" class="nap" data-testid="nap" on:click=move |_| open.set(Some(nap.clone()))>{markdown::plain(&words, 60)}</button> }
    }))
}

fn report(last: NaiveDate, nights: &[Record<Night>]) -> AnyView {
    let back = |weeks: u64, length: u64| {
        Summary::of(nights, last - Days::new(7 * (weeks + length) - 1), last - Days::new(7 * weeks))
    };
    let (lately, before) = (back(0, 4), back(4, 4));
    let change = lately
        .sleep
        .zip(before.sleep)
        .map(|(now, then)| t("{}{} min", "{}{} 分").with(&[&if now < then { "−" } else { "+" }, &now.abs_diff(then)]));
    let figures = [
        (t("Average sleep", "平均睡眠"), lately.sleep.map(|minutes| spell_minutes(minutes, language()))),
        (
            t("Usual bedtime", "通常入睡"),
            lately.bedtime.map(|minutes| format!("{:02}:{:02}", minutes / 60, minutes % 60)),
        ),
        (t("Bedtime varies by", "入睡时间浮动"), lately.drift.map(|minutes| t("{} min", "{} 分").with(&[&minutes]))),
        (t("Change from the four weeks before", "比之前四周"), change),
    ];
    let medallion = |(name, figure): (ui::Text, Option<String>)| view! { class=REPORT, <div class="medallion"><dt>{name}</dt><dd class="figure">{figure.unwrap_or("–".into())}</dd></div> };
    let taper = |weeks: u64| {
        let (slept, since) = (back(weeks, 1).sleep, short_date(last - Days::new(7 * weeks + 6), language()));
        view! { class=REPORT,
            <li class="taper" data-missing=slept.is_none() style=("--height", share(slept.unwrap_or(0).into(), TALLEST))>
                <span class="mean">{slept.map_or("–".into(), hours)}</span>
                <span class="since">{since.replace(' ', "\n").replace('月', "月\n").replace('日', "")}</span>
            </li>
        }
    };
    view! { class=REPORT,
        <section class="report" data-testid="report">
            <h2 class="caption">{t("The last four weeks: {} of 28 nights", "最近四周，记了 {} 夜").with(&[&lately.nights])}</h2>
            <dl class="medallions">{listed(figures.map(medallion))}</dl>
            <ol class="trend" aria-label=t("Average hours, week by week", "每周的平均小时数")>{listed((0..WEEKS).rev().map(taper))}</ol>
        </section>
    }
    .into_any()
}

pub fn candles() -> AnyView {
    let (last, open) = (RwSignal::new(moment().today()), use_opened::<Night>());
    let found = live(&[Night::NAME], move |database| {
        let last = last.get();
        async move { Ok((last, unmixed(database.list::<Night>(&days(last - Days::new(7 * WEEKS), last)).await?))) }
    });
    let period = Signal::derive(move || {
        format!("{} – {}", short_date(last.get() - Days::new(6), language()), short_date(last.get(), language()))
    });
    let step = Callback::new(move |is_onward| {
        last.update(|day| *day = if is_onward { *day + Days::new(7) } else { *day - Days::new(7) })
    });
    let weeks = [t("The week before", "上一周"), t("The week after", "下一周")];
    view! { class=CANDLES,
        <ReadError of=found.reading />
        <div class="vigil">
            <section class="week">
                {pager(weeks, period, step, Signal::derive(move || vec![last.get().year().to_string()]))}
                <div class="window">{dynamic(move || listed(found.map(|(last, nights)| listed((0..7).rev().map(|back| candle(*last - Days::new(back), nights, open))))))}</div>
            </section>
            {maybe(move || found.map(|(last, nights)| report(*last, nights)))}
        </div>
        <Row>
            {dynamic(move || listed(found.map(|(last, nights)| naps(*last, nights, open))))}
            <Button label=t("Add a nap", "记一次小睡") tone=Tone::Quiet icon="plus" on_press=move || open.set(Some(on_day(Night::default(), last.get_untracked()))) />
        </Row>
        <Row><Hint>{t("Each candle is the night before its day, as tall as you slept. Press one to write it.", "每支蜡烛是那天之前的一夜，睡得越久它越高。点一支就可以记录。")}</Hint></Row>
        {maybe(move || open.get().map(|record| night_editor(record, open)))}
    }
    .into_any()
}
