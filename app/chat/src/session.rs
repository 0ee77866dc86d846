//! What the chat screen has open, shared by its parts.

use std::rc::Rc;

use leptos::prelude::*;
use model::{
    chat::{Message, OPEN_THREAD, Page, Thread, Trail, depth_of, open_thread},
    profile::{ModelChoice, Profile, chosen},
};
use sync::{Batch, Collection, Database, Record, Result};
use ui::{
    Live, database, live,
    models::{PROFILE_TOPICS, profiles},
    save, settings, t, tell,
};

use crate::engine::{Activity, Ask, ask_again};

/// Enough to fill a screen, as a rule. If they do not, more follow at once.
const FIRST_SIGHT: u32 = 6;
/// How many more messages are read at each step back.
pub const STRIDE: u32 = 16;

#[derive(Clone, PartialEq)]
pub struct Shown {
    pub thread: Record<Thread>,
    pub page: Page,
    /// Nothing follows the page.
    pub is_at_end: bool,
}

/// Which stretch of the path is read.
#[derive(Clone, Copy, PartialEq)]
pub struct Stretch {
    /// The depth of its last message. `None` follows the head.
    pub last: Option<u32>,
    pub count: u32,
}

impl Stretch {
    pub const END: Self = Self { last: None, count: FIRST_SIGHT };

    pub fn around(message: &str) -> Self {
        Self { last: Some(depth_of(message) + STRIDE), count: 2 * STRIDE }
    }
}

/// Where to scroll to, once it is drawn.
#[derive(Clone, PartialEq)]
pub enum Landing {
    End,
    Message(String),
    /// A candidate that takes its sibling's place, and the handle of the arrow that led to it.
    Candidate(String, &'static str),
}

#[derive(Clone, Copy)]
pub struct Session {
    /// The thread that was asked for. Until one is, the screen opens the last.
    pub wanted: RwSignal<Option<String>>,
    /// The thread that is on screen.
    pub id: Memo<Option<String>>,
    pub stretch: RwSignal<Stretch>,
    pub landing: RwSignal<Option<Landing>>,
    pub shown: Live<Shown>,
    pub profiles: Live<Vec<Record<Profile>>>,
    pub is_busy: Memo<bool>,
    pub has_model: Memo<bool>,
}

impl Session {
    pub fn new(wanted: Option<String>) -> Self {
        let (wanted, stretch, answering) = (RwSignal::new(wanted), RwSignal::new(Stretch::END), RwSignal::new(None));
        let shown = follow(wanted, stretch, answering.read_only());
        let id = Memo::new(move |_| shown.map(|shown| shown.thread.id.clone()));
        let activity = move || id.with(|id| id.as_deref().map(Activity::of));
        // While another candidate streams, the path is shown up to the message that it answers.
        Effect::new(move || {
            let reply = activity().filter(|activity| activity.is_busy()).map(|activity| activity.reply.get());
            let again = reply.as_deref().and_then(Option::as_ref).filter(|reply| reply.displaced.is_some());
            let again = again.map(|reply| (reply.thread.id.clone(), reply.message.value.parent.clone()));
            if answering.with_untracked(|answering| *answering != again) {
                answering.set(again);
            }
        });
        let profiles = live(PROFILE_TOPICS, profiles);
        let has_model = Memo::new(move |_| profiles.map(|profiles| chosen(profiles, None).is_some()).unwrap_or(false));
        let is_busy = Memo::new(move |_| activity().is_some_and(|activity| activity.is_busy()));
        Self { wanted, id, stretch, landing: RwSignal::new(None), shown, profiles, is_busy, has_model }
    }

    pub fn current() -> Self {
        expect_context()
    }

    pub fn activity(self) -> Option<Rc<Activity>> {
        self.id.with(|id| id.as_deref().map(Activity::of))
    }

    /// As it is on screen, without subscribing.
    pub fn thread(self) -> Option<Record<Thread>> {
        self.shown.peek(|shown| shown.thread.clone())
    }

    pub fn model(self) -> Option<(Record<Profile>, ModelChoice)> {
        let choice = settings(|settings| settings.model.clone());
        self.profiles.map(|profiles| {
            let (profile, model) = chosen(profiles, choice.as_ref())?;
            Some((profile.clone(), ModelChoice { profile: profile.id.clone(), model: model.into() }))
        })?
    }

    /// The thread, unless a reply is under way in it, in which case the person is told to wait.
    pub fn thread_if_idle(self) -> Option<Record<Thread>> {
        if self.is_busy.get_untracked() {
            untrack(|| self.activity()).iter().for_each(|activity| activity.explain_wait());
            return None;
        }
        self.thread()
    }

    pub fn ask(self, ask: Ask) {
        if !self.has_model.get_untracked() {
            tell(t("Choose a model first.", "请先选择一个模型。"));
        } else if let Some(thread) = self.thread_if_idle() {
            ask_again(thread.id, ask);
            self.go_to_end();
        }
    }

    /// A failure belongs to the branch on which it happened.
    pub fn leave_branch(self) {
        self.id.try_get_untracked().flatten().iter().for_each(|id| Activity::of(id).trouble.set_if_changed(None));
    }

    pub fn open(self, id: String) {
        save(Ok(Batch::default().with_local(OPEN_THREAD, Some(id.clone()))));
        self.wanted.try_set(Some(id));
        self.go_to_end();
    }

    pub fn open_new_window(self) {
        self.open(database().new_id());
    }

    pub fn go_to_end(self) {
        self.landing.try_set(Some(Landing::End));
        self.stretch.try_maybe_update(|stretch| (stretch.last.take().is_some(), ()));
    }
}

pub async fn resolve(database: &Database, wanted: Option<String>) -> Result<Record<Thread>> {
    match wanted {
        Some(id) => match database.get(&id).await? {
            None if database.is_forgotten::<Thread>(&id).await? => open_thread(database).await,
            found => Ok(found.unwrap_or_else(|| Record::new(id, Thread::default()))),
        },
        None => open_thread(database).await,
    }
}

/// `answering` is a thread and the message to show it up to, in place of its head.
fn follow(
    wanted: RwSignal<Option<String>>,
    stretch: RwSignal<Stretch>,
    answering: ReadSignal<Option<(String, Option<String>)>>,
) -> Live<Shown> {
    let trail = StoredValue::new(Trail::default());
    live(&[Thread::NAME, Message::NAME], move |database| {
        let (known, Stretch { last, count }, answering) = (wanted.get(), stretch.get(), answering.get());
        async move {
            let thread = resolve(&database, known).await?;
            let id = thread.id.clone();
            // From now on, what another tab opens does not move this one.
            // A window that nobody asked for and nothing was said in gives way to what a first sync brings.
            if !thread.value.is_blank() {
                wanted.try_update_untracked(|wanted| *wanted = wanted.take().or(Some(id.clone())));
            }
            let end = answering
                .filter(|(thread, _)| *thread == id)
                .map_or_else(|| thread.value.head.clone(), |(_, parent)| parent);
            let mut last_id = end.clone();
            if let Some((end, depth)) = end.as_ref().zip(last) {
                let mut walked = trail.try_update_value(std::mem::take).unwrap_or_default();
                last_id = Some(walked.at(&database, end, depth).await?);
                trail.try_set_value(walked);
            }
            let page = Page::read(&database, &thread, last_id.as_deref(), count).await?;
            Ok(Shown { thread, page, is_at_end: last_id == end })
        }
    })
}
