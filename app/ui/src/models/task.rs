//! Asking the companion for something from a room: with the persona, recall and the chosen model.

use futures::{FutureExt, future::LocalBoxFuture};
use leptos::{prelude::*, task::spawn_local};
use llm::{Prompt, Turn};
use model::{chat::clock_note, persona::Persona};
use recall::{Question, Recollection};
use web_sys::AbortController;

use super::{Model, chosen_model, explain_in_a_line};
use crate::{
    Button, Hint, LocalZone, Occupation, Text,
    browser::{logged, now},
    complain, database, dynamic, facts_of_today, language, maybe,
    remembering::library,
    settings, t,
};

/// What a room asks.
#[derive(Default)]
pub struct Errand {
    pub turns: Vec<Turn>,
    /// What to recall by.
    pub about: String,
    /// No record is recalled that has this id, or is part of the one that has.
    pub apart_from: Option<String>,
}

impl Errand {
    pub fn new(about: &str, request: &str) -> Self {
        Self {
            turns: vec![Turn { text: model::words::joined("\n\n", [about, request]), ..Turn::default() }],
            about: about.into(),
            apart_from: None,
        }
    }

    #[must_use]
    pub fn showing(mut self, pictures: Vec<Vec<u8>>) -> Self {
        self.turns[0].pictures = pictures;
        self
    }

    #[must_use]
    pub fn of(self, id: String) -> Self {
        Self { apart_from: Some(id), ..self }
    }

    async fn prompt(self, model: &Model) -> sync::Result<Prompt> {
        let (database, budget, language) = (database(), model.profile.value.budget, language());
        let (persona, facts, library) = (
            Persona::in_use(&database, &settings(Clone::clone)).await?.value,
            facts_of_today().await?,
            library().await?,
        );
        let question = Question { said: &self.about, before: &[], now: now(), zone: &LocalZone };
        let mut recalled = library
            .recall(
                &database,
                &Recollection {
                    question,
                    heads: &[],
                    cut: 0,
                    known: &[],
                    facts: &facts,
                    context: None,
                    budget,
                    language,
                },
            )
            .await?;
        recalled.retain(|key| key.split('/').nth(1) != self.apart_from.as_deref());
        Ok(Prompt {
            system: settings(|settings| persona.system_prompt(settings, language))
                + &library.standing(budget, language),
            turns: self.turns,
            note: recalled.note(&[], language) + &clock_note(now(), &LocalZone, language, None),
        })
    }
}

/// One at a time. It goes on if its screen closes. A failure is shown, and the cost is counted.
#[derive(Clone, Copy)]
pub struct Task {
    pub is_running: RwSignal<bool>,
    words: RwSignal<String>,
    stop: StoredValue<Option<AbortController>, LocalStorage>,
}

impl Default for Task {
    fn default() -> Self {
        Self { is_running: RwSignal::default(), words: RwSignal::default(), stop: StoredValue::new_local(None) }
    }
}

type Take = Box<dyn FnOnce(&str) -> Option<()>>;

impl Task {
    /// `take` is given the answer, and gives `None` if it is not in the form that was asked for.
    pub fn run(
        self,
        errand: impl Future<Output = sync::Result<Errand>> + 'static,
        take: impl FnOnce(&str) -> Option<()> + 'static,
    ) {
        self.begin(errand.boxed_local(), Box::new(take));
    }

    /// Stores the answer in one field of a record. What was there can be had back.
    pub fn write<T: sync::Collection>(
        self,
        id: String,
        field: &'static str,
        errand: impl Future<Output = sync::Result<Errand>> + 'static,
    ) {
        self.run(errand, move |answer| {
            replace(T::NAME, id, field, answer.into());
            Some(())
        });
    }

    fn begin(self, errand: LocalBoxFuture<'static, sync::Result<Errand>>, take: Take) {
        if self.is_running.try_update(|is| std::mem::replace(is, true)) == Some(true) {
            return;
        }
        let stop = logged(AbortController::new());
        self.stop.try_set_value(stop.clone());
        spawn_local(async move {
            let (_occupation, told, signal) =
                (Occupation::begin(), |error: sync::Error| error.to_string(), stop.map(|stop| stop.signal()));
            let asked = async {
                let model = chosen_model(&database())
                    .await
                    .map_err(told)?
                    .ok_or(t("No model is set up.", "还没有配置模型。"))?;
                let prompt = errand.await.map_err(told)?.prompt(&model).await.map_err(told)?;
                let answer = model
                    .ask(prompt, signal.clone(), &|words| drop(self.words.try_set(words.into())))
                    .await
                    .map_err(|failure| explain_in_a_line(&failure))?;
                let answer = Some(answer.trim())
                    .filter(|answer| !answer.is_empty())
                    .ok_or(super::explain(llm::Cause::Empty).0)?;
                take(answer).ok_or_else(|| {
                    t("The answer was not in the form that was asked for: {}", "回答的格式不对：{}")
                        .with(&[&markdown::plain(answer, 120)])
                })
            };
            if let Some(why) = asked.await.err().filter(|_| !signal.as_ref().is_some_and(web_sys::AbortSignal::aborted))
            {
                complain(t("Nothing was written. {}", "没有写下任何内容。{}").with(&[&why]));
            }
            self.words.try_set(String::new());
            self.is_running.try_set(false);
        });
    }

    /// The button that asks, which stops it while it runs.
    pub fn button(self, label: Text, ask: impl Fn() + Send + Sync + 'static) -> AnyView {
        let ask = Callback::new(move |()| ask());
        dynamic(move || match self.is_running.get() {
            true => {
                view! { <Button label=t("Stop", "停止") icon="stop" on_press=move || self.stop.with_value(|stop| stop.iter().for_each(AbortController::abort)) /> }
            }
            false => view! { <Button label icon="star" on_press=ask /> },
        })
    }

    /// The answer as it arrives.
    pub fn arriving(self) -> AnyView {
        let words = move || Some(self.words.get()).filter(|words| !words.is_empty()).unwrap_or_else(|| "…".into());
        maybe(move || {
            self.is_running
                .get()
                .then(|| view! { <div data-testid="arriving" aria-busy="true"><Hint>{words}</Hint></div> })
        })
    }
}

fn replace(collection: &'static str, id: String, field: &'static str, text: String) {
    crate::attempt(async move {
        let before = database()
            .get_untyped(collection, &id)
            .await?
            .and_then(|record| record.field::<String>(field))
            .unwrap_or_default();
        crate::commit(&sync::Edit::untyped(collection, &id, field, &text)?.into()).await?;
        if !before.trim().is_empty() {
            crate::tell_with_undo(t("It was written anew.", "已重新写过。"), move || {
                crate::save(sync::Edit::untyped(collection, &id, field, &before))
            });
        }
        Ok(())
    });
}
