//! Erasing this device. Every tab stops writing first, or a draft saved on the way out would bring the store back.

use std::cell::Cell;

use js_sys::Promise;
use leptos::prelude::{location, window};
use wasm_bindgen::{JsCast, JsValue};

use crate::{
    browser::{call, describe, listen, logged, property, settled},
    store::{STORE_NAME, tell_other_tabs},
};

/// What the other tabs are told.
pub(crate) const ERASED: &str = "!erased";

thread_local! {
    static IS_ERASED: Cell<bool> = const { Cell::new(false) };
}

pub fn is_erased() -> bool {
    IS_ERASED.get()
}

/// In a tab that has been told. A page of its own would open the store again before it had gone.
pub(crate) fn stand_down() {
    IS_ERASED.set(true);
    logged(location().replace("about:blank"));
}

pub async fn erase_device() -> Result<(), String> {
    let erased = async {
        IS_ERASED.set(true);
        tell_other_tabs(ERASED);
        window().local_storage()?.map(|storage| storage.clear()).transpose()?;
        let request =
            call(&property(&window(), "indexedDB").unwrap_or_default(), "deleteDatabase", &[STORE_NAME.into()])?;
        let deleted = Promise::new(&mut |done, failed| {
            for (name, answer) in [("success", done), ("error", failed)] {
                listen(request.unchecked_ref(), name, move |event| drop(answer.call1(&JsValue::NULL, &event)))
                    .forever();
            }
        });
        settled::<JsValue>(Ok(deleted)).await?;
        location().replace("/")
    };
    erased.await.inspect_err(|_| IS_ERASED.set(false)).map_err(|error| describe(&error))
}
