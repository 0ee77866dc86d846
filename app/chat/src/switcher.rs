use leptos::prelude::*;
use model::profile::{ModelChoice, Profile};
use sync::Record;
use ui::{Icon, ReadError, change_settings, listed, maybe, t};

use crate::{later, session::Session, styles::SWITCHER};

/// Settings, with the way back to the chat once a model is saved.
pub const SET_UP: &str = "/backstage/settings?then=chat";

#[component]
pub fn Switcher() -> impl IntoView {
    let session = Session::current();
    let chosen = Memo::new(move |_| session.model().map(|(profile, choice)| (profile.value.label(), choice)));
    let control = move || {
        match session.profiles.map(|_| session.has_model.get()) {
        None => ().into_any(),
        Some(false) => view! { class=SWITCHER, <a class="current" href=SET_UP>{t("Choose a model", "选择一个模型")}</a> }.into_any(),
        Some(true) => view! { class=SWITCHER,
            <label class="current">
                <span aria-hidden="true">{move || chosen.get().map(|(profile, choice)| format!("{profile} · {}", ui::models::model_name(&choice.model))).unwrap_or_default()}</span>
                <Icon name="down" />
                {later::model_list}
            </label>
        }
        .into_any(),
    }
    };
    view! { class=SWITCHER,
        <ReadError of=session.profiles.reading />
        <div class="switcher">{control}{later::sync_status}</div>
    }
}

pub fn model_list() -> impl IntoView {
    let session = Session::current();
    let chosen = Memo::new(move |_| session.model().map(|(_, choice)| choice));
    let group = move |profile: &Record<Profile>| {
        let option = |model: &String| {
            let is_chosen = chosen
                .with(|chosen| chosen.iter().any(|choice| choice.profile == profile.id && choice.model == *model));
            view! { <option value=format!("{} {model}", profile.id) prop:selected=is_chosen>{ui::models::model_name(model).to_owned()}</option> }
        };
        view! { <optgroup label=profile.value.label()>{listed(profile.value.models.iter().map(option))}</optgroup> }
    };
    let choose = |event: web_sys::Event| {
        let value = event_target_value(&event);
        let choice =
            value.split_once(' ').map(|(profile, model)| ModelChoice { profile: profile.into(), model: model.into() });
        change_settings(|settings| settings.model = choice);
    };
    view! { class=SWITCHER,
        <select aria-label=t("Model", "模型") data-testid="model" on:change=choose>
            {maybe(move || session.profiles.map(|profiles| listed(profiles.iter().map(group))))}
        </select>
    }
}
