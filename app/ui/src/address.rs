//! What the page's address says, and the way to another.

use leptos::prelude::*;
use leptos_router::hooks::{use_location, use_navigate, use_query_map};
use sync::Collection;

use crate::{Open, attempt, database, t};

/// Without its outer slashes.
pub fn path_here() -> String {
    use_location().pathname.get_untracked().trim_matches('/').into()
}

pub fn query(name: &'static str) -> Memo<Option<String>> {
    let all = use_query_map();
    Memo::new(move |_| all.with(|all| all.get(name)))
}

pub fn encoded(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}

pub fn navigator() -> Callback<String> {
    let navigate = StoredValue::new_local(use_navigate());
    Callback::new(move |address: String| navigate.with_value(|navigate| navigate(&address, Default::default())))
}

/// The record that a room has open. Search and recall link to one with `?open=<id>&in=<collection>`.
pub fn use_opened<T: Collection + Send + Sync>() -> Open<T> {
    let open = RwSignal::new(None);
    if let Some(id) = query("open")
        .get_untracked()
        .filter(|_| query("in").get_untracked().is_none_or(|collection| collection == T::NAME))
    {
        attempt(async move { database().get(&id).await.map(|found| drop(open.try_set(found))) });
    }
    open
}

/// To the conversation, or the message, that a record was made from.
pub fn source_link(thread: &Option<String>, message: &Option<String>) -> Option<AnyView> {
    let message = message.as_deref().map(|message| format!("&message={}", encoded(message))).unwrap_or_default();
    let href = format!("/chat?thread={}{message}", encoded(thread.as_deref()?));
    Some(view! { <a href=href>{t("Open the source", "打开出处")}</a> }.into_any())
}
