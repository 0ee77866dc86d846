//! The chat screen and its history. The rules of the message tree are in `model::chat`.

mod attaching;
mod composer;
mod cost_bar;
mod cost_details;
mod dictation;
mod draft;
mod drawer;
mod engine;
mod header;
mod history;
mod later;
mod listening;
mod prompt_view;
mod rename;
mod scenery;
mod screen;
mod session;
mod switcher;
mod thread;

pub mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

pub use history::HistoryScreen;
pub use later::take_in_later;
pub use screen::ChatScreen;
