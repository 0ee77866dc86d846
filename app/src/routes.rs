//! Which screen is at which address, and which screens load together.
//!
//! The splitter writes a file for each set of chunks that have code in common, so a chunk to a screen would be hundreds
//! of small downloads. Screens are therefore grouped in wings, and later chunks take in the earlier ones.

use std::hint::black_box;

use leptos::{prelude::*, tachys::view::iterators::StaticVec};
use leptos_router::{any_nested_route::AnyNestedRoute, hooks::use_location};

use crate::{backstage, foyer, landing, not_found::NotFound, rooms};

/// Declares code that loads when its route is first opened.
macro_rules! chunk {
    ($name:ident, $view:expr) => {
        pub struct $name;

        #[leptos_router::lazy_route]
        impl leptos_router::LazyRoute for $name {
            fn data() -> Self {
                Self
            }

            fn view(_this: Self) -> AnyView {
                let view: fn() -> AnyView = $view;
                view()
            }
        }

        impl $name {
            fn route(path: &'static str) -> AnyNestedRoute {
                use leptos_router::{Lazy, NestedRoute, StaticSegment, any_nested_route::IntoAnyNestedRoute};
                let mut parts = path.split('/');
                let mut part = || StaticSegment(parts.next().unwrap_or_default());
                NestedRoute::new((part(), part(), part()), Lazy::<Self>::new()).into_any_nested_route()
            }
        }
    };
}
pub(crate) use chunk;

macro_rules! wing {
    ($name:ident $(after $earlier:ident)?, $here:ident: $($path:literal => $screen:path),+ $(,)?) => {
        #[inline(never)]
        fn $here() -> AnyView {
            $($earlier();)?
            match use_location().pathname.get_untracked().trim_matches('/') {
                $($path => $screen().into_any(),)+
                _ => NotFound().into_any(),
            }
        }

        chunk!($name, $here);

        impl $name {
            fn routes() -> Vec<AnyNestedRoute> {
                [$($path),+].map(Self::route).into()
            }
        }
    };
}

wing!(Front, front: "" => foyer::FoyerScreen, "room" => landing::LandingScreen);
wing!(Chat, conversation: "chat" => chat::ChatScreen);
wing!(Back after take_in_the_chat, back:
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

/// Makes the calling chunk share all the code of the first pages, and of what they fetch later. Whatever rooms there are,
/// that code then stays in the same few files.
pub fn take_in_the_chat() {
    black_box([front as fn() -> AnyView, conversation]);
    chat::take_in_later();
    crate::later::take_in();
}

pub fn all() -> StaticVec<AnyNestedRoute> {
    [Front::routes(), Chat::routes(), Back::routes(), rooms::routes()].into_iter().flatten().collect::<Vec<_>>().into()
}
