//! Where the page's own code begins.

mod indexed_db;
#[cfg(feature = "probes")]
mod probes;

use std::rc::Rc;

use app::App;
use leptos::{mount, prelude::*};
use ui::browser::{find, mark_page};
use wasm_bindgen::prelude::wasm_bindgen;

/// The splitter pads each chunk's data. If the whole then outgrows its segment, all of it goes into the first download.
/// Nothing refers to these bytes, so they are room for that padding and are never shipped.
#[used]
static SLACK: [u8; 32_768] = [1; 32_768];

#[wasm_bindgen]
pub async fn hydrate() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        mark_page("data-broken", "");
    }));
    ui::install_store(Rc::new(indexed_db::IndexedDb::new(ui::STORE_NAME)));
    let house = find("#house").expect("every served page has a house");
    ui::start(async {
        // A static host, or the offline cache, may answer with the page of another route, which cannot be hydrated.
        let path = location().pathname().unwrap_or_default();
        if house
            .get_attribute("data-route")
            .is_some_and(|route| route.trim_end_matches('/') == path.trim_end_matches('/'))
        {
            mount::hydrate_from_async(house, App).await.forget();
        } else {
            house.set_text_content(None);
            mount::mount_to(house, App).forget();
        }
    })
    .await;
}
