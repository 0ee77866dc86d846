//! The house: its router, the list of rooms, the foyer, the landing and backstage.

mod backstage;
mod broken;
mod foyer;
mod keeping;
mod landing;
mod later;
mod not_found;
mod pwa;
mod reminders;
mod rooms;
mod routes;

pub mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

pub use broken::Broken;
use leptos::prelude::*;
use leptos_router::components::{FlatRoutes, RouteChildren, Router};
pub use rooms::{TODAY, sources};
pub use ui::ICONS;
use ui::{Toasts, open_dialogs};

/// Every component's scoped sheet, which the server hashes and serves as one file. A room's loads with its code.
pub fn component_css() -> String {
    [ui::styles::CSS, styles::CSS, chat::styles::CSS].concat()
}

#[component]
pub fn App() -> impl IntoView {
    ui::install_offerings(&rooms::OFFERINGS, later::DEFERRED);
    pwa::once_ready();
    keeping::start_once_ready();
    view! {
        <Router>
            <FlatRoutes fallback=not_found::NotFound children=RouteChildren::to_children(routes::all) />
        </Router>
        <Toasts shown=Signal::derive(|| open_dialogs() == 0)>
            <pwa::UpdateOffer />
        </Toasts>
    }
}
