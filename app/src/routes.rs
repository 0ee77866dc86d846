//! Which screen is at which address, and which screens load together.

use leptos::{prelude::*, tachys::view::iterators::StaticVec};
use leptos_router::{any_nested_route::AnyNestedRoute, hooks::use_location};

use crate::{backstage, foyer, landing, not_found::NotFound, rooms::ROOMS};

/// Screens that share one chunk. The splitter makes a file for each set of chunks that have code in common, so a
/// chunk to a screen would be a hundred small downloads.
macro_rules! wing {
    ($name:ident, $module:ident: $($path:literal => $screen:path),+ $(,)?) => {
        mod $module {
            use super::*;

            fn screen_here() -> AnyView {
                let path = use_location().pathname.get_untracked();
                match path.trim_matches('/') {
                    $($path => $screen().into_any(),)+
                    _ => NotFound().into_any(),
                }
            }

            ui::screen!($name, screen_here);

            pub fn routes() -> Vec<AnyNestedRoute> {
                let route = |path: &'static str| path.split_once('/').unwrap_or((path, ""));
                [$($path),+].into_iter().map(route).map(|(folder, leaf)| $name::route(folder, leaf)).collect()
            }
        }
    };
}

wing!(Front, front: "" => foyer::FoyerScreen, "room" => landing::LandingScreen);
wing!(Chat, conversation: "chat" => chat::ChatScreen);
wing!(Back, back:
    "chat/history" => chat::HistoryScreen,
    "backstage" => backstage::IndexScreen,
    "backstage/settings" => backstage::SettingsScreen,
    "settings" => backstage::SettingsScreen,
    "backstage/character" => backstage::CharacterScreen,
    "backstage/login" => backstage::ServerScreen,
    "backstage/bin" => backstage::BinScreen,
    "backstage/ops" => backstage::OpsScreen,
    "backstage/architecture" => backstage::ArchitectureScreen,
);

pub fn all() -> StaticVec<AnyNestedRoute> {
    let rooms = ROOMS.iter().map(|room| (room.route)("room", room.id));
    [front::routes(), conversation::routes(), back::routes()]
        .into_iter()
        .flatten()
        .chain(rooms)
        .collect::<Vec<_>>()
        .into()
}
