//! Moving in: pick a file, see what it holds, confirm, and read the report.

use std::sync::Arc;

use futures::AsyncBufReadExt;
use import::{
    Arrival, Skipped, Storing, Tally, ZIP_SIGNATURE,
    backup::{Backup, Contents},
    check_size, not_a_backup,
    sillytavern::Reader,
};
use leptos::{prelude::*, task::spawn_local};
use model::{
    chat::OPEN_THREAD,
    time::{Zone, spell_date},
};
use ui::{
    Button, Card, FileButton, Hint, LinkButton, LocalZone, Notice, Occupation, Row, Tone,
    browser::{BlobReader, bytes_of, describe, now, sleep},
    commit, database, language, listed, t,
};
use web_sys::File;

use super::{SHEET, progress_bar, restoring::restorer};

const MOST_SKIPS_LISTED: usize = 20;

#[derive(Clone)]
enum Step {
    Choosing,
    Reading,
    Refused(String),
    Previewing(Arc<Arrival>),
    Storing,
    Backup(Contents),
    Failed(Arc<Arrival>, String),
    Done(Arc<Arrival>, Tally),
}

async fn read(
    file: File,
    backup: StoredValue<Option<Backup>, LocalStorage>,
    share: RwSignal<f64>,
) -> Result<Step, String> {
    let (worded, database) = (|sentence: model::words::Sentence| sentence.get(language()).to_owned(), database());
    let mut source = BlobReader::new(file.clone().into());
    if source.fill_buf().await.map_err(|error| error.to_string())?.starts_with(ZIP_SIGNATURE) {
        let found = Backup::open(Box::new(source), &database, &|done| _ = share.try_set(done)).await;
        let found = found.and_then(|found| found.ok_or_else(not_a_backup)).map_err(worded)?;
        let contents = found.contents.clone();
        backup.try_set_value(Some(found));
        return Ok(Step::Backup(contents));
    }
    check_size(file.size() as u64).map_err(worded)?;
    let bytes = bytes_of(&file).await.map_err(|error| describe(&error))?;
    let mut reader = Reader::new(&file.name(), &bytes, &LocalZone, now()).map_err(worded)?;
    while reader.step() {
        sleep(0).await;
    }
    let mut arrival = reader.finish().map_err(worded)?;
    arrival.avoid_forgotten(&database).await.map_err(|error| error.to_string())?;
    Ok(Step::Previewing(arrival.into()))
}

async fn store(arrival: &Arrival, share: RwSignal<f64>) -> sync::Result<Tally> {
    let (_occupation, database, mut storing) = (Occupation::begin(), database(), Storing::new(arrival));
    while storing.step(&database).await? {
        share.try_set(storing.done as f64 / arrival.messages.len() as f64);
    }
    let (mut batch, tally) = storing.finish(&database).await?;
    batch.local.extend(arrival.thread.iter().map(|thread| (OPEN_THREAD.into(), Some(thread.id.clone()))));
    commit(&batch).await?;
    // Now, while the person is waiting anyway, and not during their first conversation.
    ui::remembering::library().await?;
    Ok(tally)
}

#[component]
pub fn Importer() -> impl IntoView {
    let (step, share, backup) = (RwSignal::new(Step::Choosing), RwSignal::new(0.0), StoredValue::new_local(None));
    let on_files = move |mut files: Vec<File>| {
        let Some(file) = files.pop() else { return };
        share.set(0.0);
        step.set(Step::Reading);
        spawn_local(async move { drop(step.try_set(read(file, backup, share).await.unwrap_or_else(Step::Refused))) });
    };
    let confirm = move |arrival: Arc<Arrival>| {
        let begin = move || {
            let arrival = arrival.clone();
            share.set(0.0);
            step.set(Step::Storing);
            spawn_local(async move {
                step.try_set(match store(&arrival, share).await {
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
        Step::Reading => view! { <p role="status">{t("Reading the file…", "正在读取文件…")}</p>{progress_bar(share)} }.into_any(),
        Step::Refused(detail) => view! { <Notice title=t("That file was not imported", "这个文件没有导入") advice=t("Nothing was changed.", "没有任何改动。") detail /> }.into_any(),
        Step::Previewing(arrival) => view! {
            {preview(&arrival)}
            <Row><Button label=t("Cancel", "取消") on_press=move || step.set(Step::Choosing) />{arrival.thread.is_some().then(|| confirm(arrival.clone()))}</Row>
        }
        .into_any(),
        Step::Storing => progress_bar(share).into_any(),
            Step::Backup(contents) => restorer(backup, contents, Callback::new(move |()| step.set(Step::Choosing))),
        Step::Failed(arrival, detail) => {
            let advice = t("Nothing of it shows yet. Check that this device has space; importing again goes on from where it stopped.", "它的内容还不会出现。请确认设备还有存储空间；再次导入会从中断的地方继续。");
            view! { <Notice title=t("The import could not finish", "导入没能完成") advice detail>{confirm(arrival)}</Notice> }.into_any()
        }
        Step::Done(arrival, tally) => view! { class=SHEET,
            <div class="summary" role="status" data-testid="import-report">
                <p>{t("Imported. New conversations: {}. New messages: {}.", "已导入。新对话 {} 段，新消息 {} 条。").with(&[&tally.threads, &tally.messages])}</p>
                {skips(&arrival.skipped)}
            </div>
            <Row><LinkButton label=t("Open it", "打开") tone=Tone::Primary href="/chat" /></Row>
        }
        .into_any(),
    }
    };
    let is_working = Memo::new(move |_| step.with(|step| matches!(step, Step::Reading | Step::Storing)));
    view! {
        <Card title=t("Moving in", "搬家")>
            <Hint>{t("Choose a kimi-room backup, or a chat that SillyTavern exported as JSONL. The file is read on this device, and importing it twice adds nothing.", "选择一份 kimi-room 备份，或 SillyTavern 导出的 JSONL 聊天记录。文件只在这台设备上读取，重复导入不会多出内容。")}</Hint>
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
    view! { class=SHEET,
        <div class="summary" data-testid="import-preview">
            {listed(lines.into_iter().map(|line| view! { class=SHEET, <p>{line}</p> }))}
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
