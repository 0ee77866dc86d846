use model::chat::PendingReply;
use sync::Result;
use ui::{attempt, commit, database};

use super::{Activity, take_turn};

/// Logs, as cut off, each reply whose page has gone. One that another tab is still receiving is waited for.
pub fn recover_abandoned() {
    attempt(async {
        for PendingReply { thread, .. } in PendingReply::checkpoints(&database()).await? {
            // Where there are no locks, this is what keeps a tab from recovering its own reply.
            if Activity::of(&thread.id).is_busy() {
                continue;
            }
            attempt(async move {
                let _turn = take_turn(&thread.id).await;
                recover(&thread.id).await.map(drop)
            });
        }
        Ok(())
    });
}

/// Call with the thread's lock held, which proves that no page is still writing its checkpoint.
/// Says whether there was one.
pub(super) async fn recover(thread: &str) -> Result<bool> {
    let database = database();
    let mut abandoned = PendingReply::checkpoints(&database).await?;
    abandoned.retain(|reply| reply.thread.id == thread);
    for reply in &abandoned {
        commit(&reply.recover(&database).await?).await?;
    }
    Ok(!abandoned.is_empty())
}
