//! What is true for now. Each is sent with every turn until it ends.

use leptos::prelude::*;
use model::{
    memory::Condition,
    time::{DAY, Zone, spell_date},
};
use sync::{Collection, Record, Window, order_at};
use ui::{
    Button, Card, Choice, Dialog, Editing, Hint, IconButton, LocalZone, ReadError, Row, Tone, browser::now, database,
    delete_with_undo, dynamic, language, listed, live, maybe, t, use_opened,
};

use crate::styles::STATES;

const LENGTHS: [Option<i64>; 4] = [Some(3 * DAY), Some(7 * DAY), Some(30 * DAY), None];

fn span(condition: &Condition) -> String {
    let day = |at| spell_date(LocalZone.local(at).date(), language());
    match condition.until {
        Some(until) if until <= now() => t("Ended {}", "已于 {} 结束").with(&[&day(until)]),
        Some(until) => t("Until {}", "到 {} 为止").with(&[&day(until)]),
        None => t("Since {}", "自 {} 起").with(&[&day(condition.at)]),
    }
}

#[component]
pub fn States() -> impl IntoView {
    let (all, open) = (
        live(&[Condition::NAME], async |database| database.list::<Condition>(&Window::last(50)).await),
        use_opened::<Condition>(),
    );
    let row = move |record: Record<Condition>| {
        let Record { id, value: condition, .. } = record.clone();
        let remove =
            move || delete_with_undo::<Condition>(&id, t("The state is in the bin.", "状态已移到回收站。").into());
        view! { class=STATES,
            <div class="state" class:ended=!condition.is_current(now()) data-testid="state">
                <div><p>{condition.title.clone()}</p><Hint>{format!("{} {}", span(&condition), markdown::plain(&condition.text, 80))}</Hint></div>
                <IconButton icon="edit" label=t("Edit", "编辑") on_press=move || open.set(Some(record.clone())) />
                <IconButton icon="bin" label=t("Delete", "删除") on_press=remove />
            </div>
        }
    };
    let add = move || {
        open.set(Some(Record::new(
            database().new_id(),
            Condition { at: now(), until: Some(now() + 7 * DAY), order: order_at(now()), ..Condition::default() },
        )))
    };
    view! {
        <Card title=t("True for now", "眼下")>
            <ReadError of=all.reading />
            {dynamic(move || listed(all.value.get().into_iter().flatten().map(row)))}
            <Hint>{t("A cold, a deadline, a journey: your companion keeps it in mind until it ends.", "感冒、截稿、出差：在它结束之前，TA 会一直放在心上。")}</Hint>
            <Row><Button label=t("Add a state", "添加状态") icon="plus" on_press=add /></Row>
        </Card>
        {maybe(move || open.get().map(|record| editor(record, open)))}
    }
}

fn editor(record: Record<Condition>, open: RwSignal<Option<Record<Condition>>>) -> impl IntoView {
    let editing = Editing::open(record);
    let days_left = |until: i64| (until - now() + DAY / 2) / DAY;
    let chosen = editing.get(move |condition| {
        LENGTHS
            .iter()
            .position(|length| length.map(|length| length / DAY) == condition.until.map(days_left))
            .unwrap_or(usize::MAX)
    });
    let span = editing.get(span);
    view! {
        <Dialog title=t("A state", "一个状态") on_close=move || open.set(None)>
            <ReadError of=editing.reading() />
            {editing.line(t("What is going on", "发生了什么"), "title", |condition| &condition.title)}
            {editing.lines(t("More about it", "详情"), "text", |condition| &condition.text)}
            <Choice label=t("From today, it lasts", "从今天起持续") options=vec![t("3 days", "3 天"), t("A week", "一周"), t("A month", "一个月"), t("No end", "不限")] chosen
                on_choose=move |index: usize| editing.change(|condition| condition.until = LENGTHS[index].map(|length| now() + length)) />
            <Hint>{move || span.get()}</Hint>
            <Row>
                <Button label=t("It is over", "已经结束") on_press=move || editing.change(|condition| condition.until = Some(now())) />
                <Button label=t("Done", "完成") tone=Tone::Primary on_press=move || open.set(None) />
            </Row>
        </Dialog>
    }
}
