//! Asking the companion for something from a room: with the persona, recall and the chosen model.

use futures::{FutureExt, future::LocalBoxFuture};
use leptos::{prelude::*, task::spawn_local};
use llm::Prompt;
use recall::{Errand, Scene};
use web_sys::{AbortController, AbortSignal};

use super::{Model, chosen_model, explain_in_a_line};
use crate::{
    Button, Hint, Occupation, Text, browser::logged, complain, database, dynamic, facts_of_today, maybe, moment,
    remembering::library, t,
};

/// The chosen model, for a task that is under way. Each error is a sentence for the person.
pub struct Asking {
    model: Model,
    stop: Option<AbortSignal>,
    words: RwSignal<String>,
}

impl Asking {
    /// Others wait for the library meanwhile, so ask no model in `work`.
    pub async fn in_scene<T>(&self, work: impl AsyncFnOnce(Scene<'_>) -> sync::Result<T>) -> Result<T, String> {
        let done = async {
            let (database, facts, library) = (database(), facts_of_today().await?, library().await?);
            work(Scene {
                database: &database,
                library: &library,
                facts: &facts,
                moment: moment(),
                budget: self.model.profile.value.budget,
            })
            .await
        };
        done.await.map_err(|error| error.to_string())
    }

    pub async fn ask(&self, prompt: Prompt) -> Result<String, String> {
        let answer = self.model.ask(prompt, self.stop.clone(), &|words| drop(self.words.try_set(words.into()))).await;
        let answer = answer.map_err(|failure| explain_in_a_line(&failure))?;
        Some(answer.trim().to_owned())
            .filter(|answer| !answer.is_empty())
            .ok_or(super::explain(llm::Cause::Empty).0.into())
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(AbortSignal::aborted)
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

type Work = Box<dyn FnOnce(Asking) -> LocalBoxFuture<'static, Result<(), String>>>;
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
        self.carry_out(Box::new(|asking| {
            Box::pin(async move {
                let errand = errand.await.map_err(|error| error.to_string())?;
                let answer = asking.ask(asking.in_scene(async |scene| errand.prompt(scene).await).await?).await?;
                take(&answer).ok_or_else(|| {
                    t("The answer was not in the form that was asked for: {}", "回答的格式不对：{}")
                        .with(&[&markdown::plain(&answer, 120)])
                })
            })
        }));
    }

    /// For work that may take more than one answer.
    pub fn carry_out(self, work: Work) {
        if self.is_running.try_update(|is| std::mem::replace(is, true)) == Some(true) {
            return;
        }
        let stop = logged(AbortController::new());
        self.stop.try_set_value(stop.clone());
        spawn_local(async move {
            let (_occupation, stop) = (Occupation::begin(), stop.map(|stop| stop.signal()));
            let asked = async {
                let model = chosen_model(&database()).await.map_err(|error| error.to_string())?;
                let model = model
                    .ok_or(t("Set up a model first, in Backstage → Settings.", "请先到“后台 → 设置”里配置模型。"))?;
                work(Asking { model, stop: stop.clone(), words: self.words }).await
            };
            if let Some(why) = asked.await.err().filter(|_| !stop.as_ref().is_some_and(AbortSignal::aborted)) {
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
