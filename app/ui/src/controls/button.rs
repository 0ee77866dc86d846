use leptos::prelude::*;
use model::settings::Theme;
use web_sys::{File, HtmlInputElement};

use crate::{Icon, Text, browser::files_of, change_settings, dynamic, listed, setting, styles::CONTROLS_BUTTON, t};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    /// The one thing to do next.
    Primary,
    Quiet,
}

impl Tone {
    fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Primary => "primary",
            Self::Quiet => "quiet",
        }
    }
}

fn icon_view(icon: Option<&'static str>) -> impl IntoView {
    listed(icon.map(|name| view! { <Icon name /> }))
}

/// `handle` is its `data-testid`.
#[component]
pub fn Button(
    label: Text,
    #[prop(into)] on_press: Callback<()>,
    #[prop(optional)] tone: Tone,
    #[prop(optional)] icon: Option<&'static str>,
    #[prop(optional)] handle: Option<&'static str>,
    #[prop(optional, into)] disabled: Signal<bool>,
) -> impl IntoView {
    view! { class=CONTROLS_BUTTON,
        <button type="button" class="button" data-tone=tone.name() data-testid=handle disabled=move || disabled.get() on:click=move |_| on_press.run(())>
            {icon_view(icon)}
            {label}
        </button>
    }
}

#[component]
pub fn LinkButton(
    label: Text,
    href: &'static str,
    #[prop(optional)] tone: Tone,
    #[prop(optional)] icon: Option<&'static str>,
) -> impl IntoView {
    view! { class=CONTROLS_BUTTON, <a class="button" data-tone=tone.name() href=href>{icon_view(icon)}{label}</a> }
}

#[component]
pub fn IconButton(
    icon: &'static str,
    label: Text,
    #[prop(into)] on_press: Callback<()>,
    #[prop(optional)] handle: Option<&'static str>,
    #[prop(optional)] disabled: bool,
) -> impl IntoView {
    view! { class=CONTROLS_BUTTON,
        <button type="button" class="bare" aria-label=label title=label data-testid=handle disabled=disabled on:click=move |_| on_press.run(())>
            <Icon name=icon />
        </button>
    }
}

#[component]
pub fn IconLink(icon: &'static str, label: Text, href: &'static str) -> impl IntoView {
    view! { class=CONTROLS_BUTTON, <a class="bare" href=href aria-label=label><Icon name=icon /></a> }
}

#[component]
pub fn ThemeButton() -> impl IntoView {
    let theme = setting(|settings| settings.theme);
    dynamic(move || {
        let (icon, label) = match theme.get() {
            Theme::Night => ("sun", t("Switch to day", "切换到昼")),
            Theme::Day => ("moon", t("Switch to night", "切换到夜")),
        };
        view! { <IconButton icon label handle="theme" on_press=|| change_settings(|settings| settings.theme = settings.theme.other()) /> }
    })
}

/// The real input lies unseen over the label, so it keeps its keyboard focus and takes dropped files.
#[component]
pub fn FileButton(
    label: Text,
    icon: &'static str,
    accept: &'static str,
    handle: &'static str,
    #[prop(into)] on_files: Callback<(Vec<File>,)>,
    #[prop(optional)] multiple: bool,
    #[prop(optional)] bare: bool,
) -> impl IntoView {
    let take = move |event: web_sys::Event| {
        let input: HtmlInputElement = event_target(&event);
        let files = files_of(input.files());
        // So that choosing the same file again counts as a change.
        input.set_value("");
        on_files.run((files,));
    };
    view! { class=CONTROLS_BUTTON,
        <label class="file" class:button=!bare class:bare=bare>
            <Icon name=icon />
            {move || if bare { "" } else { label.get() }}
            <input type="file" accept=accept multiple=multiple aria-label=label title="" data-testid=handle on:change=take />
        </label>
    }
}
