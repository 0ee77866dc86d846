//! The ways into a turn: saying something, asking again, and saving a reply that could not be saved.

use std::pin::pin;

use futures::future::{Either, select};
use leptos::task::spawn_local;
use model::chat::{Message, OPEN_THREAD, Role, Thread, message_id};
use sync::{Batch, Edit, Record, Result};
use ui::{
    browser::{Lock, now, sleep},
    commit, database,
};

use super::{
    Activity, Ask, Phase, Trouble,
    answering::{Voice, answer, log_reply},
    linking::add_card,
    recovery::recover,
    take_turn,
};
use crate::draft::Words;

const NOTICEABLE_WAIT: i64 = 400;

pub struct Line {
    pub words: Words,
    /// The message that this is a new version of. Without one, the line follows the head.
    pub replaces: Option<Record<Message>>,
    /// The device-only key of the draft that it was, which it leaves in the same write.
    pub draft_key: Option<String>,
}

/// Calls `on_stored` once the line is safe. A line of the person's is then answered.
pub fn say(id: String, line: Line, on_stored: Box<dyn FnOnce()>) {
    let activity = Activity::of(&id);
    if activity.is_busy() {
        return activity.explain_wait();
    }
    activity.begin(Phase::Saving);
    activity.blind_model.borrow_mut().take_if(|_| !line.words.pictures.is_empty());
    spawn_local(async move {
        let (_turn, voice) = futures::join!(wait_for_turn(&activity, &id), Voice::read());
        let stored = async {
            let (thread, draft) = futures::join!(read_thread(&id), rest_of_draft(&line));
            let thread = thread?;
            let (mut message, mut batch) = compose(&thread, line)?;
            batch.local.extend(draft?);
            let prepare = async |message: &Record<Message>| {
                let Some(voice) = voice.clone()?.filter(|_| message.value.role == Role::User) else { return Ok(None) };
                voice.prepare(&activity, &thread, message.value.parent.as_deref(), Some(message)).await.map(Some)
            };
            // The history is read while the line is written, but nothing is sent until the line is safe.
            let (mut prepared, committed) = futures::join!(prepare(&message), commit(&batch));
            committed?;
            on_stored();
            activity.phase.set(Phase::Replying);
            match add_card(&mut message).await {
                Ok(true) => prepared = prepare(&message).await,
                Ok(false) => {}
                Err(error) => prepared = Err(error),
            }
            Ok((Ask { parent: Some(message.id), ..Ask::default() }, prepared))
        };
        activity.end(match stored.await {
            Err(error) => Some(Trouble::LineUnsaved(error)),
            Ok((ask, prepared)) => answer(&activity, &id, ask, prepared).await,
        });
    });
}

async fn wait_for_turn(activity: &Activity, id: &str) -> Lock {
    match select(pin!(take_turn(id)), pin!(sleep(NOTICEABLE_WAIT))).await {
        Either::Left((turn, _)) => turn,
        Either::Right(((), turn)) => {
            activity.phase.set(Phase::Queued);
            turn.await
        }
    }
}

pub fn ask_again(id: String, ask: Ask) {
    let activity = Activity::of(&id);
    if activity.is_busy() {
        return;
    }
    activity.begin(Phase::Replying);
    spawn_local(async move {
        let (_turn, voice) = futures::join!(take_turn(&id), Voice::read());
        let prepared = async {
            let Some(voice) = voice? else { return Ok(None) };
            if ask.without_pictures {
                activity.blind_model.replace(Some(voice.model.name.clone()));
            }
            voice.prepare(&activity, &read_thread(&id).await?, ask.parent.as_deref(), None).await.map(Some)
        };
        let prepared = prepared.await;
        activity.end(answer(&activity, &id, ask, prepared).await);
    });
}

/// What saying `words` would send. `None` if no model is set up.
pub async fn preview(thread: Option<Record<Thread>>, words: Words) -> Result<Option<llm::Prompt>> {
    let Some((thread, voice)) = thread.zip(Voice::read().await?) else { return Ok(None) };
    let (message, _) = compose(&thread, Line { words, replaces: None, draft_key: None })?;
    let prepared =
        voice.prepare(&Activity::of(&thread.id), &thread, message.value.parent.as_deref(), Some(&message)).await?;
    prepared.into_prompt(&thread.id).await.map(Some)
}

pub fn save_again(thread: &str) {
    let activity = Activity::of(thread);
    activity.begin(Phase::Saving);
    spawn_local(async move { activity.end(log_reply(&activity).await.err().map(Trouble::ReplyUnsaved)) });
}

/// What was typed after the line, while it waited for its turn, stays in the draft.
async fn rest_of_draft(line: &Line) -> Result<Option<(String, Option<String>)>> {
    let Some(key) = &line.draft_key else { return Ok(None) };
    let mut draft = Words::read(&database(), key).await?;
    Ok(Some((key.clone(), if draft.remove(&line.words) { draft.to_stored()? } else { None })))
}

/// With any reply that a closed page left unfinished.
async fn read_thread(id: &str) -> Result<Record<Thread>> {
    let database = database();
    let (recovered, thread) = futures::join!(recover(id), database.get_or_default(id));
    if recovered? { database.get_or_default(id).await } else { thread }
}

fn compose(thread: &Record<Thread>, line: Line) -> Result<(Record<Message>, Batch)> {
    let id = &thread.id;
    let mut message = Message {
        text: line.words.text.trim_end().into(),
        pictures: line.words.pictures,
        thread: id.clone(),
        at: now(),
        ..Message::default()
    };
    match &line.replaces {
        None => message.parent.clone_from(&thread.value.head),
        Some(Record { value: old, .. }) => {
            (message.parent, message.role, message.speaker) = (old.parent.clone(), old.role, old.speaker.clone())
        }
    }
    let message =
        Record::new(message_id(thread.value.tree(id), message.parent.as_deref(), &database().new_id()), message);
    let mut batch = Thread::append(thread, &message, line.replaces.as_ref().map(|old| &*old.id))?
        .with_local(OPEN_THREAD, Some(id.clone()));
    // Speaking in a thread that another tab has binned brings it back.
    batch.edits.extend(thread.value.deleted.then(|| Edit::field::<Thread>(id, "deleted", &false)).transpose()?);
    Ok((message, batch))
}
