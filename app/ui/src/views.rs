//! The changing parts of a view, all as one type.
//!
//! Leptos compiles its building, updating and hydrating code again for every closure, `Option`, `Vec` and `For` that
//! stands in a view, at some kilobytes each. These compile it once.

use std::sync::{Arc, Mutex};

use leptos::{prelude::*, tachys::reactive_graph::SharedReactiveFunction};

type Draw = Box<dyn FnOnce() -> AnyView + Send>;

pub fn dynamic<V: IntoAny>(view: impl Fn() -> V + Send + 'static) -> AnyView {
    let erased: SharedReactiveFunction<AnyView> = Arc::new(Mutex::new(move || view().into_any()));
    erased.into_any()
}

pub fn maybe<V: IntoAny>(view: impl Fn() -> Option<V> + Send + 'static) -> AnyView {
    dynamic(move || view().map_or_else(|| ().into_any(), IntoAny::into_any))
}

/// Views that do not change.
pub fn listed<V: IntoAny>(views: impl IntoIterator<Item = V>) -> AnyView {
    views.into_iter().map(IntoAny::into_any).collect::<Vec<_>>().into_any()
}

/// A list in which an item is drawn once, and then left alone for as long as its key is there.
pub fn keyed_list<T: Send + 'static, V: IntoAny>(
    items: impl Fn() -> Vec<T> + Send + 'static,
    key: impl Fn(&T) -> String + Send + 'static,
    view: impl Fn(T) -> V + Clone + Send + 'static,
) -> AnyView {
    erased_list(Box::new(move || {
        let entry = |item| {
            let view = view.clone();
            (key(&item), Box::new(move || view(item).into_any()) as Draw)
        };
        items().into_iter().map(entry).collect()
    }))
}

fn erased_list(items: Box<dyn Fn() -> Vec<(String, Draw)> + Send>) -> AnyView {
    view! { <For each=items key=|(key, _)| key.clone() children=|(_, draw)| draw() /> }.into_any()
}

/// A span of class `name` in the scope `sheet`, with at most `most` characters of `text`. Nothing, if that is blank.
pub fn part(sheet: &'static str, name: &'static str, text: &str, most: usize) -> AnyView {
    let text = text.trim();
    let shown = text.char_indices().nth(most).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]));
    listed((!text.is_empty()).then(|| view! { <span class=format!("{sheet} {name}")>{shown}</span> }))
}

/// For code that only a page runs, so that the server is not built with it.
pub fn in_browser<T>(make: impl FnOnce() -> T) -> T {
    if cfg!(target_family = "wasm") { make() } else { unreachable!("the server runs no effect and no handler") }
}
