//! What is in the composer. Each thread has its own, kept on this device.

use leptos::{prelude::*, task::spawn_local};
use model::picture::Picture;
use serde::{Deserialize, Serialize};
use sync::{Batch, Database, Result};
use ui::{
    attempt,
    browser::{keep_while_shown, on_leaving, sleep},
    commit_surely, live,
};

use crate::session::{Session, resolve};

const PAUSE_BEFORE_SAVING: i64 = 400;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Words {
    pub text: String,
    pub pictures: Vec<Picture>,
}

#[derive(Default)]
struct Keeping {
    /// The key that `words` belong under.
    key: Option<String>,
    is_unsaved: bool,
    is_timer_set: bool,
}

#[derive(Clone, Copy)]
pub struct Draft {
    pub words: RwSignal<Words>,
    /// How many pictures are still being prepared.
    pub preparing: RwSignal<u32>,
    pub reading: ui::Reading,
    keeping: StoredValue<Keeping>,
}

impl Draft {
    pub fn new(session: Session) -> Self {
        let is_blank = Memo::new(move |_| session.shown.map(|shown| shown.thread.value.is_blank()) == Some(true));
        // The last thread that was shown unasked, as when the open one is deleted elsewhere.
        let fallback = Memo::new(move |before: Option<&Option<String>>| {
            let id = session.id.get();
            if id == session.wanted.get_untracked() { before.cloned().flatten() } else { id }
        });
        // It finds the thread for itself, so as to be read beside the messages and not after them.
        let stored = live(&[], move |database| {
            let wanted = session.wanted.get();
            is_blank.get();
            fallback.track();
            async move {
                let thread = resolve(&database, wanted).await?;
                // A blank window's draft has one key, so that it comes back in the next blank window.
                let key = format!("draft/{}", if thread.value.is_blank() { "" } else { &thread.id });
                let words = Words::read(&database, &key).await?;
                Ok((thread.id, key, words))
            }
        });
        let draft = Self {
            words: RwSignal::default(),
            preparing: RwSignal::new(0),
            reading: stored.reading,
            keeping: StoredValue::default(),
        };
        Effect::new(move |before: Option<Option<String>>| {
            let (thread, key, words) = stored.value.get()?;
            match before.flatten() {
                // Anything typed before the draft was read goes after it.
                None => draft.words.update(|typed| typed.put_first(words)),
                Some(before) if before != thread => {
                    draft.flush();
                    draft.words.set(words);
                }
                // Its window is no longer blank, so the draft moves to the thread's own key.
                Some(_) => {
                    if let Some(old) = draft.key().filter(|old| *old != key) {
                        attempt(store(old, Words::default()));
                        draft.save_soon();
                    }
                }
            }
            draft.keeping.update_value(|keeping| keeping.key = Some(key));
            draft.flush();
            Some(thread)
        });
        keep_while_shown(move || on_leaving(move || draft.flush_on_leaving()));
        on_cleanup(move || draft.flush_on_leaving());
        draft
    }

    pub fn current() -> Self {
        expect_context()
    }

    pub fn key(self) -> Option<String> {
        self.keeping.with_value(|keeping| keeping.key.clone())
    }

    pub fn change(self, change: impl FnOnce(&mut Words)) {
        self.words.try_update(change);
        self.save_soon();
    }

    fn save_soon(self) {
        let needs_timer = self.keeping.try_update_value(|keeping| {
            keeping.is_unsaved = true;
            !std::mem::replace(&mut keeping.is_timer_set, true)
        });
        if needs_timer == Some(true) {
            spawn_local(async move {
                sleep(PAUSE_BEFORE_SAVING).await;
                self.keeping.try_update_value(|keeping| keeping.is_timer_set = false);
                self.flush();
            });
        }
    }

    /// Removes what has been sent or taken back, and leaves anything typed since.
    pub fn remove(self, gone: &Words) {
        self.change(|words| {
            words.remove(gone);
        });
        self.flush();
    }

    fn flush(self) {
        let due = self
            .keeping
            .try_update_value(|keeping| keeping.key.clone().filter(|_| std::mem::take(&mut keeping.is_unsaved)));
        if let Some((key, words)) = due.flatten().zip(self.words.try_get_untracked()) {
            attempt(async move {
                store(key, words).await.inspect_err(|_| {
                    self.keeping.try_update_value(|keeping| keeping.is_unsaved = true).unwrap_or_default()
                })
            });
        }
    }

    /// Even if it was saved, since another tab on the same thread may have written over it.
    fn flush_on_leaving(self) {
        let has_words = self.words.try_with_untracked(|words| *words != Words::default()) == Some(true);
        self.keeping.try_update_value(|keeping| keeping.is_unsaved |= has_words);
        self.flush();
    }
}

pub async fn store(key: String, words: Words) -> Result<()> {
    commit_surely(&Batch::default().with_local(key, words.to_stored()?)).await.map(drop)
}

impl Words {
    /// Says whether these words began with `gone`.
    pub fn remove(&mut self, gone: &Self) -> bool {
        self.pictures.retain(|picture| !gone.pictures.contains(picture));
        let rest = self.text.strip_prefix(&gone.text).map(|rest| rest.trim_start().to_owned());
        rest.map(|rest| self.text = rest).is_some()
    }

    pub async fn read(database: &Database, key: &str) -> Result<Self> {
        Ok(database.local(key).await?.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
    }

    /// `None` if there is nothing to keep.
    pub fn to_stored(&self) -> Result<Option<String>> {
        Ok((*self != Self::default()).then(|| serde_json::to_string(self)).transpose()?)
    }

    pub fn put_first(&mut self, first: Self) {
        let gap = if first.text.is_empty() || self.text.is_empty() { "" } else { "\n" };
        self.text = format!("{}{gap}{}", first.text, self.text);
        self.pictures.splice(..0, first.pictures);
    }
}
