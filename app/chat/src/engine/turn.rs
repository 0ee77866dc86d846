//! The ways into a turn: saying something, asking again, and saving a reply that could not be saved.

use leptos::task::spawn_local;
use model::{
    chat::{Message, OPEN_THREAD, Role, Thread, message_id},
    picture::Picture,
};
use sync::{Batch, Edit, Record, Result};
use ui::{browser::now, commit, database};

use super::{
    Activity, Ask, Phase, Trouble,
    answering::{Voice, answer, log_reply},
    recovery::recover,
    take_turn,
};

pub struct Line {
    pub text: String,
    pub pictures: Vec<Picture>,
    /// The message that this is a new version of. Without one, the line follows the head.
    pub replaces: Option<Record<Message>>,
    /// The device-only key of the draft that it was, which goes in the same write.
    pub draft_key: Option<String>,
}

/// Calls `on_stored` once the line is safe. A line of the person's is then answered.
pub fn say(id: String, line: Line, on_stored: Box<dyn FnOnce()>) {
    let activity = Activity::of(&id);
    if activity.is_busy() {
        return;
    }
    activity.begin(Phase::Saving);
    activity.blind_model.borrow_mut().take_if(|_| !line.pictures.is_empty());
    spawn_local(async move {
        let (_turn, voice) = futures::join!(take_turn(&id), Voice::read());
        let stored = async {
            let thread = read_thread(&id).await?;
            let (message, batch) = compose(&thread, line)?;
            // The history is read while the line is written, but nothing is sent until the line is safe.
            let prompt = async {
                let Some(voice) = voice?.filter(|_| message.value.role == Role::User) else { return Ok(None) };
                voice.prepare(&activity, &thread.value, message.value.parent.as_deref(), Some(&message)).await.map(Some)
            };
            let (prepared, committed) = futures::join!(prompt, commit(&batch));
            committed.map(|_| (Ask { parent: Some(message.id), ..Ask::default() }, prepared))
        };
        activity.end(match stored.await {
            Err(error) => Some(Trouble::LineUnsaved(error)),
            Ok((ask, prepared)) => {
                on_stored();
                answer(&activity, &id, ask, prepared).await
            }
        });
    });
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
                activity.blind_model.replace(Some(voice.model.model.clone()));
            }
            voice.prepare(&activity, &read_thread(&id).await?.value, ask.parent.as_deref(), None).await.map(Some)
        };
        let prepared = prepared.await;
        activity.end(answer(&activity, &id, ask, prepared).await);
    });
}

pub fn save_again(thread: &str) {
    let activity = Activity::of(thread);
    activity.begin(Phase::Saving);
    spawn_local(async move { activity.end(log_reply(&activity).await.err().map(Trouble::ReplyUnsaved)) });
}

/// With any reply that a closed page left unfinished.
async fn read_thread(id: &str) -> Result<Record<Thread>> {
    let database = database();
    let (recovered, thread) = futures::join!(recover(id), database.get_or_default(id));
    if recovered? { database.get_or_default(id).await } else { thread }
}

fn compose(thread: &Record<Thread>, line: Line) -> Result<(Record<Message>, Batch)> {
    let id = &thread.id;
    let mut message =
        Message { text: line.text, pictures: line.pictures, thread: id.clone(), at: now(), ..Message::default() };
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
    batch.local.extend(line.draft_key.map(|key| (key, None)));
    // Speaking in a thread that another tab has binned brings it back.
    batch.edits.extend(thread.value.deleted.then(|| Edit::field::<Thread>(id, "deleted", &false)).transpose()?);
    Ok((message, batch))
}
