use leptos::prelude::*;
use ui::{IconButton, Text, t};

use crate::styles::PAGER;

pub const MONTHS: [Text; 2] = [t("The month before", "上个月"), t("The month after", "下个月")];

/// `step` is told whether to go on, or else back.
pub fn pager(
    [back, on]: [Text; 2],
    period: Signal<String>,
    step: Callback<bool>,
    beneath: Signal<Vec<String>>,
) -> AnyView {
    view! { class=PAGER,
        <div class="pager">
            <IconButton icon="back" label=back on_press=move || step.run(false) />
            <h2 class="period" aria-live="polite">{move || period.get()}</h2>
            <IconButton icon="forward" label=on on_press=move || step.run(true) />
            <p class="beneath" data-testid="beneath">{ui::dynamic(move || ui::listed(beneath.get().into_iter().map(|text| view! { class=PAGER, <span>{text}</span> })))}</p>
        </div>
    }
    .into_any()
}

pub fn month_beside(day: chrono::NaiveDate, is_onward: bool) -> chrono::NaiveDate {
    if is_onward { day + chrono::Months::new(1) } else { day - chrono::Months::new(1) }
}

pub fn month_of(day: chrono::NaiveDate) -> (chrono::NaiveDate, chrono::NaiveDate) {
    use chrono::{Datelike, Days};
    let first = day - Days::new(day.day0().into());
    (first, first + Days::new(u64::from(day.num_days_in_month()) - 1))
}

/// A share for the sheets, from 0 to 1.
pub fn share(part: i64, whole: i64) -> String {
    format!("calc({} / 1000)", (i128::from(part) * 1000 / i128::from(whole.max(1))).clamp(0, 1000) as u32)
}
