//! Asking the chosen model, and storing what it says.

use std::{cell::RefCell, rc::Rc};

use futures::StreamExt;
use llm::{Cause, Failure};
use model::{
    chat::{Context, Message, Outcome, PendingReply, PromptRequest, Receipt, Thread, estimate_tokens, message_id},
    core::{Owed, add_to_prompt, standing_key},
    persona::Persona,
    remote::{Route, TurnRequest},
};
use recall::{Question, Recollection};
use sync::{Collection, Edit, Record, Result, record_key};
use ui::{
    LocalZone, attempt,
    browser::{now, sleep},
    commit, database, language,
    models::{Events, Model, chosen_model, dismiss_job, follow_job},
    remembering::library_within,
    save,
    server::core,
    settings,
};

use super::{Activity, Ask, Phase, Trouble, receiving::receive};

const MANY_TURNS: usize = 2000;
/// After this, a turn goes with what has been indexed so far.
const PATIENCE_FOR_INDEX: i64 = 3000;

thread_local! {
    /// For each profile that has asked for a pause, when that ends.
    static PAUSES: RefCell<Vec<(String, i64)>> = const { RefCell::new(Vec::new()) };
}

/// Who will answer.
#[derive(Clone)]
pub(super) struct Voice {
    pub model: Model,
    persona: Persona,
}

pub(super) struct Prepared {
    model: Model,
    context: Context,
    reply_id: String,
    recalled: Vec<String>,
    note_if_resumed: Option<String>,
    /// kimi-core adds to a prompt only where no CLI's own harness would do so again.
    takes_core: bool,
}

impl Voice {
    /// `None` if no model is set up.
    pub async fn read() -> Result<Option<Self>> {
        let database = database();
        let settings = settings(Clone::clone);
        let (persona, model) = futures::join!(Persona::in_use(&database, &settings), chosen_model(&database));
        let persona = persona?.value;
        Ok(model?.map(|model| Self { model, persona }))
    }

    pub async fn prepare(
        self,
        activity: &Activity,
        thread: &Record<Thread>,
        last: Option<&str>,
        newest: Option<&Record<Message>>,
    ) -> Result<Prepared> {
        let (library, budget) = (library_within(PATIENCE_FOR_INDEX).await?, self.model.profile.value.budget);
        let request = PromptRequest {
            last,
            newest,
            left_out: &[],
            system: settings(|settings| self.persona.system_prompt(settings, language()))
                + &library.standing(budget, language()),
            budget,
            cut: thread.value.cut,
            with_pictures: activity.blind_model.borrow().as_ref() != Some(&self.model.name),
            language: language(),
            zone: &LocalZone,
        };
        let store = database();
        let (context, facts) = futures::join!(request.assemble(&store), ui::facts_of_today());
        let mut context = context?;
        let said: Vec<_> = context.prompt.turns.iter().rev().take(3).map(|turn| &*turn.text).collect();
        let turn = Recollection {
            question: Question { said: said[0], before: &said[1..], now: now(), zone: &LocalZone },
            // What an edit or another try takes the place of is left out too.
            heads: &last.into_iter().chain(thread.value.head.as_deref()).collect::<Vec<_>>(),
            cut: context.cut.map_or(0, |cut| cut.depth),
            known: &Vec::from_iter(newest.map(|newest| record_key(Message::NAME, &newest.id))),
            facts: &facts?,
            context: Some(&context),
            budget,
            language: language(),
        };
        let recalled = library.recall(&database(), &turn).await?;
        drop(library);
        context.prompt.note.insert_str(0, &settings(|settings| self.persona.afterword(settings, language())));
        let note_if_resumed =
            (!context.told.is_empty()).then(|| recalled.note(&context.told, language()) + &context.prompt.note);
        let note = recalled.note(&[], language());
        context.prompt.note.insert_str(0, &note);
        context.estimate += estimate_tokens(&note);
        if context.prompt.turns.len() > MANY_TURNS {
            // So that reading and encoding are not one long task.
            sleep(0).await;
        }
        let parent = newest.map(|newest| &*newest.id).or(last);
        Ok(Prepared {
            reply_id: message_id(thread.value.tree(&thread.id), parent, &database().new_id()),
            takes_core: thread.value.is_for_recall()
                && self.model.profile.value.route.is_none_or(|route| route == Route::Gateway),
            recalled: recalled.keys(),
            note_if_resumed,
            model: self.model,
            context,
        })
    }
}

impl Prepared {
    /// Nothing leaves the device for this, so it lacks what kimi-core would find.
    pub async fn into_prompt(self, thread: &str) -> Result<llm::Prompt> {
        let (mut prompt, standing) = (self.context.prompt, database().local(&standing_key(thread)).await?);
        add_to_prompt(&mut prompt, &standing.filter(|_| self.takes_core).unwrap_or_default(), "", language());
        Ok(prompt)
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

async fn converse(activity: &Rc<Activity>, id: &str, ask: &Ask, prepared: Prepared) -> Result<Option<Trouble>> {
    let Prepared {
        model,
        context: Context { mut prompt, cut, size, estimate, previous, resume, .. },
        reply_id,
        recalled,
        note_if_resumed,
        takes_core,
    } = prepared;
    wait_out_pause(activity, &model).await;
    let lacked_core = takes_core && ui::server::is_signed_in() && !core::add_context(&mut prompt, id).await?;
    let request = TurnRequest {
        job: reply_id.clone(),
        prompt,
        thread: Some(id.into()),
        resume,
        note_if_resumed,
        ..TurnRequest::default()
    };
    let events = model.send(request, activity.signal());
    let thread = database().get_or_default::<Thread>(id).await?;
    if cut != thread.value.cut {
        save(Edit::field::<Thread>(id, "cut", &cut));
    }
    let receipt = Receipt { model: model.name.clone(), estimate, lacked_core, recalled, ..Receipt::default() };
    let message = Message { parent: ask.parent.clone(), at: now(), receipt: Some(receipt), ..Message::default() };
    let reply =
        PendingReply::begin(thread, Record::new(reply_id, message), ask.displaced.clone(), &model.profile.value);
    let trouble = hear_out(activity, reply, events, ask.clone(), previous.as_ref(), size).await;
    if let Some(Trouble::Model { failure: Failure { retry_after_seconds: Some(seconds), .. }, .. }) = &trouble {
        PAUSES.with_borrow_mut(|pauses| pauses.push((model.profile.id.clone(), now() + i64::from(*seconds) * 1000)));
    }
    Ok(trouble)
}

/// Goes on with a job that a closed page began. What that page had heard stands until the server answers.
pub(super) async fn take_up(activity: &Rc<Activity>, reply: PendingReply) -> Option<Trouble> {
    let mut unheard = Some(activity.clone());
    let events = follow_job(reply.message.id.clone(), activity.signal()).inspect(move |event| {
        if let Some(activity) = unheard.take().filter(|_| event.is_ok()) {
            activity.reply.update_silently(|reply| reply.iter_mut().for_each(PendingReply::rewind));
        }
    });
    let ask = Ask { parent: reply.message.value.parent.clone(), displaced: reply.displaced.clone(), ..Ask::default() };
    let size = reply.message.value.receipt.as_ref().map_or(0, |receipt| receipt.estimate);
    hear_out(activity, reply, events.boxed_local(), ask, None, size).await
}

async fn hear_out(
    activity: &Rc<Activity>,
    reply: PendingReply,
    events: Events,
    mut retry: Ask,
    previous: Option<&Receipt>,
    size: u64,
) -> Option<Trouble> {
    activity.reply.set(Some(reply));
    let (outcome, failure) = receive(activity, events).await;
    let mut has_words = false;
    activity.reply.update(|reply| {
        if let Some(reply) = reply {
            reply.settle(outcome, previous);
            has_words = !reply.message.value.text.trim().is_empty();
            retry.displaced = if reply.is_blank() { retry.displaced.take() } else { Some(reply.message.id.clone()) };
        }
    });
    if let Err(error) = log_reply(activity).await {
        return Some(Trouble::ReplyUnsaved(error));
    }
    let failure = failure.or_else(|| (!has_words && outcome == Outcome::Done).then(|| Failure::new(Cause::Empty, "")));
    failure.map(|failure| Trouble::Model { failure, retry, estimate: size })
}

async fn wait_out_pause(activity: &Activity, model: &Model) {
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
    let (mut batch, Record { id, value: message, .. }) = (reply.finish()?, &reply.message);
    let turn = message.parent.iter().chain([id]).filter(|_| message.outcome == Outcome::Done);
    let owed =
        Owed::note(&database(), turn.map(|id| Owed { id: id.clone(), is_memory: false, at: message.at }).collect())
            .await?;
    let is_owed = !owed.is_empty();
    batch.local.extend(owed);
    commit(&batch).await?;
    if reply.is_job {
        dismiss_job(id.clone());
    }
    if is_owed {
        attempt(core::write_back());
    }
    Ok(())
}
