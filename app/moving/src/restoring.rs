//! A backup that has been chosen: its preview, the restore, and its undoing.

use import::backup::{Backup, Contents, Reversal};
use leptos::{prelude::*, task::spawn_local};
use ui::{
    Button, LinkButton, Notice, Occupation, Row, Tone, attempt, commit, database, dynamic, listed, spell_instant, t,
    tell,
};

use crate::{
    styles::MOVING as SHEET,
    walk::{announce_everything, counts},
};

#[derive(Clone)]
enum Step {
    Previewing,
    Restoring,
    Failed(String),
    Done(Reversal),
}

async fn restore(backup: &mut Backup, share: RwSignal<f64>) -> sync::Result<Reversal> {
    let (_occupation, database) = (Occupation::begin(), database());
    let outcome = backup.restore(&database, &|done| _ = share.try_set(done)).await;
    announce_everything().await.and(outcome)
}

fn summary(contents: &Contents) -> impl IntoView + use<> {
    let lines = [
        Some(t("A backup of {}", "{} 的备份").with(&[&spell_instant(contents.made_at)])),
        (contents.new_changes == 0)
            .then(|| t("This device has had all of it already.", "它的内容这台设备都已经有过了。").into()),
        counts(&contents.new_records).map(|news| t("New here: {}.", "新内容：{}。").with(&[&news])),
        Some(
            t("Pictures: {}. API keys: {}.", "图片 {} 张，API 密钥 {} 个。")
                .with(&[&contents.pictures, &contents.keys]),
        ),
        (contents.doomed > 0).then(|| {
            t(
                "Records that are here, and that it says were deleted forever: {}. They will go.",
                "这里有 {} 条记录在备份里已被永久删除，恢复后它们也会消失。",
            )
            .with(&[&contents.doomed])
        }),
    ];
    listed(lines.into_iter().flatten().map(|line| view! { class=SHEET, <p>{line}</p> }))
}

/// `backup` is taken out while it is being restored.
pub fn restorer(
    backup: StoredValue<Option<Backup>, LocalStorage>,
    contents: Contents,
    cancel: Callback<()>,
) -> AnyView {
    let (step, share) = (RwSignal::new(Step::Previewing), RwSignal::new(0.0));
    let begin = move || {
        let Some(mut taken) = backup.try_update_value(Option::take).flatten() else { return };
        step.set(Step::Restoring);
        spawn_local(async move {
            let outcome = restore(&mut taken, share).await;
            if step.try_set(outcome.map_or_else(|error| Step::Failed(error.to_string()), Step::Done)).is_none() {
                backup.try_set_value(Some(taken));
            }
        });
    };
    let confirm = move || view! { <Button label=t("Restore", "恢复") tone=Tone::Primary handle="import-confirm" on_press=begin /> };
    let undo = move |batch: sync::Batch| {
        let undo = move || {
            let batch = batch.clone();
            attempt(async move {
                commit(&batch).await?;
                tell(t("Undone. What the backup added is in the bin.", "已撤销。备份带来的内容在回收站里。"));
                cancel.try_run(());
                Ok(())
            });
        };
        view! { <Button label=t("Undo", "撤销") on_press=undo /> }
    };
    dynamic(move || {
        match step.get() {
        Step::Previewing => view! { class=SHEET,
            <div class="summary" data-testid="import-preview">{summary(&contents)}<p>{t("It is merged with what is here.", "它会与这里现有的内容合并。")}</p></div>
            <Row><Button label=t("Cancel", "取消") on_press=cancel />{confirm()}</Row>
        }.into_any(),
        Step::Restoring => view! { <ui::Progress share=share /> }.into_any(),
        Step::Failed(detail) => {
            let advice = t("Check that this device has space. Restoring again goes on from where it stopped.", "请确认设备还有存储空间。再次恢复会从中断的地方继续。");
            view! { <Notice title=t("The restore could not finish", "恢复没能完成") advice detail>{confirm()}</Notice> }.into_any()
        }
        Step::Done(reversal) => view! { class=SHEET,
            <div class="summary" role="status" data-testid="import-report"><p>{t("Restored.", "已恢复。")}</p>{summary(&contents)}</div>
            <ui::Hint>{t("Undo puts what it added in the bin, also on any device that syncs with this one, now or later.", "撤销会把它带来的内容移到回收站；现在或以后与这台设备同步的设备上也是如此。")}</ui::Hint>
            <Row>{listed(reversal.batch().into_iter().flatten().map(undo))}<LinkButton label=t("Go and talk", "去聊天") tone=Tone::Primary href="/chat" /></Row>
        }.into_any(),
    }
    })
}
