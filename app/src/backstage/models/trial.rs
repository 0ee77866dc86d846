//! Trying a profile before it is saved: fetching its models, and having one answer.

use futures::StreamExt;
use leptos::{prelude::*, task::spawn_local};
use llm::{Event, Failure, Prompt, Turn};
use model::{profile::Profile, remote::TurnRequest};
use sync::Record;
use ui::{
    Button, Field, FieldKind, Hint, Notice, Row,
    browser::{logged, sleep},
    listed,
    models::{FailureNotice, Model, list_models},
    t,
};
use web_sys::AbortController;

use super::form::Form;
use crate::styles::BACKSTAGE_MODELS_MODELS as SHEET;

const PATIENCE: i64 = 45_000;
/// A longer list gets a filter.
const FEW_MODELS: usize = 12;

#[derive(Clone, PartialEq)]
enum Outcome {
    Untried,
    Waiting,
    Incomplete(String),
    Failed(Failure),
    Listed(Vec<String>),
    Answered(String),
    Silent,
}

/// Stops at the first word, which proves the address, the key and the model at next to no cost.
async fn greet(profile: Profile, key: String) -> Outcome {
    let model = profile.models[0].clone();
    let provider = Model { profile: Record::new("", profile), name: model.clone(), key };
    let Some(stop) = logged(AbortController::new()) else { return Outcome::Silent };
    let prompt = Prompt { turns: vec![Turn { text: "Say hello.".into(), ..Turn::default() }], ..Prompt::default() };
    let mut events = provider
        .send(TurnRequest { prompt, ..TurnRequest::default() }, Some(stop.signal()))
        .filter(|event| std::future::ready(!matches!(event, Ok(Event::Usage(_)))));
    let timed = stop.clone();
    spawn_local(async move {
        sleep(PATIENCE).await;
        timed.abort();
    });
    let first = events.next().await;
    stop.abort();
    match first {
        Some(Ok(Event::Done(_))) => Outcome::Failed(Failure::new(llm::Cause::Empty, "")),
        Some(Ok(_)) => Outcome::Answered(model),
        Some(Err(failure)) => Outcome::Failed(failure),
        None => Outcome::Silent,
    }
}

#[component]
pub fn Trial(form: Form) -> impl IntoView {
    let outcome = RwSignal::new(Outcome::Untried);
    let run = move |is_listing: bool| {
        let (profile, key) = (if is_listing { form.read() } else { form.read_complete() }, form.key.get_untracked());
        outcome.set(Outcome::Waiting);
        spawn_local(async move {
            outcome.try_set(match profile {
                Err(why) => Outcome::Incomplete(why),
                Ok(profile) if is_listing => {
                    list_models(&profile, &key).await.map_or_else(Outcome::Failed, Outcome::Listed)
                }
                Ok(profile) => greet(profile, key).await,
            });
        });
    };
    let shown = move || {
        match outcome.get() {
        Outcome::Untried => ().into_any(),
        Outcome::Waiting => view! { <Hint>{t("Asking…", "正在连接…")}</Hint> }.into_any(),
        Outcome::Incomplete(detail) => view! { <Notice title=t("Something is missing", "还缺一点东西") advice=t("Nothing was sent.", "什么都没有发送。") detail /> }.into_any(),
        Outcome::Failed(failure) => view! { <FailureNotice failure /> }.into_any(),
        Outcome::Silent => view! { <Notice title=t("No answer came", "没有等到回应") advice=t("A local model may still be loading. Try again.", "本地模型可能还在加载，请再试一次。") /> }.into_any(),
        Outcome::Answered(model) => view! { class=SHEET, <p class="saved" data-testid="profile-works">{t("It works: {} answered.", "连接成功：{} 回应了。").with(&[&model])}</p> }.into_any(),
        Outcome::Listed(models) if models.is_empty() => view! { <Hint>{t("The endpoint lists no models.", "这个端点没有列出任何模型。")}</Hint> }.into_any(),
        Outcome::Listed(models) => view! { <Offered form models /> }.into_any(),
    }
    };
    view! {
        <Row>
            <Button label=t("Fetch models", "获取模型") handle="profile-fetch" on_press=move || run(true) />
            <Button label=t("Test connection", "测试连接") handle="profile-test" on_press=move || run(false) />
        </Row>
        <div aria-live="polite">{shown}</div>
    }
}

#[component]
fn Offered(form: Form, models: Vec<String>) -> impl IntoView {
    let (filter, is_long) = (RwSignal::new(String::new()), models.len() > FEW_MODELS);
    if let ([only], true) = (&*models, untrack(|| form.model_list().is_empty())) {
        form.models.set(only.clone());
    }
    let chosen = Memo::new(move |_| form.model_list());
    let chip = move |model: String| {
        let name = StoredValue::new(model.clone());
        let toggle = move |_| {
            let (mut list, name) = (chosen.get_untracked(), name.get_value());
            if list.contains(&name) {
                list.retain(|kept| *kept != name)
            } else {
                list.push(name)
            }
            form.models.set(list.join("\n"));
        };
        view! { class=SHEET,
            <button type="button" class="chip" on:click=toggle aria-pressed=move || chosen.with(|chosen| chosen.contains(&name.get_value())).to_string()
                hidden=move || !name.get_value().to_ascii_lowercase().contains(filter.get().to_ascii_lowercase().trim())>
                {model}
            </button>
        }
    };
    view! { class=SHEET,
        <div class="more">
            <Hint>{t("Choose the ones that you want.", "点选你想用的模型。")}</Hint>
            {is_long.then(|| view! { <Field label=t("Filter", "筛选") kind=FieldKind::Search value=filter /> })}
            <div class="chips" data-testid="offered-models">{listed(models.into_iter().map(chip))}</div>
        </div>
    }
}
