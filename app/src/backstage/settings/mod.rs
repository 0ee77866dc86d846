//! Everything here saves as it is changed, but for a model's profile, which is saved whole.

mod device;
mod foyer;
mod people;
mod place;
mod tiles;

use leptos::prelude::*;
use ui::{Frame, t};

pub use self::device::ask_to_keep_storage;
use super::models::Models;

#[component]
pub fn SettingsScreen() -> impl IntoView {
    view! {
        <Frame title=t("Settings", "设置") latin="ORDINATIO" back="/backstage">
            <Models />
            <people::People />
            <people::LanguageAndTime />
            <foyer::FoyerSettings />
            <tiles::Tiles />
            <device::Device />
        </Frame>
    }
}
