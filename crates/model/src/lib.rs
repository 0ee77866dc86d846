//! What the house keeps, and the rules about it. No Leptos and no browser: time and the zone are arguments.

pub mod almanac;
pub mod chat;
pub mod contents;
pub mod core;
pub mod forgetting;
pub mod foyer;
pub mod layout;
pub mod lore;
pub mod memory;
pub mod numbers;
pub mod persona;
pub mod picture;
pub mod profile;
pub mod pulse;
pub mod remote;
pub mod settings;
pub mod speech;
pub mod time;
pub mod weather;
pub mod words;

/// For `skip_serializing_if`: most fields of most records are at their default, and need no room.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
