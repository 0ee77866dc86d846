use model::chat::{Message, PendingReply};
use sync::Result;
use ui::{attempt, commit, database, server::is_signed_in};

use super::{Activity, Phase, answering::take_up, take_turn};

/// Finishes each reply whose page has gone. One that another tab is still receiving is waited for.
pub fn recover_abandoned() {
    attempt(async {
        for PendingReply { thread, .. } in PendingReply::checkpoints(&database()).await? {
            // Where there are no locks, this is what keeps a tab from recovering its own reply.
            if Activity::of(&thread.id).is_busy() {
                continue;
            }
            attempt(async move {
                let _turn = take_turn(&thread.id).await;
                if !Activity::of(&thread.id).is_busy() {
                    recover(&thread.id).await?;
                }
                Ok(())
            });
        }
        Ok(())
    });
}

/// A job is followed to its end, and any other reply is logged as cut off. Says whether there was one.
///
/// Call with the thread's lock held, which proves that no page is still writing its checkpoint.
pub(super) async fn recover(thread: &str) -> Result<bool> {
    let (database, activity) = (database(), Activity::of(thread));
    let mut abandoned = PendingReply::checkpoints(&database).await?;
    abandoned.retain(|reply| reply.thread.id == thread);
    let has_any = !abandoned.is_empty();
    for reply in abandoned {
        if !reply.is_job || !is_signed_in() || database.get::<Message>(&reply.message.id).await?.is_some() {
            commit(&reply.recover(&database).await?).await?;
        } else if activity.is_busy() {
            take_up(&activity, reply).await;
        } else {
            activity.begin(Phase::Replying);
            activity.end(take_up(&activity, reply).await);
        }
    }
    Ok(has_any)
}
