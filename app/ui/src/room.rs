use futures::future::LocalBoxFuture;
use leptos_router::any_nested_route::AnyNestedRoute;
use sync::{Database, Result};

use crate::Text;

/// All that the house knows about a room. See `docs/addons.md`.
#[derive(Clone, Copy)]
pub struct Room {
    /// It opens at `/room/<id>`. People's choices are stored under it, so it never changes.
    pub id: &'static str,
    pub name: Text,
    /// The tile that it takes until the person says otherwise, from 0. `None` is a link at the foot.
    pub default_tile: Option<usize>,
    /// The collections that `line` reads.
    pub topics: &'static [&'static str],
    /// The live line on its tile. This loads with the landing, so keep it small.
    pub line: fn(Database) -> LocalBoxFuture<'static, Result<String>>,
    /// Its scoped sheets.
    pub css: &'static str,
    /// From [`screen!`](crate::screen): `Screen::route`.
    pub route: fn(&'static str, &'static str) -> AnyNestedRoute,
}

impl Room {
    pub fn path(&self) -> String {
        format!("/room/{}", self.id)
    }
}

/// Declares a screen whose code loads when it is first opened: `screen!(Study, StudyRoom);`.
#[macro_export]
macro_rules! screen {
    ($name:ident, $view:path) => {
        pub struct $name;

        #[leptos_router::lazy_route]
        impl leptos_router::LazyRoute for $name {
            fn data() -> Self {
                Self
            }

            fn view(_this: Self) -> leptos::prelude::AnyView {
                leptos::prelude::IntoAny::into_any($view())
            }
        }

        impl $name {
            /// At `/<folder>/<leaf>`. Either may be empty.
            pub fn route(folder: &'static str, leaf: &'static str) -> leptos_router::any_nested_route::AnyNestedRoute {
                use leptos_router::{Lazy, NestedRoute, StaticSegment, any_nested_route::IntoAnyNestedRoute};
                NestedRoute::new((StaticSegment(folder), StaticSegment(leaf)), Lazy::<Self>::new())
                    .into_any_nested_route()
            }
        }
    };
}
