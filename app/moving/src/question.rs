//! What a statement leaves open.

use std::collections::BTreeMap;

use household::finance::parse_currency;
use import::statement::{Answers, Column, Doubt, Question};
use leptos::prelude::*;
use ui::{Button, Field, Hint, Row, Select, Text, Tone, language, listed, t};

use crate::styles::MOVING;

/// In the order of [`Column`].
const COLUMNS: [Text; 14] = [
    t("Leave out", "不用"),
    t("Date", "日期"),
    t("Description", "描述"),
    t("More description", "补充描述"),
    t("Amount", "金额"),
    t("Spent", "支出"),
    t("Received", "收入"),
    t("In or out", "收支方向"),
    t("Currency", "货币"),
    t("Category", "类别"),
    t("Card", "卡"),
    t("Status", "状态"),
    t("Note", "备注"),
    t("Balance", "余额"),
];

pub fn question(
    Question { statement, doubt, why, rows }: Question,
    answers: RwSignal<BTreeMap<String, Answers>>,
    again: Callback<()>,
) -> AnyView {
    let statement = StoredValue::new(statement);
    let answer = move |give: &dyn Fn(&mut Answers)| {
        answers.update(|all| give(all.entry(statement.get_value()).or_default()));
        again.run(());
    };
    let either = move |[yes, no]: [Text; 2], field: fn(&mut Answers) -> &mut Option<bool>| {
        view! {
        <Row>{listed([(yes, true), (no, false)].map(|(label, is_so)| view! { <Button label on_press=move || answer(&|answers| *field(answers) = Some(is_so)) /> }))}</Row>
    }.into_any()
    };
    let controls = match doubt {
        Doubt::DateOrder => {
            either([t("Day first", "日在前"), t("Month first", "月在前")], |answers| &mut answers.is_day_first)
        }
        Doubt::Sign => either(
            [t("Positive is spent", "正数是支出"), t("Positive is received", "正数是收入")],
            |answers| &mut answers.is_spending_positive,
        ),
        Doubt::Currency => {
            let typed = RwSignal::new(String::new());
            let go_on = move || {
                parse_currency(&typed.get_untracked())
                    .into_iter()
                    .for_each(|code| answer(&|answers| answers.currency = Some(code.clone())))
            };
            view! {
                <Field label=t("Currency", "货币") hint=t("Its three letters, such as EUR.", "三个字母，例如 CNY。") value=typed on_enter=go_on />
                <Row><Button label=t("Go on", "继续") tone=Tone::Primary disabled=Signal::derive(move || parse_currency(&typed.get()).is_none()) on_press=go_on /></Row>
            }.into_any()
        }
        Doubt::Columns(guess) => {
            let (count, columns) = (guess.len(), RwSignal::new(guess));
            let options = Signal::derive(|| {
                Column::all().zip(COLUMNS).map(|(column, name)| (column.name().to_owned(), name.into())).collect()
            });
            let select = |index: usize| {
                let sample: Vec<_> =
                    rows.iter().filter_map(|cells| cells.get(index)).map(|cell| markdown::plain(cell, 24)).collect();
                let on_choose = move |name: String| {
                    columns.update(|columns| {
                        columns[index] = Column::all().find(|column| column.name() == name).unwrap_or(Column::Other)
                    })
                };
                view! { <div><Select label=t("This column", "这一列") options chosen=Signal::derive(move || columns.get()[index].name().to_owned()) on_choose /><Hint>{sample.join(" · ")}</Hint></div> }
            };
            view! {
                {listed((0..count).map(select))}
                <Row><Button label=t("Go on", "继续") tone=Tone::Primary on_press=move || answer(&|answers| answers.columns = Some(columns.get_untracked())) /></Row>
            }.into_any()
        }
    };
    view! { class=MOVING,
        <div class="summary" role="status" data-testid="import-question">
            <p>{why.get(language()).to_owned()}</p>
            <p class="rows" tabindex="0">{rows.iter().map(|cells| cells.join(" │ ")).collect::<Vec<_>>().join("\n")}</p>
        </div>
        {controls}
    }
    .into_any()
}
