use std::rc::Rc;

use leptos::prelude::*;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{Event, EventTarget, KeyboardEvent, PointerEvent};

use super::logged;

/// An effect that keeps what it makes, such as a [`Listener`], until it runs again or its component goes.
pub fn keep_while_shown<T: 'static>(make: impl Fn() -> T + 'static) {
    Effect::new(move |_: Option<T>| make());
}

/// Listens until it is dropped.
#[must_use]
pub struct Listener {
    target: EventTarget,
    name: &'static str,
    handler: Closure<dyn Fn(Event)>,
}

pub fn listen(target: &EventTarget, name: &'static str, handler: impl Fn(Event) + 'static) -> Listener {
    Listener::new(target, name, Box::new(handler))
}

impl Listener {
    fn new(target: &EventTarget, name: &'static str, handler: Box<dyn Fn(Event)>) -> Self {
        let handler = Closure::wrap(handler);
        logged(target.add_event_listener_with_callback(name, handler.as_ref().unchecked_ref()));
        Self { target: target.clone(), name, handler }
    }

    pub fn forever(self) {
        std::mem::forget(self);
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        logged(self.target.remove_event_listener_with_callback(self.name, self.handler.as_ref().unchecked_ref()));
    }
}

/// The last chances to save. A phone may end a hidden page without another word.
pub fn on_leaving(save: impl Fn() + 'static) -> [Listener; 3] {
    let save: Rc<dyn Fn()> = Rc::new(save);
    ["visibilitychange", "beforeunload", "pagehide"].map(|name| {
        let save = save.clone();
        listen(&window(), name, move |_| save())
    })
}

/// Not the Enter that confirms an input method's candidate, which Safari reports only by its key code.
pub fn is_plain_enter(event: &KeyboardEvent) -> bool {
    const INPUT_METHOD: u32 = 229;
    event.key() == "Enter" && !event.is_composing() && event.key_code() != INPUT_METHOD && !event.shift_key()
}

/// Give the element `touch-action: pan-y pinch-zoom`.
#[derive(Clone, Copy, Default)]
pub struct Swipe(StoredValue<Option<(i32, i32)>>);

impl Swipe {
    const DISTANCE: i32 = 48;

    pub fn start(self, event: &PointerEvent) {
        self.0.set_value(event.is_primary().then(|| (event.client_x(), event.client_y())));
    }

    /// 1 for a swipe to the next thing, which moves left, and -1 for one back.
    pub fn end(self, event: &PointerEvent) -> Option<i32> {
        let (x, y) = self.0.try_update_value(Option::take)??;
        let (across, down) = (x - event.client_x(), y - event.client_y());
        (across.abs() > Self::DISTANCE && across.abs() > down.abs() * 2).then(|| across.signum())
    }
}
