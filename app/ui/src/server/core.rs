//! kimi-core, by way of our server: what it adds to a prompt, and what is written back to it.

use api::ApiError;
use llm::{Cause, Failure, Prompt};
use model::{
    core::{self, Owed},
    profile::offers,
    remote::{CoreCall, CoreContext},
};
use sync::{Batch, Result};

use super::signed_in;
use crate::{browser::lock, commit, complain, database, language, t};

/// Adds this turn's retrieval and the conversation's standing context. `false` if kimi-core did not answer.
pub async fn add_context(prompt: &mut Prompt, thread: &str) -> Result<bool> {
    let database = database();
    let Some(context @ (CoreContext::Rag | CoreContext::Full)) = offers(&database).await?.core else { return Ok(true) };
    let (key, query) =
        (core::standing_key(thread), prompt.turns.last().map(|turn| turn.text.clone()).unwrap_or_default());
    let kept = database.local(&key).await?;
    let standing = async {
        match &kept {
            _ if context == CoreContext::Rag => Ok(String::new()),
            Some(kept) => Ok(kept.clone()),
            None => signed_in(api::call_core(CoreCall::Standing { thread: thread.into() })).await,
        }
    };
    let found = async {
        if query.trim().is_empty() {
            Ok(String::new())
        } else {
            signed_in(api::call_core(CoreCall::Search { query })).await
        }
    };
    let (standing, found) = futures::join!(standing, found);
    if let (Ok(standing), None, CoreContext::Full) = (&standing, kept, context) {
        commit(&Batch::default().with_local(key, Some(standing.clone()))).await?;
    }
    core::add_to_prompt(
        prompt,
        standing.as_deref().unwrap_or_default(),
        found.as_deref().unwrap_or_default(),
        language(),
    );
    Ok(standing.is_ok() && found.is_ok())
}

/// Sends what is owed, oldest first. While kimi-core is down it stays owed, and backstage counts it.
pub async fn write_back() -> Result<()> {
    let (_turn, database) = (lock(core::OWED).await, database());
    for owed in Owed::all(&database).await? {
        if let Some(call) = owed.call(&database).await? {
            match signed_in(api::call_core(call)).await {
                Ok(_) => {}
                Err(ApiError::Model(Failure { cause: Cause::BadRequest, detail, .. })) => {
                    complain(
                        t(
                            "kimi-core refused something that was written back. ({})",
                            "kimi-core 拒绝了一条写回的内容。（{}）",
                        )
                        .with(&[&detail]),
                    );
                }
                Err(_) => break,
            }
        }
        commit(&Batch::default().with_local(owed.key(), None)).await?;
    }
    Ok(())
}
