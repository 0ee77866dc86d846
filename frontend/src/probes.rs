//! What the browser tests call. No release has this.

use std::rc::Rc;

use sync::Store;
use wasm_bindgen::prelude::*;

use crate::indexed_db::IndexedDb;

/// Runs the store's conformance suite on IndexedDB, and returns the names of the cases that passed.
#[wasm_bindgen]
pub async fn check_conformance() -> Result<Vec<String>, JsError> {
    let fresh = async |case: &str| Rc::new(IndexedDb::new(&format!("conformance-{case}"))) as Rc<dyn Store>;
    Ok(sync::conformance::run(fresh).await?.into_iter().map(Into::into).collect())
}
