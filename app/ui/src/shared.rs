use std::{cell::RefCell, rc::Rc};

use leptos::{prelude::*, reactive::graph::Observer};

/// State that belongs to the tab and not to any screen. Unlike a signal, it may be read from anywhere.
#[derive(Default)]
pub struct Shared<T> {
    value: RefCell<Rc<T>>,
    changed: ArcTrigger,
}

impl<T: Clone> Shared<T> {
    pub fn new(value: T) -> Self {
        Self { value: Rc::new(value).into(), changed: ArcTrigger::new() }
    }

    pub fn get(&self) -> Rc<T> {
        if Observer::get().is_some() {
            self.changed.track();
        }
        self.peek()
    }

    /// Without subscribing.
    pub fn peek(&self) -> Rc<T> {
        self.value.borrow().clone()
    }

    pub fn set(&self, value: T) {
        self.value.replace(Rc::new(value));
        self.notify();
    }

    pub fn update(&self, change: impl FnOnce(&mut T)) {
        self.update_silently(change);
        self.notify();
    }

    pub fn update_silently(&self, change: impl FnOnce(&mut T)) {
        change(Rc::make_mut(&mut self.value.borrow_mut()));
    }

    pub fn notify(&self) {
        self.changed.notify();
    }
}

impl<T: Clone + PartialEq> Shared<T> {
    pub fn set_if_changed(&self, value: T) {
        if *self.peek() != value {
            self.set(value);
        }
    }
}
