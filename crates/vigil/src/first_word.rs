//! Writing first, in the current thread.

use household::vigil::{Ending, Terms};
use llm::Turn;
use model::{
    chat::{Message, PromptRequest, Role, Thread, message_id},
    memory::Mute,
};
use recall::Errand;
use sync::{Collection, Record};

use crate::{
    occasion::Standing,
    round::{Begun, Halt},
};

/// In tokens, of the end of the thread.
const HISTORY: u32 = 5000;
const PASS: &str = "[PASS]";

fn request(about: &str) -> String {
    let reason = if about.is_empty() { "They have invited you to." } else { about };
    format!(
        "[From the app, not from them: you may write first now. {reason} If you have something worth saying, write it as one short message \
         in your own voice and their language. Ask for nothing, never remark on how long they have been away or on a message that they have \
         not answered, and make it easy to leave unanswered. If it has been talked of already, or silence is kinder, answer only {PASS}.]"
    )
}

pub async fn write(begun: &mut Begun<'_>) -> Result<(), Halt> {
    let database = begun.here.database();
    let before = Standing::read(database).await?;
    let head = before.thread.as_ref().and_then(|thread| thread.value.head.clone());
    let prompt = begun.here.in_scene(begun.profile.budget, async |scene| {
        let (budget, moment) = (Some(scene.budget.map_or(HISTORY, |budget| HISTORY.min(budget / 2))), scene.moment);
        let (last, system, language, zone) = (head.as_deref(), String::new(), moment.language, moment.zone);
        let muted = Mute::keys(database).await?;
        let left_out: &[_] = &muted.iter().filter_map(|key| key.strip_prefix("messages/")).collect::<Vec<_>>();
        let history = PromptRequest {
            last,
            newest: None,
            left_out,
            system,
            budget,
            cut: None,
            with_pictures: false,
            language,
            zone,
        };
        let mut turns = history.assemble(database).await?.prompt.turns;
        // The last turn is the person's own, or else only a cue to go on.
        let is_persons = match &head {
            Some(head) => database.get::<Message>(head).await?.is_some_and(|message| message.value.role == Role::User),
            None => false,
        };
        let own = turns.pop().filter(|_| is_persons).map(|turn| turn.text).unwrap_or_default();
        turns.push(Turn {
            text: model::words::joined("\n\n", [&own, &request(&begun.occasion.about)]),
            ..Turn::default()
        });
        Errand { turns, about: begun.occasion.about.clone(), apart_from: None }.prompt(scene).await
    });
    let prompt = prompt.await?;
    let (answer, receipt) = begun.ask(prompt).await?;
    let text = answer.trim();
    if text.is_empty()
        || text.to_uppercase().contains(PASS)
        || text.trim_matches(|c: char| !c.is_alphanumeric()) == "PASS"
    {
        return Ok(());
    }

    let (after, moment) = (Standing::read(database).await?, begun.here.moment());
    let terms = database.get_or_default::<Terms>(Terms::ID).await?.value;
    let is_welcome = begun.run.was_asked || (terms.is_on && !terms.is_quiet(moment.zone.local(moment.now).time()));
    if !is_welcome || after.thread != before.thread || after.last_spoke != before.last_spoke {
        return Err(Halt::Ended(Ending::Overtaken));
    }
    let thread = after.thread.unwrap_or_else(|| Record::new(database.new_id(), Thread::default()));
    let id = message_id(thread.value.tree(&thread.id), head.as_deref(), &database.new_id());
    let (role, at, receipt) = (Role::Assistant, moment.now, Some(receipt));
    let message =
        Message { parent: head, thread: thread.id.clone(), role, at, text: text.into(), receipt, ..Message::default() };
    Ok(begun.keep(Thread::append(&thread, &Record::new(id, message), None)?, &[Message::NAME]).await?)
}
