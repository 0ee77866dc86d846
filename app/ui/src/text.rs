//! Both languages stand together where a string is used, so that neither can be forgotten and each screen's words
//! load with its code.

use std::{
    fmt::Display,
    sync::{Arc, Mutex},
};

use leptos::{
    prelude::*,
    tachys::{html::attribute::IntoAttributeValue, reactive_graph::SharedReactiveFunction},
};
use model::words::{Language, fill};

use crate::Shared;

thread_local! {
    pub(crate) static LANGUAGE: Shared<Language> = Shared::default();
}

pub fn language() -> Language {
    *LANGUAGE.with(Shared::get)
}

/// In a view, as a child or an attribute, it follows the language.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Text {
    english: &'static str,
    chinese: &'static str,
}

pub const fn t(english: &'static str, chinese: &'static str) -> Text {
    Text { english, chinese }
}

impl Text {
    pub fn get(self) -> &'static str {
        language().pick(self.english, self.chinese)
    }

    /// With `values` in place of each `{}`.
    pub fn with(self, values: &[&dyn Display]) -> String {
        fill(self.get(), values)
    }

    fn reactive(self) -> SharedReactiveFunction<&'static str> {
        Arc::new(Mutex::new(move || self.get()))
    }
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.get().into()
    }
}

impl IntoRender for Text {
    type Output = SharedReactiveFunction<&'static str>;

    fn into_render(self) -> Self::Output {
        self.reactive()
    }
}

impl IntoAttributeValue for Text {
    type Output = SharedReactiveFunction<&'static str>;

    fn into_attribute_value(self) -> Self::Output {
        self.reactive()
    }
}
