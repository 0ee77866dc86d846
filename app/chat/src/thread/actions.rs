//! What can be done with a stored message.

use std::cell::Cell;

use household::{Kept, keepsakes::Keepsake};
use leptos::{prelude::*, task::spawn_local};
use model::chat::{Line, Role, Thread, bring_on_path, fork, rewind, switch_to};
use sync::{Batch, Edit, Result};
use ui::{
    Confirm, attempt,
    browser::{describe, focus_on, now, property, settled},
    commit, complain, database, save, t, tell, tell_with_undo,
};
use wasm_bindgen::{JsCast, JsValue};

use crate::{
    draft::{Draft, Words},
    engine::{Activity, Ask},
    listening,
    session::{Landing, Session, Stretch},
};

const DOUBLE_CLICK: i64 = 500;

thread_local! {
    static LAST_FORK: Cell<i64> = const { Cell::new(0) };
}

#[derive(Clone, Copy)]
pub struct Actions {
    pub session: Session,
    pub draft: Draft,
    pub line: StoredValue<Line>,
}

impl Actions {
    /// A press can wait for its code to load, and the message may have left the screen by then.
    pub fn if_still_shown(self, act: impl FnOnce(Self)) {
        if !self.line.is_disposed() {
            act(self);
        }
    }

    fn id(self) -> String {
        self.line.with_value(|line| line.message.id.clone())
    }

    /// Which candidate this is, from 0, and of how many.
    pub fn position(self) -> (usize, usize) {
        self.line.with_value(|line| {
            (line.candidates.iter().position(|id| *id == line.message.id).unwrap_or(0), line.candidates.len())
        })
    }

    pub fn copy(self) {
        let text = self.line.with_value(|line| line.message.value.text.clone());
        let clipboard = property(&window().navigator(), "clipboard").ok_or_else(|| JsValue::from("it needs HTTPS"));
        let written = clipboard.map(|clipboard| clipboard.unchecked_into::<web_sys::Clipboard>().write_text(&text));
        spawn_local(async {
            match settled::<JsValue>(written).await {
                Ok(_) => tell(t("Copied", "已复制")),
                Err(error) => complain(
                    t(
                        "The browser would not copy. Select the text instead. ({})",
                        "浏览器不允许复制，请手动选取文字。（{}）",
                    )
                    .with(&[&describe(&error)]),
                ),
            }
        });
    }

    pub fn listen(self) {
        self.line.with_value(|line| listening::toggle(line.message.id.clone(), &line.message.value.text));
    }

    pub fn keep(self) {
        let message = self.line.with_value(|line| line.message.clone());
        let speaker = ui::settings(|settings| message.value.speaker(settings, ui::language()).to_owned());
        let (id, keepsake) =
            (database().new_id(), Keepsake::of(&message, &speaker).made_at(message.value.at, &ui::LocalZone));
        attempt(async move {
            commit(&Edit::put(&id, &keepsake)?.into()).await?;
            tell_with_undo(t("Kept among the keepsakes.", "已留作信物。"), move || {
                save(Edit::field::<Keepsake>(&id, "deleted", &true))
            });
            Ok(())
        });
    }

    pub fn fork(self) {
        let is_double_click = now() - LAST_FORK.replace(now()) < DOUBLE_CLICK;
        let Some(thread) = self.session.thread().filter(|_| !is_double_click) else { return };
        let forked = self.line.with_value(|line| fork(&database(), &thread, &line.message));
        attempt(async move {
            commit(&Edit::put(&forked.id, &forked.value)?.into()).await?;
            self.session.open(forked.id);
            tell(t("This is a new branch. The other is in history.", "这是新的一支，原来那支在历史里。"));
            Ok(())
        });
    }

    fn rewind(self) {
        let (Some(thread), id) = (self.session.thread_if_idle(), self.id()) else { return };
        attempt(async move {
            let (batch, prompt) = rewind(&database(), &thread, &id).await?;
            commit(&batch).await?;
            let words = prompt.map(|prompt| Words { text: prompt.text, pictures: prompt.pictures }).unwrap_or_default();
            self.draft.change(|typed| typed.put_first(words.clone()));
            focus_on("[data-testid=composer]");
            self.session.leave_branch();
            self.session.go_to_end();
            tell_with_undo(t("Rewound", "已回拨"), move || {
                let activity = Activity::of(&thread.id);
                if activity.is_busy() {
                    return activity.explain_wait();
                }
                let restore = |field, value| Edit::field::<Thread>(&thread.id, field, &value);
                let edits = [
                    restore("head", thread.value.head.clone()),
                    restore("preview", Some(thread.value.preview.clone())),
                ];
                save(edits.into_iter().collect::<Result<_>>().map(|edits| Batch { edits, ..Batch::default() }));
                if self.session.id.try_get_untracked().flatten().as_ref() == Some(&thread.id) {
                    self.draft.remove(&words);
                }
            });
            Ok(())
        });
    }

    pub fn regenerate(self) {
        let parent = self.line.with_value(|line| line.message.value.parent.clone());
        // This message is about to leave the screen, and the keyboard's place would go with it.
        focus_on("[data-testid=thread]");
        self.session.ask(Ask { parent, displaced: Some(self.id()), ..Ask::default() });
    }

    /// Goes to the next or the previous candidate. Past the last reply, it asks for another.
    pub fn turn(self, step: i32) {
        let (position, count) = self.position();
        let (target, is_reply) = self.line.with_value(|line| {
            (
                position.checked_add_signed(step as isize).and_then(|index| line.candidates.get(index).cloned()),
                line.message.value.role == Role::Assistant,
            )
        });
        if is_reply && step > 0 && position + 1 == count {
            return self.regenerate();
        }
        let Some(target) = target else { return };
        let (Some(thread), leaving, session) = (self.session.thread_if_idle(), self.id(), self.session) else { return };
        attempt(async move {
            commit(&switch_to(&database(), &thread, Some(&leaving), &target).await?).await?;
            session.leave_branch();
            // The new branch may be far longer, and the reader stays where they are.
            session.stretch.try_set(Stretch::around(&target));
            session.landing.try_set(Some(Landing::Candidate(target, if step > 0 { "next" } else { "previous" })));
            Ok(())
        });
    }
}

/// Scrolls to a message, changing branch if it is on another.
pub fn reveal(session: Session, thread: String, message: String) {
    attempt(async move {
        let database = database();
        commit(&bring_on_path(&database, &database.get_or_default(&thread).await?, &message).await?).await?;
        session.stretch.try_set(Stretch::around(&message));
        session.landing.try_set(Some(Landing::Message(message)));
        Ok(())
    });
}

pub fn confirm_rewind(actions: Actions, open: RwSignal<bool>) -> impl IntoView {
    let answered = move |is_agreed: bool| {
        open.set(false);
        if is_agreed {
            actions.rewind();
        }
    };
    let body = t(
        "This reply and all after it leave the conversation, and the line that led to it returns to the composer.",
        "这条回复和它之后的内容会离开对话，引出它的那句话会回到输入框。",
    );
    view! { <Confirm title=t("Rewind?", "回拨？") body action=t("Rewind", "回拨") on_answer=answered /> }
}
