//! Behind the rooms: settings, the character, moving in, and where things go.

mod architecture;
mod character;
mod index;
mod models;
mod ops;
mod settings;

ui::screen!(Index, index::IndexScreen);
ui::screen!(SettingsPage, settings::SettingsScreen);
ui::screen!(Character, character::CharacterScreen);
ui::screen!(Ops, ops::OpsScreen);
ui::screen!(Architecture, architecture::ArchitectureScreen);
