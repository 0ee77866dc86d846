//! The browser's own interfaces, in the shapes that the screens need.

mod events;
mod files;
mod locks;
mod streams;

pub use events::{Listener, Swipe, is_plain_enter, keep_while_shown, listen, on_leaving};
pub use files::{ObjectUrl, bytes_of, download, download_blob, download_bytes, files_of, save_file};
use js_sys::{Promise, Reflect};
use leptos::prelude::*;
pub use locks::{Lock, lock};
pub use streams::{BlobReader, BlobWriter};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

pub fn now() -> i64 {
    js_sys::Date::now() as i64
}

pub async fn sleep(millis: i64) {
    let (wake, woken) = futures::channel::oneshot::channel::<()>();
    set_timeout(move || drop(wake), std::time::Duration::from_millis(millis.max(0).unsigned_abs()));
    woken.await.unwrap_or_default();
}

pub async fn next_frame() {
    let (wake, woken) = futures::channel::oneshot::channel::<()>();
    request_animation_frame(move || drop(wake));
    woken.await.unwrap_or_default();
}

/// What a browser exception says.
pub fn describe(error: &JsValue) -> String {
    error.as_string().unwrap_or_else(|| error.unchecked_ref::<js_sys::Object>().to_string().into())
}

/// For a call that fails only if the page itself is broken: the console is told, since the person can do nothing.
pub fn logged<T>(result: Result<T, JsValue>) -> Option<T> {
    result.inspect_err(web_sys::console::error_1).ok()
}

pub async fn settled<T: JsCast>(promise: Result<Promise, JsValue>) -> Result<T, JsValue> {
    Ok(JsFuture::from(promise?).await?.unchecked_into())
}

/// For what only some browsers have, or have only on HTTPS.
pub fn property(object: &JsValue, name: &str) -> Option<JsValue> {
    Reflect::get(object, &name.into()).ok().filter(|value| !value.is_undefined() && !value.is_null())
}

/// For an interface that web-sys has only behind a flag, or that not every browser has.
pub fn construct(class: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
    Reflect::construct(
        Reflect::get(&window(), &class.into())?.unchecked_ref::<js_sys::Function>(),
        &arguments.iter().collect(),
    )
}

pub fn call(object: &JsValue, method: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
    Reflect::apply(
        Reflect::get(object, &method.into())?.unchecked_ref::<js_sys::Function>(),
        object,
        &arguments.iter().collect(),
    )
}

pub fn matches_media(query: &str) -> bool {
    logged(window().match_media(query)).flatten().is_some_and(|list| list.matches())
}

pub fn mark_page(attribute: &str, value: &str) {
    document().document_element().and_then(|root| logged(root.set_attribute(attribute, value)));
}

pub fn find(selector: &str) -> Option<web_sys::HtmlElement> {
    logged(document().query_selector(selector))?.map(JsCast::unchecked_into)
}

pub fn focus(element: &web_sys::HtmlElement) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    logged(element.focus_with_options(&options));
}

pub fn focus_on(selector: &str) {
    find(selector).iter().for_each(focus);
}

/// What the server wrote into the page's head under `name`.
pub fn page_fact(name: &str) -> Option<String> {
    find(&format!("meta[name={name}]"))?.get_attribute("content")
}

pub async fn fetch_text(url: &str) -> Result<String, String> {
    let response: web_sys::Response =
        settled(Ok(window().fetch_with_str(url))).await.map_err(|error| describe(&error))?;
    if !response.ok() {
        return Err(format!("HTTP {}", response.status()));
    }
    settled::<js_sys::JsString>(response.text()).await.map(String::from).map_err(|error| describe(&error))
}
