//! A gauge, not a gate. What was not reported is left out, and never shown as 0.

use leptos::prelude::*;
use llm::Usage;
use model::{
    chat::{Charge, Message, Page, spent_since},
    numbers::{dollars, short_count},
    time::Zone,
};
use sync::Collection;
use ui::{
    LocalZone, ReadError, Text,
    browser::{logged, now},
    dynamic, live, maybe, setting, t, use_now,
};

use crate::{later, session::Session, styles::COST_BAR};

/// Of the last reply that was finished or measured. An earlier model's figures never stand in for it.
pub fn latest_usage(page: &Page) -> Option<Usage> {
    let mut replies = page
        .lines
        .iter()
        .rev()
        .filter_map(|line| Some((line.message.value.outcome, line.message.value.receipt.as_ref()?.usage)));
    let (_, usage) =
        replies.find(|(outcome, usage)| *outcome == model::chat::Outcome::Done || usage.context.is_some())?;
    usage.context.map(|_| usage)
}

fn figure(latin: &'static str, name: Text, value: String, handle: &'static str) -> impl IntoView {
    view! { class=COST_BAR,
        <span class="figure" data-testid=handle>
            <span class="latin" role="img" aria-label=name>{latin}</span>
            {value}
        </span>
    }
}

#[component]
pub fn CostBar() -> impl IntoView {
    let (session, minute, is_open) = (Session::current(), use_now(), RwSignal::new(false));
    let today = Memo::new(move |_| minute.get().map(|time| LocalZone.start_of_day(time)));
    let spent = live(&[Message::NAME, Charge::NAME], move |database| {
        let start = today.get().unwrap_or_else(|| LocalZone.start_of_day(now()));
        async move { spent_since(&database, start).await }
    });
    // Scrolling back through old messages leaves the reading as it was.
    let usage = Memo::new(move |before: Option<&Option<Usage>>| {
        session
            .shown
            .map(|shown| if shown.is_at_end { latest_usage(&shown.page) } else { before.copied().flatten() })
            .flatten()
    });
    let gauge = setting(|settings| u64::from(settings.gauge()));
    let context = move || usage.get()?.context;
    let level = move || match context().unwrap_or(0) * 100 {
        used if used > gauge.get() * 95 => "red",
        used if used > gauge.get() * 85 => "amber",
        _ => "calm",
    };
    let memoria = move || {
        let share = usage.get()?.cache_read? * 100 / context()?.max(1);
        Some(figure("MEMORIA", t("From the cache", "缓存命中率"), format!("{share}%"), "memoria"))
    };
    let contextus = move || {
        let used = context().map_or("–".into(), short_count);
        figure(
            "CONTEXTVS",
            t("Context used", "已用上下文"),
            format!("{used}/{}", short_count(gauge.get())),
            "contextus",
        )
    };
    let impensa =
        move || Some(figure("IMPENSA", t("Spent today", "今日花费"), dollars(spent.value.get()??), "impensa"));
    let fill = NodeRef::<leptos::html::Span>::new();
    Effect::new(move || {
        let percent = (context().unwrap_or(0) * 100 / gauge.get()).min(100);
        fill.get()
            .and_then(|fill| logged(web_sys::HtmlElement::style(&fill).set_property("width", &format!("{percent}%"))));
    });
    view! { class=COST_BAR,
        <button type="button" class="bar" data-personal data-testid="cost-bar" data-level=level on:click=move |_| is_open.set(true)>
            {maybe(memoria)}
            {dynamic(contextus)}
            {maybe(impensa)}
            <span class="fill" node_ref=fill></span>
        </button>
        <ReadError of=spent.reading />
        {maybe(move || is_open.get().then(|| later::cost_details(is_open)))}
    }
}
