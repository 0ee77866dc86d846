//! Asking the companion for something from a room: with the persona, what it always remembers, and the chosen model.

use leptos::{prelude::*, task::spawn_local};
use llm::Prompt;
use model::persona::Persona;

use super::{chosen_model, explain_in_a_line};
use crate::{Occupation, complain, database, language, remembering::library, settings, t};

/// One at a time. A failure is shown, and the cost is counted.
#[derive(Clone, Copy, Default)]
pub struct Task {
    pub is_running: RwSignal<bool>,
}

impl Task {
    /// `prompt` is given the system prompt. `take` is given the answer, and says what is wrong with it, if anything.
    pub fn run(
        self,
        prompt: impl AsyncFnOnce(String) -> sync::Result<Prompt> + 'static,
        take: impl FnOnce(&str) -> Option<()> + 'static,
    ) {
        self.is_running.set(true);
        spawn_local(async move {
            let (_occupation, database, told) =
                (Occupation::begin(), database(), |error: sync::Error| error.to_string());
            let asked = async {
                let model =
                    chosen_model(&database).await.map_err(told)?.ok_or(t("No model is set up.", "还没有配置模型。"))?;
                let persona = database.get_or_default::<Persona>(Persona::ID).await.map_err(told)?.value;
                let standing = library().await.map_err(told)?.standing(model.profile.value.budget, language());
                let prompt = prompt(settings(|settings| persona.system_prompt(settings, language())) + &standing)
                    .await
                    .map_err(told)?;
                let answer = model.ask(prompt, None).await.map_err(|failure| explain_in_a_line(&failure))?;
                take(&answer).ok_or_else(|| {
                    t("The answer was not in the form that was asked for: {}", "回答的格式不对：{}")
                        .with(&[&markdown::plain(&answer, 120)])
                })
            };
            if let Err(why) = asked.await {
                complain(t("Nothing was written. {}", "没有写下任何内容。{}").with(&[&why]));
            }
            self.is_running.try_set(false);
        });
    }
}
