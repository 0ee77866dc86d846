use std::{cell::Cell, collections::BTreeMap, rc::Rc, sync::Arc};

use import::{
    Mover, Report, Setting, Stop, Undoing, Upload,
    backup::{Backup, Contents},
    check_size,
    statement::{Answers, Question},
};
use leptos::{prelude::*, task::spawn_local};
use model::{chat::OPEN_THREAD, contents::is_bookkeeping};
use sync::Batch;
use ui::{
    Button, LinkButton, Notice, Occupation, Progress, Row, Tone, announce,
    browser::{BlobReader, now, sleep},
    commit, database, dynamic, language, listed, moment, name_of_collection, sweep, t,
};
use web_sys::File;

use crate::{
    question::question,
    restoring::restorer,
    styles::{CSS, MOVING},
};

/// For all but a backup: whatever was saved must be restored.
const LARGEST_FILE: u64 = 1 << 30;
const MOST_SKIPS_LISTED: usize = 20;
/// In milliseconds: how long the work may keep the page.
const BREATH: i64 = 12;

#[derive(Clone)]
enum Step {
    Working(ui::Text),
    Asking(Box<Question>),
    Previewing(Report),
    Backup(Contents),
    Refused(String),
    Done(Report, Arc<Undoing>),
    Over,
}

#[derive(Clone, Copy)]
struct Walk {
    step: RwSignal<Step>,
    share: RwSignal<f64>,
    is_cancelled: RwSignal<bool>,
    /// By statement.
    answers: RwSignal<BTreeMap<String, Answers>>,
    files: StoredValue<Vec<Upload>, LocalStorage>,
    backup: StoredValue<Option<Backup>, LocalStorage>,
}

pub async fn announce_everything() -> sync::Result<()> {
    announce(&[database().collections().await?, vec![sync::LOGGED.into(), ui::BLOBS.into(), "key".into()]].concat());
    sweep().await
}

impl Walk {
    /// Leaving the screen stops a survey, and lets storing finish.
    async fn pass(self, stores: bool) -> (Result<Report, Stop>, Undoing) {
        let (database, files, answers, since) =
            (database(), self.files.get_value(), self.answers.get_untracked(), Cell::new(now()));
        let (done, count) = (Cell::new(0.0), files.len() as f64);
        let pace = |share: f64| -> futures::future::LocalBoxFuture<bool> {
            let (is_due, share) = (now() - since.get() > BREATH, (done.get() + share) / count);
            let since = &since;
            Box::pin(async move {
                if is_due {
                    self.share.try_set(share);
                    sleep(0).await;
                    since.set(now());
                }
                self.is_cancelled.try_get_untracked().map_or(stores, |is_cancelled| !is_cancelled)
            })
        };
        let answers = |statement: &str| answers.get(statement).cloned().unwrap_or_default();
        let mut mover = Mover::new(
            Setting { database: &database, moment: moment(), answers: &answers, keeps_keys: true, pace: &pace },
            stores,
        );
        for file in &files {
            if let Err(stop) = mover.take(file).await {
                return (Err(stop.about(&file.name)), mover.undoing);
            }
            done.set(done.get() + 1.0);
        }
        (Ok(mover.report), mover.undoing)
    }

    fn run(self, doing: ui::Text, work: impl Future<Output = Result<Step, Stop>> + 'static) {
        self.share.set(0.0);
        self.step.set(Step::Working(doing));
        spawn_local(async move {
            let step = match work.await {
                Ok(step) => step,
                Err(Stop::Asks(question)) => Step::Asking(question),
                Err(Stop::Cancelled) => Step::Over,
                Err(stop) => Step::Refused(stop.sentence().get(language()).into()),
            };
            if let Some(Step::Refused(why)) = self.step.try_set(step) {
                ui::complain(why);
            }
        });
    }

    fn survey(self) {
        let files = self.files.get_value();
        self.run(t("Reading…", "正在读取…"), async move {
            if let [file] = &files[..]
                && file.is_zip().await?
                && let Some(backup) =
                    Backup::open((file.open)()?, &database(), &|done| _ = self.share.try_set(done)).await?
            {
                let contents = backup.contents.clone();
                self.backup.try_set_value(Some(backup));
                return Ok(Step::Backup(contents));
            }
            files.iter().try_for_each(|file| check_size(file.size, LARGEST_FILE))?;
            if self.files.is_disposed() { Err(Stop::Cancelled) } else { self.pass(false).await.0.map(Step::Previewing) }
        });
    }

    fn store(self) {
        self.run(t("Importing…", "正在导入…"), async move {
            let (_occupation, (outcome, undoing)) = (Occupation::begin(), self.pass(true).await);
            match &outcome {
                Ok(report) => drop(
                    commit(&Batch {
                        local: Vec::from_iter(report.thread.clone().map(|(_, id)| (OPEN_THREAD.into(), Some(id)))),
                        ..Batch::default()
                    })
                    .await?,
                ),
                Err(_) => undoing.run(&database()).await?,
            }
            announce_everything().await?;
            // Now, while the person is waiting anyway, and not during their first conversation.
            ui::remembering::library().await?;
            Ok(Step::Done(outcome?, undoing.into()))
        });
    }

    fn undo(self, undoing: Arc<Undoing>) {
        self.run(t("Taking it back…", "正在撤销…"), async move {
            let _occupation = Occupation::begin();
            undoing.run(&database()).await?;
            announce_everything().await?;
            ui::tell(t("The import is undone.", "已撤销导入。"));
            Ok(Step::Over)
        });
    }
}

pub fn counts<'a>(new: impl IntoIterator<Item = (&'a String, &'a usize)>) -> Option<String> {
    let news = new.into_iter().filter(|(name, count)| **count > 0 && !is_bookkeeping(name));
    Some(news.map(|(name, count)| format!("{}\u{a0}{count}", name_of_collection(name))).collect::<Vec<_>>().join(" · "))
        .filter(|news| !news.is_empty())
}

fn summary(report: &Report, opening: Option<ui::Text>) -> AnyView {
    let news = counts(&report.new).map_or_else(
        || t("Nothing in it is new here.", "里面没有新的内容。").into(),
        |news| t("New here: {}.", "新内容：{}。").with(&[&news]),
    );
    let remarks = report.remarks.iter().filter(|_| opening.is_none()).map(|remark| remark.get(language()).to_owned());
    let lines = opening
        .map(String::from)
        .into_iter()
        .chain(remarks)
        .chain([news])
        .map(|line| view! { class=MOVING, <p>{line}</p> });
    let skips = report
        .skipped
        .iter()
        .take(MOST_SKIPS_LISTED)
        .map(|skip| format!("{}: {}", skip.what.get(language()), skip.why.get(language())));
    let detail = [t("In all: {}", "共 {} 处").with(&[&report.skipped_count])]
        .into_iter()
        .chain(skips)
        .collect::<Vec<_>>()
        .join("\n");
    let skipped = (report.skipped_count > 0).then(|| view! { <Notice title=t("Some of it is left out", "有些内容被略过") advice=t("Everything else was read.", "其余的内容都读到了。") detail /> });
    view! { {listed(lines)}{listed(skipped)} }.into_any()
}

pub fn walk_through(files: Vec<File>) -> AnyView {
    ui::adopt_sheet(CSS);
    let upload = |file: File| Upload {
        name: file.name(),
        size: file.size() as u64,
        open: Rc::new(move || Ok(Box::new(BlobReader::new(file.clone().into())))),
    };
    let (share, is_cancelled, answers) = Default::default();
    let (files, backup) =
        (StoredValue::new_local(files.into_iter().map(upload).collect()), StoredValue::new_local(None));
    let walk = Walk { step: RwSignal::new(Step::Over), share, is_cancelled, answers, files, backup };
    walk.survey();
    let cancel = move || view! { <Button label=t("Cancel", "取消") on_press=move || (is_cancelled.set(true), walk.step.set(Step::Over)).0 /> };
    dynamic(move || {
        match walk.step.get() {
        Step::Over => ().into_any(),
        Step::Working(doing) => view! {
            <p role="status">{doing}</p>
            <Progress share />
            <Row><Button label=t("Cancel", "取消") disabled=is_cancelled on_press=move || is_cancelled.set(true) /></Row>
        }.into_any(),
        Step::Refused(detail) => view! { <Notice title=t("That was not imported", "没有导入") advice=t("Nothing was changed.", "没有任何改动。") detail /> }.into_any(),
        Step::Asking(asked) => view! { {question(*asked, answers, Callback::new(move |()| walk.survey()))}<Row>{cancel()}</Row> }.into_any(),
        Step::Backup(contents) => restorer(backup, contents, Callback::new(move |()| walk.step.set(Step::Over))),
        Step::Previewing(report) => view! { class=MOVING,
            <div class="summary" data-testid="import-preview">{summary(&report, None)}</div>
            <Row>{cancel()}<Button label=t("Import", "导入") tone=Tone::Primary handle="import-confirm" on_press=move || walk.store() /></Row>
        }.into_any(),
        Step::Done(report, undoing) => view! { class=MOVING,
            <div class="summary" role="status" data-testid="import-report">{summary(&report, Some(t("Imported.", "已导入。")))}</div>
            <Row>
                {listed((!undoing.is_empty()).then(|| view! { <Button label=t("Undo", "撤销") on_press=move || walk.undo(undoing.clone()) /> }))}
                {listed(report.thread.is_some().then(|| view! { <LinkButton label=t("Open it", "打开") tone=Tone::Primary href="/chat" /> }))}
            </Row>
        }.into_any(),
    }
    })
}
