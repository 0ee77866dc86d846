//! The house: its router, the list of rooms, the foyer, the landing and backstage.

mod backstage;
mod broken;
mod foyer;
mod keeping;
mod landing;
mod not_found;
mod pwa;
mod rooms;
mod routes;

pub mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

pub use broken::Broken;
use leptos::prelude::*;
use leptos_router::components::{FlatRoutes, RouteChildren, Router};
pub use ui::ICONS;
use ui::{Toasts, open_dialogs};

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
    keeping::sync_once_ready();
    view! {
        <Router>
            <FlatRoutes fallback=not_found::NotFound children=RouteChildren::to_children(routes::all) />
        </Router>
        <Toasts shown=Signal::derive(|| open_dialogs() == 0)>
            <pwa::UpdateOffer />
        </Toasts>
    }
}
