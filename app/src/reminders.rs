//! The calendar's reminders, while any page of the house is open.

use household::calendar::reminders;
use leptos::task::spawn_local;
use sync::{Batch, Result};
use ui::{
    browser::{lock, sleep},
    commit, complain, database, moment, remind, t,
};

/// The device-only key of the reminders that have been shown, and are still due.
const REMINDED: &str = "reminded";
const LOOK_EVERY: i64 = 20_000;

async fn show_due() -> Result<()> {
    let (_turn, database) = (lock(REMINDED).await, database());
    let (due, shown) = (reminders(&database, 0, moment()).await?, database.local(REMINDED).await?.unwrap_or_default());
    let names: Vec<_> = due.iter().map(|(at, fact)| format!("{at} {}", fact.key)).collect();
    for ((_, fact), _) in due.iter().zip(&names).filter(|(_, name)| shown.lines().all(|known| known != *name)) {
        remind(t("Reminder: {}", "提醒：{}").with(&[&fact.line]));
    }
    if names.join("\n") != shown {
        commit(&Batch::default().with_local(REMINDED, Some(names.join("\n")))).await?;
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
