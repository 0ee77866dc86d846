//! One turn: store the person's line, ask the model, and store what it says.

use std::{cell::RefCell, rc::Rc};

use leptos::task::spawn_local;
use llm::{Cause, Failure};
use model::{
    chat::{Message, OPEN_THREAD, Outcome, PendingReply, PromptRequest, Role, Thread, message_id},
    persona::Persona,
    picture::Picture,
};
use sync::{Edit, Error, Record, Result};
use ui::{
    LocalZone,
    browser::{now, sleep},
    commit, database, language,
    models::{Direct, Provider, chosen_model},
    save, settings,
};

use super::{Activity, Ask, Phase, Trouble, receiving::receive, recovery::recover, take_turn};

const MANY_TURNS: usize = 2000;

thread_local! {
    /// For each profile that has asked for a pause, when that ends.
    static PAUSES: RefCell<Vec<(String, i64)>> = const { RefCell::new(Vec::new()) };
}

pub struct Line {
    pub text: String,
    pub pictures: Vec<Picture>,
    /// The message that this is a new version of. Without one, the line follows the head.
    pub replaces: Option<Record<Message>>,
    /// The device-only key of the draft that it was, which goes in the same write.
    pub draft_key: Option<String>,
}

/// Calls `on_stored` once the line is safe. A line of the person's is then answered.
pub fn say(thread: String, line: Line, on_stored: Box<dyn FnOnce()>) {
    let activity = Activity::of(&thread);
    if activity.is_busy() {
        return;
    }
    activity.begin(Phase::Saving);
    activity.blind_model.borrow_mut().take_if(|_| !line.pictures.is_empty());
    spawn_local(async move {
        let _turn = take_turn(&thread).await;
        let trouble = match store_line(&thread, line).await {
            Err(error) => Some(Trouble::LineUnsaved(error)),
            Ok(message) => {
                on_stored();
                let ask = Ask { parent: Some(message.id), ..Ask::default() };
                if message.value.role == Role::User { answer(&activity, &thread, ask).await } else { None }
            }
        };
        activity.end(trouble);
    });
}

pub fn ask_again(thread: String, ask: Ask) {
    let activity = Activity::of(&thread);
    if activity.is_busy() {
        return;
    }
    activity.begin(Phase::Replying);
    spawn_local(async move {
        let _turn = take_turn(&thread).await;
        activity.end(answer(&activity, &thread, ask).await);
    });
}

pub fn save_again(thread: &str) {
    let activity = Activity::of(thread);
    activity.begin(Phase::Saving);
    spawn_local(async move { activity.end(log_reply(&activity).await.err().map(Trouble::ReplyUnsaved)) });
}

async fn store_line(id: &str, line: Line) -> Result<Record<Message>> {
    let database = database();
    let (recovered, thread) = futures::join!(recover(id), database.get_or_default::<Thread>(id));
    let thread = if recovered? { database.get_or_default(id).await? } else { thread? };
    let mut message =
        Message { text: line.text, pictures: line.pictures, thread: id.into(), at: now(), ..Message::default() };
    match &line.replaces {
        None => message.parent.clone_from(&thread.value.head),
        Some(Record { value: old, .. }) => {
            (message.parent, message.role, message.speaker) = (old.parent.clone(), old.role, old.speaker.clone())
        }
    }
    let message =
        Record::new(message_id(thread.value.tree(id), message.parent.as_deref(), &database.new_id()), message);
    let mut batch = Thread::append(&thread, &message, line.replaces.as_ref().map(|old| &*old.id))?
        .with_local(OPEN_THREAD, Some(id.into()));
    batch.local.extend(line.draft_key.map(|key| (key, None)));
    // Speaking in a thread that another tab has binned brings it back.
    batch.edits.extend(thread.value.deleted.then(|| Edit::field::<Thread>(id, "deleted", &false)).transpose()?);
    commit(&batch).await?;
    Ok(message)
}

async fn answer(activity: &Rc<Activity>, thread: &str, ask: Ask) -> Option<Trouble> {
    activity.phase.set_if_changed(Phase::Replying);
    try_answer(activity, thread, &ask).await.unwrap_or_else(|error| {
        activity.reply.set(None);
        Some(Trouble::Read { error, retry: ask })
    })
}

async fn try_answer(activity: &Rc<Activity>, id: &str, ask: &Ask) -> Result<Option<Trouble>> {
    let database = database();
    let (thread, persona, model) = futures::join!(
        database.get::<Thread>(id),
        database.get_or_default::<Persona>(Persona::ID),
        chosen_model(&database)
    );
    let thread = thread?.ok_or_else(|| Error::Missing(id.into()))?;
    let Some(model) = model? else { return Ok(None) };
    let (persona, profile, old_cut) = (persona?.value, &model.profile.value, thread.value.cut);
    activity.reply.set(Some(PendingReply::begin(
        &database,
        thread,
        ask.parent.clone(),
        ask.displaced.clone(),
        &model.model,
    )));
    wait_out_pause(activity, &model).await;
    if ask.without_pictures {
        activity.blind_model.replace(Some(model.model.clone()));
    }

    let request = PromptRequest {
        last: ask.parent.as_deref(),
        system: settings(|settings| persona.system_prompt(settings, language())),
        budget: profile.budget,
        cut: old_cut,
        with_pictures: activity.blind_model.borrow().as_ref() != Some(&model.model),
        language: language(),
        zone: &LocalZone,
    };
    let context = request.assemble(&database).await?;
    if context.cut != old_cut {
        save(Edit::field::<Thread>(id, "cut", &context.cut));
    }

    if context.prompt.turns.len() > MANY_TURNS {
        // So that reading and encoding are not one long task.
        sleep(0).await;
    }

    let (outcome, failure) = receive(activity, model.send(context.prompt, activity.signal())).await;
    let mut retry = ask.clone();
    activity.reply.update(|reply| {
        if let Some(reply) = reply {
            reply.settle(outcome, &profile.prices, context.estimate, context.previous.as_ref());
            retry.displaced = if reply.is_blank() { retry.displaced.take() } else { Some(reply.message.id.clone()) };
        }
    });
    let has_no_words = activity.reply.peek().iter().all(|reply| reply.message.value.text.trim().is_empty());
    if let Err(error) = log_reply(activity).await {
        return Ok(Some(Trouble::ReplyUnsaved(error)));
    }
    let failure =
        failure.or_else(|| (has_no_words && outcome == Outcome::Done).then(|| Failure::new(Cause::Empty, "")));
    if let Some(seconds) = failure.as_ref().and_then(|failure| failure.retry_after_seconds) {
        PAUSES.with_borrow_mut(|pauses| pauses.push((model.profile.id.clone(), now() + i64::from(seconds) * 1000)));
    }
    Ok(failure.map(|failure| Trouble::Model { failure, retry, estimate: context.estimate }))
}

async fn wait_out_pause(activity: &Activity, model: &Direct) {
    PAUSES.with_borrow_mut(|pauses| pauses.retain(|(_, end)| *end > now()));
    let end =
        PAUSES.with_borrow(|pauses| pauses.iter().filter(|(id, _)| *id == model.profile.id).map(|(_, end)| *end).max());
    while let Some(left @ 1..) = end.map(|end| end - now()).filter(|_| !activity.is_stopped()) {
        activity.phase.set_if_changed(Phase::Cooling((left + 999) / 1000));
        sleep(left.min(200)).await;
    }
    activity.phase.set_if_changed(Phase::Replying);
}

async fn log_reply(activity: &Activity) -> Result<()> {
    let held = activity.reply.peek();
    let Some(reply) = &*held else { return Ok(()) };
    if reply.is_blank() {
        activity.reply.set(None);
    }
    commit(&reply.finish()?).await.map(drop)
}
