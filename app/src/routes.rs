//! Which screen is at which address, and which screens load together.
//!
//! The splitter writes a file for each set of chunks that have code in common, so a chunk to a screen would be hundreds
//! of small downloads. Screens are therefore grouped in wings, and later chunks take in the earlier ones.

use std::hint::black_box;

use futures::future::LocalBoxFuture;
use leptos::{prelude::*, tachys::view::iterators::StaticVec};
use leptos_router::{
    ChooseView, NestedRoute, StaticSegment,
    any_nested_route::{AnyNestedRoute, IntoAnyNestedRoute},
};

use crate::{backstage, foyer, landing, not_found::NotFound, rooms};

/// Code that loads when its route is first opened. One type serves every route, so the router is compiled once.
#[derive(Clone, Copy)]
pub struct Chunk(pub fn() -> LocalBoxFuture<'static, Screen>);

type Screen = fn() -> AnyView;

impl ChooseView for Chunk {
    async fn choose(self) -> AnyView {
        let view = (self.0)().await;
        view()
    }

    async fn preload(&self) {
        (self.0)().await;
    }
}

impl Chunk {
    pub fn at(self, folder: Option<&'static str>, path: &'static str) -> AnyNestedRoute {
        let mut parts = folder.into_iter().chain(path.split('/'));
        let mut part = || StaticSegment(parts.next().unwrap_or_default());
        NestedRoute::new((part(), part(), part()), self).into_any_nested_route()
    }
}

macro_rules! chunk {
    ($name:ident, $view:expr) => {{
        #[leptos::lazy]
        fn $name() -> fn() -> AnyView {
            || $view
        }
        Chunk(|| Box::pin($name()))
    }};
}
pub(crate) use chunk;

macro_rules! wing {
    ($name:ident as $chunk:ident $(after $earlier:ident)?: $($path:literal => $screen:path),+ $(,)?) => {
        mod $name {
            use super::*;

            #[inline(never)]
            pub fn screen() -> AnyView {
                $($earlier();)?
                match &*ui::path_here() {
                    $($path => $screen().into_any(),)+
                    _ => NotFound().into_any(),
                }
            }

            pub fn routes() -> impl Iterator<Item = AnyNestedRoute> {
                [$($path),+].into_iter().map(|path| chunk!($chunk, screen()).at(None, path))
            }
        }
    };
}

wing!(entrance as the_foyer: "" => foyer::FoyerScreen);
wing!(hall as the_landing: "room" => landing::LandingScreen);
wing!(conversation as first_sight: "chat" => chat::ChatScreen);
wing!(back as back_rooms after take_in_the_chat:
    "chat/history" => chat::HistoryScreen,
    "backstage" => backstage::IndexScreen,
    "backstage/settings" => backstage::SettingsScreen,
    "settings" => backstage::SettingsScreen,
    "backstage/character" => backstage::CharacterScreen,
    "backstage/login" => backstage::ServerScreen,
    "backstage/loop" => backstage::LoopScreen,
    "backstage/bin" => backstage::BinScreen,
    "backstage/ops" => backstage::OpsScreen,
    "backstage/architecture" => backstage::ArchitectureScreen,
);

/// Makes the calling chunk share all the code of the first pages, and of what they fetch later. Whatever rooms there are,
/// that code then stays in the same few files.
pub fn take_in_the_chat() {
    if cfg!(target_family = "wasm") {
        black_box([entrance::screen as fn() -> AnyView, hall::screen, conversation::screen]);
        chat::take_in_later();
        crate::later::take_in();
    }
}

pub fn all() -> StaticVec<AnyNestedRoute> {
    entrance::routes()
        .chain(hall::routes())
        .chain(conversation::routes())
        .chain(back::routes())
        .chain(rooms::routes())
        .collect::<Vec<_>>()
        .into()
}
