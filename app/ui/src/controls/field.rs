use leptos::prelude::*;

use crate::{Text, browser::is_plain_enter, styles::CONTROLS_FIELD};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum FieldKind {
    #[default]
    Line,
    Lines,
    Address,
    Secret,
    Number,
    Date,
    Time,
    Search,
}

#[component]
pub fn Field(
    label: Text,
    value: RwSignal<String>,
    #[prop(optional)] kind: FieldKind,
    #[prop(optional_no_strip, into)] hint: Option<Text>,
    #[prop(optional_no_strip, into)] placeholder: Option<Text>,
    #[prop(optional_no_strip, into)] handle: Option<&'static str>,
    /// Called when the person changes the text, and not when the code does.
    #[prop(optional, into)]
    on_input: Option<Callback<()>>,
    #[prop(optional, into)] on_enter: Option<Callback<()>>,
) -> impl IntoView {
    let typed = move |event: web_sys::Event| {
        value.set(event_target_value(&event));
        on_input.iter().for_each(|callback| callback.run(()));
    };
    let pressed = move |event: web_sys::KeyboardEvent| {
        on_enter.iter().filter(|_| is_plain_enter(&event)).for_each(|callback| callback.run(()))
    };
    let placeholder = move || placeholder.map(Text::get);
    let (input_type, keyboard) = match kind {
        FieldKind::Secret => ("password", None),
        FieldKind::Date => ("date", None),
        FieldKind::Time => ("time", None),
        FieldKind::Search => ("search", None),
        FieldKind::Address => ("text", Some("url")),
        FieldKind::Number => ("text", Some("decimal")),
        FieldKind::Line | FieldKind::Lines => ("text", None),
    };
    let control = if kind == FieldKind::Lines {
        view! { class=CONTROLS_FIELD,
            <textarea class="control" rows="3" placeholder=placeholder data-testid=handle prop:value=move || value.get() on:input=typed></textarea>
        }
        .into_any()
    } else {
        view! { class=CONTROLS_FIELD,
            <input class="control" type=input_type inputmode=keyboard autocomplete="off" spellcheck="false" placeholder=placeholder
                data-testid=handle prop:value=move || value.get() on:input=typed on:keydown=pressed />
        }
        .into_any()
    };
    labelled(label, hint, control)
}

pub(super) fn labelled(label: Text, hint: Option<Text>, control: AnyView) -> impl IntoView {
    view! { class=CONTROLS_FIELD,
        <div class="field">
            <label><span class="label">{label}</span>{control}</label>
            {hint.map(|hint| view! { <crate::Hint>{hint}</crate::Hint> })}
        </div>
    }
}
