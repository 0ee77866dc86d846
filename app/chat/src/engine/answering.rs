//! Asking the chosen model, and storing what it says.

use std::{cell::RefCell, rc::Rc};

use llm::{Cause, Failure};
use model::{
    chat::{Context, Message, Outcome, PendingReply, PromptRequest, Thread},
    persona::Persona,
};
use sync::{Edit, Record, Result};
use ui::{
    LocalZone,
    browser::{now, sleep},
    commit, database, language,
    models::{Direct, Provider, chosen_model},
    save, settings,
};

use super::{Activity, Ask, Phase, Trouble, receiving::receive};

const MANY_TURNS: usize = 2000;

thread_local! {
    /// For each profile that has asked for a pause, when that ends.
    static PAUSES: RefCell<Vec<(String, i64)>> = const { RefCell::new(Vec::new()) };
}

/// Who will answer.
pub(super) struct Voice {
    pub model: Direct,
    persona: Persona,
}

pub(super) type Prepared = (Direct, Context);

impl Voice {
    /// `None` if no model is set up.
    pub async fn read() -> Result<Option<Self>> {
        let database = database();
        let (persona, model) = futures::join!(database.get_or_default::<Persona>(Persona::ID), chosen_model(&database));
        let persona = persona?.value;
        Ok(model?.map(|model| Self { model, persona }))
    }

    pub async fn prepare(
        self,
        activity: &Activity,
        thread: &Thread,
        last: Option<&str>,
        newest: Option<&Record<Message>>,
    ) -> Result<Prepared> {
        let request = PromptRequest {
            last,
            newest,
            system: settings(|settings| self.persona.system_prompt(settings, language())),
            budget: self.model.profile.value.budget,
            cut: thread.cut,
            with_pictures: activity.blind_model.borrow().as_ref() != Some(&self.model.model),
            language: language(),
            zone: &LocalZone,
        };
        let context = request.assemble(&database()).await?;
        if context.prompt.turns.len() > MANY_TURNS {
            // So that reading and encoding are not one long task.
            sleep(0).await;
        }
        Ok((self.model, context))
    }
}

pub(super) async fn answer(
    activity: &Rc<Activity>,
    thread: &str,
    ask: Ask,
    prepared: Result<Option<Prepared>>,
) -> Option<Trouble> {
    let outcome = match prepared.transpose()? {
        Ok(prepared) => converse(activity, thread, &ask, prepared).await,
        Err(error) => Err(error),
    };
    outcome.unwrap_or_else(|error| {
        activity.stop();
        Some(Trouble::Read { error, retry: ask })
    })
}

async fn converse(activity: &Rc<Activity>, id: &str, ask: &Ask, (model, context): Prepared) -> Result<Option<Trouble>> {
    wait_out_pause(activity, &model).await;
    let (events, database) = (model.send(context.prompt, activity.signal()), database());
    let thread = database.get_or_default::<Thread>(id).await?;
    if context.cut != thread.value.cut {
        save(Edit::field::<Thread>(id, "cut", &context.cut));
    }
    activity.reply.set(Some(PendingReply::begin(
        &database,
        thread,
        ask.parent.clone(),
        ask.displaced.clone(),
        &model.model,
        model.profile.value.prices,
    )));

    let (outcome, failure) = receive(activity, events).await;
    let (mut retry, mut has_words) = (ask.clone(), false);
    activity.reply.update(|reply| {
        if let Some(reply) = reply {
            reply.settle(outcome, context.estimate, context.previous.as_ref());
            has_words = !reply.message.value.text.trim().is_empty();
            retry.displaced = if reply.is_blank() { retry.displaced.take() } else { Some(reply.message.id.clone()) };
        }
    });
    if let Err(error) = log_reply(activity).await {
        return Ok(Some(Trouble::ReplyUnsaved(error)));
    }
    let failure = failure.or_else(|| (!has_words && outcome == Outcome::Done).then(|| Failure::new(Cause::Empty, "")));
    if let Some(seconds) = failure.as_ref().and_then(|failure| failure.retry_after_seconds) {
        PAUSES.with_borrow_mut(|pauses| pauses.push((model.profile.id.clone(), now() + i64::from(seconds) * 1000)));
    }
    Ok(failure.map(|failure| Trouble::Model { failure, retry, estimate: context.size }))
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

pub(super) async fn log_reply(activity: &Activity) -> Result<()> {
    let held = activity.reply.peek();
    let Some(reply) = &*held else { return Ok(()) };
    if reply.is_blank() {
        activity.reply.set(None);
    }
    commit(&reply.finish()?).await.map(drop)
}
