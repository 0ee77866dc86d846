//! The house: its router, the list of rooms, the foyer, the landing and backstage.

mod backstage;
mod broken;
mod foyer;
mod landing;
mod not_found;
mod pwa;
mod rooms;

pub mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

pub use broken::Broken;
use leptos::{prelude::*, tachys::view::iterators::StaticVec};
use leptos_router::{
    any_nested_route::AnyNestedRoute,
    components::{FlatRoutes, RouteChildren, Router},
};
use ui::{Toasts, open_dialogs};

ui::screen!(Foyer, foyer::FoyerScreen);
ui::screen!(Landing, landing::LandingScreen);

fn routes() -> StaticVec<AnyNestedRoute> {
    let house = [
        Foyer::route("", ""),
        Landing::route("room", ""),
        chat::Chat::route("chat", ""),
        chat::History::route("chat", "history"),
        backstage::Index::route("backstage", ""),
        backstage::SettingsPage::route("backstage", "settings"),
        backstage::SettingsPage::route("settings", ""),
        backstage::Character::route("backstage", "character"),
        backstage::Ops::route("backstage", "ops"),
        backstage::Architecture::route("backstage", "architecture"),
    ];
    house.into_iter().chain(rooms::ROOMS.iter().map(|room| (room.route)("room", room.id))).collect::<Vec<_>>().into()
}

/// Every component's scoped sheet, which the server hashes and serves as one file.
pub fn component_css() -> String {
    [ui::styles::CSS, styles::CSS, chat::styles::CSS]
        .into_iter()
        .chain(rooms::ROOMS.iter().map(|room| room.css))
        .collect()
}

#[component]
pub fn App() -> impl IntoView {
    pwa::once_ready();
    view! {
        <Router>
            <FlatRoutes fallback=not_found::NotFound children=RouteChildren::to_children(routes) />
        </Router>
        <Toasts shown=Signal::derive(|| open_dialogs() == 0)>
            <pwa::UpdateOffer />
        </Toasts>
    }
}
