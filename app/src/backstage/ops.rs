//! Moving in: pick a file, see what it holds, confirm, and read the report.

use std::sync::Arc;

use import::{Arrival, Skipped, Storing, Tally, check_size, sillytavern::Reader};
use leptos::{prelude::*, task::spawn_local};
use model::{
    chat::OPEN_THREAD,
    time::{Zone, spell_date},
};
use ui::{
    Button, Card, FileButton, Frame, Hint, LinkButton, LocalZone, Notice, Occupation, Row, Tone,
    browser::{bytes_of, describe, now, sleep},
    commit, database, language, listed, t,
};
use web_sys::File;

use crate::styles::BACKSTAGE_OPS;

const MOST_SKIPS_LISTED: usize = 20;

#[derive(Clone)]
enum Step {
    Choosing,
    Reading,
    Refused(String),
    Previewing(Arc<Arrival>),
    Storing(usize),
    Failed(Arc<Arrival>, String),
    Done(Arc<Arrival>, Tally),
}

#[component]
pub fn OpsScreen() -> impl IntoView {
    view! { <Frame title=t("Moving in", "搬家") latin="MIGRATIO" back="/backstage"><Importer /></Frame> }
}

async fn read(file: File) -> Result<Arrival, String> {
    let worded = |sentence: model::words::Sentence| sentence.get(language()).to_owned();
    check_size(file.size() as u64).map_err(worded)?;
    let bytes = bytes_of(&file).await.map_err(|error| describe(&error))?;
    let mut reader = Reader::new(&file.name(), &bytes, &LocalZone, now()).map_err(worded)?;
    while reader.step() {
        sleep(0).await;
    }
    reader.finish().map_err(worded)
}

async fn store(arrival: &Arrival, progress: RwSignal<usize>) -> sync::Result<Tally> {
    let (_occupation, database, mut storing) = (Occupation::begin(), database(), Storing::new(arrival));
    while storing.step(&database).await? {
        progress.try_set(storing.done);
    }
    let (mut batch, tally) = storing.finish(&database).await?;
    batch.local.extend(arrival.thread.iter().map(|thread| (OPEN_THREAD.into(), Some(thread.id.clone()))));
    commit(&batch).await?;
    Ok(tally)
}

#[component]
fn Importer() -> impl IntoView {
    let (step, progress) = (RwSignal::new(Step::Choosing), RwSignal::new(0));
    let on_files = move |mut files: Vec<File>| {
        let Some(file) = files.pop() else { return };
        step.set(Step::Reading);
        spawn_local(async move {
            drop(step.try_set(read(file).await.map_or_else(Step::Refused, |arrival| Step::Previewing(arrival.into()))))
        });
    };
    let confirm = move |arrival: Arc<Arrival>| {
        let begin = move || {
            let arrival = arrival.clone();
            progress.set(0);
            step.set(Step::Storing(arrival.messages.len()));
            spawn_local(async move {
                step.try_set(match store(&arrival, progress).await {
                    Ok(tally) => Step::Done(arrival, tally),
                    Err(error) => Step::Failed(arrival, error.to_string()),
                });
            });
        };
        view! { <Button label=t("Import", "导入") tone=Tone::Primary handle="import-confirm" on_press=begin /> }
    };
    let stage = move || {
        match step.get() {
        Step::Choosing => ().into_any(),
        Step::Reading => view! { <p role="status">{t("Reading the file…", "正在读取文件…")}</p> }.into_any(),
        Step::Refused(detail) => view! { <Notice title=t("That file was not imported", "这个文件没有导入") advice=t("Nothing was changed.", "没有任何改动。") detail /> }.into_any(),
        Step::Previewing(arrival) => view! {
            {preview(&arrival)}
            <Row><Button label=t("Cancel", "取消") on_press=move || step.set(Step::Choosing) />{arrival.thread.is_some().then(|| confirm(arrival.clone()))}</Row>
        }
        .into_any(),
        Step::Storing(total) => view! { class=BACKSTAGE_OPS, <progress aria-label=t("Importing", "正在导入") max=total value=move || progress.get()></progress> }.into_any(),
        Step::Failed(arrival, detail) => {
            let advice = t("Nothing of it shows yet. Check that this device has space; importing again goes on from where it stopped.", "它的内容还不会出现。请确认设备还有存储空间；再次导入会从中断的地方继续。");
            view! { <Notice title=t("The import could not finish", "导入没能完成") advice detail>{confirm(arrival)}</Notice> }.into_any()
        }
        Step::Done(arrival, tally) => view! { class=BACKSTAGE_OPS,
            <div class="summary" role="status" data-testid="import-report">
                <p>{t("Imported. New conversations: {}. New messages: {}.", "已导入。新对话 {} 段，新消息 {} 条。").with(&[&tally.threads, &tally.messages])}</p>
                {skips(&arrival.skipped)}
            </div>
            <Row><LinkButton label=t("Open it", "打开") tone=Tone::Primary href="/chat" /></Row>
        }
        .into_any(),
    }
    };
    let is_working = Memo::new(move |_| step.with(|step| matches!(step, Step::Reading | Step::Storing(_))));
    view! {
        <Card title=t("From SillyTavern", "来自 SillyTavern")>
            <Hint>{t("Choose a chat that SillyTavern exported as JSONL. Its swipes and its speakers’ names come too. The file is read on this device, and importing it twice adds nothing.", "选择一份 SillyTavern 导出的 JSONL 聊天记录，候选回复和说话人的名字会一并带来。文件只在这台设备上读取，重复导入不会多出内容。")}</Hint>
            <div hidden=move || is_working.get()><Row><FileButton label=t("Choose a file", "选择文件") icon="upload" accept="" handle="import-file" on_files /></Row></div>
            {stage}
        </Card>
    }
}

fn preview(arrival: &Arrival) -> impl IntoView + use<> {
    let day = |at| spell_date(LocalZone.local(at).date(), language());
    let lines = match arrival.thread.as_ref().zip(arrival.messages.first()) {
        None => vec![t("This chat has no messages.", "这份聊天记录里没有消息。").into()],
        Some((thread, first)) => vec![
            thread.value.title.clone(),
            t("Messages: {}. Other swipes: {}.", "消息 {} 条，另有候选 {} 条。")
                .with(&[&thread.value.length(), &(arrival.messages.len() - thread.value.length() as usize)]),
            arrival.speakers.join(" · "),
            format!("{} – {}", day(first.value.at), day(thread.value.updated)),
        ],
    };
    view! { class=BACKSTAGE_OPS,
        <div class="summary" data-testid="import-preview">
            {listed(lines.into_iter().map(|line| view! { class=BACKSTAGE_OPS, <p>{line}</p> }))}
            {skips(&arrival.skipped)}
        </div>
    }
}

fn skips(skipped: &[Skipped]) -> Option<impl IntoView + use<>> {
    let list = skipped
        .iter()
        .take(MOST_SKIPS_LISTED)
        .map(|skip| format!("{}: {}", skip.what.get(language()), skip.why.get(language())));
    let detail =
        [t("In all: {}", "共 {} 处").with(&[&skipped.len()])].into_iter().chain(list).collect::<Vec<_>>().join("\n");
    let advice = t("Everything else in the file was read.", "文件里其余的内容都读到了。");
    (!skipped.is_empty())
        .then(|| view! { <Notice title=t("Some of it is left out", "有些内容被略过") advice detail /> })
}
