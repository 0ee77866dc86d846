//! The calendar's reminders, while any page of the house is open.

use household::calendar::reminders;
use leptos::task::spawn_local;
use sync::{Batch, Result};
use ui::{
    browser::{lock, sleep},
    commit, complain, database, moment, remind, t,
};

/// The device-only key of when a reminder was last shown.
const REMINDED_AT: &str = "reminded-at";
const LOOK_EVERY: i64 = 20_000;

async fn show_due() -> Result<()> {
    let (_turn, database, moment) = (lock(REMINDED_AT).await, database(), moment());
    let due =
        reminders(&database, database.local(REMINDED_AT).await?.and_then(|at| at.parse().ok()).unwrap_or(0), moment)
            .await?;
    if !due.is_empty() {
        due.iter().for_each(|fact| remind(t("Reminder: {}", "提醒：{}").with(&[&fact.line])));
        commit(&Batch::default().with_local(REMINDED_AT, Some(moment.now.to_string()))).await?;
    }
    Ok(())
}

pub fn watch() {
    spawn_local(async {
        while !ui::is_erased() {
            if !leptos::prelude::document().hidden()
                && let Err(error) = show_due().await
            {
                return complain(
                    t("Reminders have stopped until the page is reloaded. ({})", "提醒已暂停，刷新页面后恢复。（{}）")
                        .with(&[&error]),
                );
            }
            sleep(LOOK_EVERY).await;
        }
    });
}
