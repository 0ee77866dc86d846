//! Taking in a reply: every event at once, but paints and checkpoints at a steady pace.

use std::{cell::Cell, pin::pin, rc::Rc};

use futures::{
    StreamExt,
    future::{Either, select},
    stream::LocalBoxStream,
};
use leptos::task::spawn_local;
use llm::{Cause, Ending, Event, Failure};
use model::{chat::Outcome, time::Millis};
use ui::{
    browser::{now, on_leaving, sleep},
    commit_surely, t,
};

use super::{Activity, Phase};

/// Faster than anyone reads, and a fraction of the cost of painting every frame.
const PAINT_EVERY: Millis = 100;
const CHECKPOINT_EVERY: Millis = 500;
const STALL_AFTER: Millis = 20_000;

#[derive(Default)]
struct Receiver {
    activity: Rc<Activity>,
    heard_at: Cell<Millis>,
    checkpointed_at: Cell<Millis>,
    is_painted: Cell<bool>,
    is_checkpointed: Cell<bool>,
    is_over: Cell<bool>,
}

pub(super) async fn receive(
    activity: &Rc<Activity>,
    events: LocalBoxStream<'static, Result<Event, Failure>>,
) -> (Outcome, Option<Failure>) {
    let receiver = Rc::new(Receiver { activity: activity.clone(), heard_at: now().into(), ..Receiver::default() });
    let leaving = receiver.clone();
    let _leaving = on_leaving(move || leaving.checkpoint());
    receiver.checkpoint();
    let ending = match select(pin!(receiver.listen(events)), pin!(receiver.keep_pace())).await {
        Either::Left((ending, _)) | Either::Right((ending, _)) => ending,
    };
    receiver.is_over.set(true);
    receiver.close_tools();
    let failed = |outcome, cause| (outcome, Some(Failure::new(cause, "")));
    match ending {
        Ok(None) => (Outcome::Stopped, None),
        Ok(Some(Ending::Complete)) => (Outcome::Done, None),
        Ok(Some(Ending::OutOfRoom)) => failed(Outcome::CutOff, Cause::OutOfRoom),
        Ok(Some(Ending::Refused)) => failed(Outcome::Failed, Cause::Refused),
        Err(failure) => (if failure.cause == Cause::CutOff { Outcome::CutOff } else { Outcome::Failed }, Some(failure)),
    }
}

impl Receiver {
    async fn listen(
        self: &Rc<Self>,
        mut events: LocalBoxStream<'static, Result<Event, Failure>>,
    ) -> Result<Option<Ending>, Failure> {
        while let Some(event) = events.next().await {
            let (event, time) = (event?, now());
            if let Event::Done(ending) = event {
                return Ok(Some(ending));
            }
            self.heard_at.set(time);
            self.is_painted.set(false);
            self.is_checkpointed.set(false);
            self.activity.reply.update_silently(|reply| {
                reply.iter_mut().zip([event]).for_each(|(reply, event)| reply.absorb(event, time))
            });
            // Here as well as on the timer, which a hidden tab may hardly get.
            self.checkpoint_if_due(time);
        }
        Ok(None)
    }

    /// Never returns.
    async fn keep_pace<T>(self: &Rc<Self>) -> T {
        loop {
            sleep(PAINT_EVERY).await;
            let (time, heard_at) = (now(), self.heard_at.get());
            let seconds = || {
                self.activity.reply.peek().iter().find_map(|reply| Some(reply.message.value.thinking_millis? / 1000))
            };
            let before = seconds();
            self.activity.reply.update_silently(|reply| reply.iter_mut().for_each(|reply| reply.tick(time)));
            if !self.is_painted.replace(true) || seconds() != before {
                self.activity.reply.notify();
            }
            self.checkpoint_if_due(time);
            self.activity.phase.set_if_changed(if time - heard_at > STALL_AFTER {
                Phase::Stalled
            } else {
                Phase::Replying
            });
        }
    }

    fn checkpoint_if_due(self: &Rc<Self>, time: Millis) {
        if time - self.checkpointed_at.get() >= CHECKPOINT_EVERY {
            self.checkpoint();
        }
    }

    fn checkpoint(self: &Rc<Self>) {
        if self.activity.reply.peek().iter().all(|reply| reply.is_blank() && !reply.is_job)
            || self.is_checkpointed.replace(true)
        {
            return;
        }
        self.checkpointed_at.set(now());
        let receiver = self.clone();
        spawn_local(async move {
            let batch =
                receiver.activity.reply.peek().iter().find(|_| !receiver.is_over.get()).map(|reply| reply.checkpoint());
            // The reply goes on regardless. If the store stays unwritable, logging it will say so.
            if let Some(batch) = batch
                && let Err(error) = async { commit_surely(&batch?).await }.await
            {
                web_sys::console::warn_1(&error.to_string().into());
            }
        });
    }

    /// Nothing will answer a tool call once the reply is over.
    fn close_tools(&self) {
        self.activity.reply.update_silently(|reply| {
            let why = match reply
                .iter()
                .any(|reply| reply.message.value.receipt.iter().any(|receipt| receipt.session.is_some()))
            {
                true => t("The turn ended before it did.", "这一轮结束时它还没有完成。"),
                false => t("Not run: this connection has no tools.", "未执行：这个连接没有工具可用。"),
            };
            for tool in
                reply.iter_mut().flat_map(|reply| &mut reply.message.value.tools).filter(|tool| tool.ended.is_none())
            {
                tool.ended = Some(now());
                tool.error = Some(why.into());
            }
        });
    }
}
