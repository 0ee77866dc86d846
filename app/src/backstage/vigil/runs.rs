use household::vigil::{Ending, Promise, Reason, Run};
use leptos::prelude::*;
use model::{
    numbers::{dollars, short_count},
    words::joined,
};
use sync::{Record, Window};
use ui::{Button, Card, Hint, IconButton, Listing, Row, Text, browser::now, delete_with_undo, maybe, spell_instant, t};

use super::{SHEET, ask};

fn reason(run: &Run) -> Text {
    match run.reason {
        Reason::Night if run.was_asked => t("The night’s work, as you asked", "应你要求做夜里的事"),
        Reason::Night => t("The night’s work", "夜里的事"),
        Reason::Promise => t("Noting a promise", "记下一个约定"),
        Reason::FollowUp => t("A promise fell due", "约定到了时候"),
        Reason::Event => t("An event was near", "日程快到了"),
        Reason::Anniversary => t("An anniversary", "纪念日"),
        Reason::Silence => t("A long silence", "很久没说话"),
        Reason::Asked => t("A word, as you asked", "应你要求写一句"),
    }
}

fn result(run: &Run) -> String {
    let kinds = [
        ("messages/", t("wrote to you", "给你写了信")),
        ("diary/", t("wrote the diary", "写了日记")),
        ("memories/", t("proposed memories", "提议了记忆")),
        ("promises/", t("noted a promise", "记下了约定")),
        ("papers/", t("printed a paper", "印了小报")),
    ];
    let made =
        kinds.into_iter().filter(|(kind, _)| run.wrote.iter().any(|key| key.starts_with(kind))).map(|(_, words)| words);
    let ending = match run.ending {
        Ending::Running if run.is_running(now()) => Some(t("under way…", "进行中…")),
        Ending::Running => Some(t("cut short when the server stopped", "服务器停止，中断了")),
        Ending::Done if run.wrote.is_empty() => Some(t("had nothing to say", "没有要说的")),
        Ending::Done => None,
        Ending::OverCap => Some(t("stopped at a cap", "到了上限，停下了")),
        Ending::Overtaken => Some(t("held back, as things had moved on", "情况变了，没有发出")),
        Ending::Failed => Some(t("failed", "失败了")),
    };
    joined(": ", [&made.chain(ending).map(Text::get).collect::<Vec<_>>().join(t(", ", "，").get()), &run.detail])
}

fn row(Record { value: run, .. }: Record<Run>) -> impl IntoView {
    let figures = t("calls {} · tokens {}", "调用 {} · token {}").with(&[&run.calls, &short_count(run.tokens)]);
    view! { class=SHEET,
        <div data-testid="run">
            <dt>{reason(&run)}</dt>
            <dd>{spell_instant(run.at)}</dd>
            <dd class="bar">{joined(" · ", [&result(&run), &figures, &run.dollars.map(dollars).unwrap_or_default()])}</dd>
        </div>
    }
}

fn promised(Record { id, value: promise, .. }: Record<Promise>) -> impl IntoView {
    let remove = move || delete_with_undo::<Promise>(&id, t("It is in the bin.", "已移到回收站。").into());
    view! { class=SHEET,
        <div data-testid="promise">
            <dt>{t("Means to ask: {}", "打算问：{}").with(&[&promise.text])}</dt>
            <dd><Row>{spell_instant(promise.at)}<IconButton icon="bin" label=t("Delete", "删除") on_press=remove /></Row></dd>
        </div>
    }
}

#[component]
pub fn Runs(is_unsynced: Signal<bool>) -> impl IntoView {
    let runs = Listing::<Run>::new(10, Window::default);
    let promises =
        Listing::<Promise>::new(10, || Window { from: Some(ui::moment().today().to_string()), ..Window::default() });
    let run_now = |reason| move || ask(api::run_now(reason), |()| ui::tell(t("It has begun.", "已经开始了。")));
    view! { class=SHEET,
        <Card title=t("Runs", "运行记录")>
            <Row>
                <Button label=t("Run the night now", "现在做夜里的事") icon="moon" disabled=is_unsynced on_press=run_now(Reason::Night) />
                <Button label=t("Write to me now", "现在给我写信") icon="edit" disabled=is_unsynced on_press=run_now(Reason::Asked) />
            </Row>
            {maybe(move || runs.is_empty().then(|| view! { <Hint>{t("Nothing has run yet. Each run is listed here, with its reason, result and cost.", "还没有运行过。每次运行的原因、结果和花费都会列在这里。")}</Hint> }))}
            <dl>{promises.each(promised)}{runs.each(row)}</dl>
            {promises.foot()}
            {runs.foot()}
        </Card>
    }
}
