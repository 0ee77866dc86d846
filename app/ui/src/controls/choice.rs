use leptos::prelude::*;

use super::field::labelled;
use crate::{Text, listed, styles::CONTROLS_FIELD};

/// One of a few, all in view. `chosen` and `on_choose` count from 0.
#[component]
pub fn Choice(
    label: Text,
    options: Vec<Text>,
    #[prop(into)] chosen: Signal<usize>,
    #[prop(into)] on_choose: Callback<(usize,)>,
) -> impl IntoView {
    let option = |(index, name): (usize, Text)| {
        view! { class=CONTROLS_FIELD,
            <button type="button" class="option" aria-pressed=move || (chosen.get() == index).to_string() on:click=move |_| on_choose.run((index,))>
                {name}
            </button>
        }
    };
    view! { class=CONTROLS_FIELD,
        <div class="field" role="group" aria-label=label>
            <span class="label" aria-hidden="true">{label}</span>
            <div class="options">{listed(options.into_iter().enumerate().map(option))}</div>
        </div>
    }
}

/// One of many, each a value and its name.
#[component]
pub fn Select(
    label: Text,
    #[prop(into)] options: Signal<Vec<(String, String)>>,
    #[prop(into)] chosen: Signal<String>,
    #[prop(into)] on_choose: Callback<(String,)>,
) -> impl IntoView {
    let option = move |(value, name): (String, String)| {
        let is_chosen = chosen.with(|chosen| *chosen == value);
        view! { <option value=value prop:selected=is_chosen>{name}</option> }
    };
    let control = view! { class=CONTROLS_FIELD,
        <select class="control" on:change=move |event| on_choose.run((event_target_value(&event),))>
            {move || listed(options.get().into_iter().map(option))}
        </select>
    };
    labelled(label, None, control.into_any())
}

#[component]
pub fn Switch(
    label: Text,
    #[prop(into)] is_on: Signal<bool>,
    #[prop(into)] on_toggle: Callback<()>,
    #[prop(optional, into)] disabled: Signal<bool>,
) -> impl IntoView {
    view! { class=CONTROLS_FIELD,
        <button type="button" class="switch" role="switch" aria-checked=move || is_on.get().to_string() disabled=move || disabled.get()
            on:click=move |_| on_toggle.run(())>
            {label}
        </button>
    }
}
