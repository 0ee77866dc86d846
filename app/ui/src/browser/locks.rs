use futures::channel::oneshot;
use js_sys::{Function, Promise};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;

use super::{logged, property};

#[wasm_bindgen]
extern "C" {
    type LockManager;

    #[wasm_bindgen(method)]
    fn request(this: &LockManager, name: &str, granted: &JsValue) -> Promise;
}

/// Held against every tab until it is dropped or its page closes.
#[must_use]
pub struct Lock(Option<Function>);

/// Browsers have locks only on HTTPS and localhost. Elsewhere nobody waits, and a race makes two branches.
pub async fn lock(name: &str) -> Lock {
    let Some(locks) = property(&window().navigator(), "locks") else { return Lock(None) };
    let (grant, granted) = oneshot::channel();
    let hold = Closure::once_into_js(move || {
        let mut lock = Lock(None);
        let held = Promise::new(&mut |release, _| lock.0 = Some(release));
        // If nobody is waiting any more, the lock comes back and is dropped.
        drop(grant.send(lock));
        held
    });
    drop(locks.unchecked_into::<LockManager>().request(name, &hold));
    granted.await.unwrap_or(Lock(None))
}

impl Drop for Lock {
    fn drop(&mut self) {
        self.0.take().and_then(|release| logged(release.call0(&JsValue::NULL)));
    }
}
