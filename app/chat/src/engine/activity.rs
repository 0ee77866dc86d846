use std::{cell::RefCell, rc::Rc};

use llm::Failure;
use model::chat::PendingReply;
use ui::{Occupation, Shared, browser::logged, t, tell};
use web_sys::{AbortController, AbortSignal};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Idle,
    Saving,
    /// Another tab is receiving a reply in this thread.
    Queued,
    /// Seconds left of the pause that the provider asked for.
    Cooling(i64),
    Replying,
    Stalled,
    ClosingOut,
}

/// A request for a reply, kept so that it can be tried again.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ask {
    pub parent: Option<String>,
    /// The candidate that is on the path now.
    pub displaced: Option<String>,
    pub without_pictures: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Trouble {
    /// `estimate` is the size of the prompt that failed.
    Model {
        failure: Failure,
        retry: Ask,
        estimate: u64,
    },
    Read {
        error: sync::Error,
        retry: Ask,
    },
    LineUnsaved(sync::Error),
    ReplyUnsaved(sync::Error),
}

/// What this tab is doing in one thread.
#[derive(Default)]
pub struct Activity {
    pub phase: Shared<Phase>,
    /// Stays after the reply is logged, until the screen has read it from the store.
    pub reply: Shared<Option<PendingReply>>,
    pub trouble: Shared<Option<Trouble>>,
    /// The model that the person chose to send no pictures to, until they add another.
    pub(super) blind_model: RefCell<Option<String>>,
    running: RefCell<Option<(Option<AbortController>, Occupation)>>,
}

thread_local! {
    static ACTIVITIES: RefCell<Vec<(String, Rc<Activity>)>> = const { RefCell::new(Vec::new()) };
}

impl Activity {
    pub fn of(thread: &str) -> Rc<Self> {
        ACTIVITIES.with_borrow_mut(|all| {
            let index = all.iter().position(|(id, _)| id == thread).unwrap_or_else(|| {
                all.push((thread.into(), Rc::default()));
                all.len() - 1
            });
            all[index].1.clone()
        })
    }

    /// A reply that could not be saved counts, since going on would drop it from the screen.
    pub fn is_busy(&self) -> bool {
        *self.phase.get() != Phase::Idle || self.has_unsaved_reply()
    }

    pub fn has_unsaved_reply(&self) -> bool {
        matches!(*self.trouble.get(), Some(Trouble::ReplyUnsaved(_)))
    }

    pub fn explain_wait(&self) {
        // A second press of Send, a moment after the first, needs no answer.
        if *self.phase.peek() != Phase::Saving {
            tell(t("Wait for the reply, or stop it, first.", "请先等回复结束，或者停止它。"));
        }
    }

    pub fn stop(&self) {
        self.running.borrow().iter().filter_map(|(controller, _)| controller.as_ref()).for_each(AbortController::abort);
    }

    pub(super) fn begin(&self, phase: Phase) {
        self.running.replace(Some((logged(AbortController::new()), Occupation::begin())));
        // What is left of the last turn is in the store, unless that is the trouble.
        if !self.has_unsaved_reply() {
            self.reply.set_if_changed(None);
        }
        self.trouble.set_if_changed(None);
        self.phase.set(phase);
    }

    pub(super) fn end(&self, trouble: Option<Trouble>) {
        // Reloading for an update would lose a reply that is only on screen.
        self.running.borrow_mut().take_if(|_| !matches!(trouble, Some(Trouble::ReplyUnsaved(_))));
        self.trouble.set_if_changed(trouble);
        self.phase.set(Phase::Idle);
    }

    pub(super) fn signal(&self) -> Option<AbortSignal> {
        self.running.borrow().as_ref()?.0.as_ref().map(AbortController::signal)
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.signal().is_some_and(|signal| signal.aborted())
    }
}
