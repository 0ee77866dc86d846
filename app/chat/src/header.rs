use leptos::prelude::*;
use ui::{IconButton, IconLink, ThemeButton, maybe, settings, t};

use crate::{later, session::Session, styles::HEADER};

#[component]
pub fn Header() -> impl IntoView {
    let session = Session::current();
    let (is_renaming, is_drawer_open) = (RwSignal::new(false), RwSignal::new(false));
    let title = Memo::new(move |_| session.shown.map(|shown| shown.thread.value.name().to_owned()).unwrap_or_default());
    let is_blank = Memo::new(move |_| session.shown.map(|shown| shown.thread.value.is_blank()).unwrap_or(true));
    let name = move || {
        Some(title.get()).filter(|title| !title.is_empty()).unwrap_or_else(|| t("A new window", "新的一窗").into())
    };
    view! { class=HEADER,
        <header>
            <IconLink icon="back" label=t("Back to the room", "回到房间") href="/room" />
            <h1>
                <button type="button" data-personal data-testid="title" title=t("Rename", "重命名") disabled=move || is_blank.get() on:click=move |_| is_renaming.set(true)>
                    <span class="companion">{move || settings(|settings| settings.companion().to_owned())}</span>
                    <span class="title">{name}</span>
                </button>
            </h1>
            <ThemeButton />
            <IconButton icon="more" label=t("More", "更多") handle="more" on_press=move || is_drawer_open.set(true) />
        </header>
        {maybe(move || is_renaming.get().then(|| later::rename(is_renaming)))}
        {maybe(move || is_drawer_open.get().then(|| later::drawer(is_drawer_open)))}
    }
}
