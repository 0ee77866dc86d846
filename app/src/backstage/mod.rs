//! Behind the rooms: settings, the character, moving in, and where things go.

mod architecture;
mod bin;
mod character;
mod index;
mod models;
mod ops;
mod personas;
mod server;
mod settings;
mod vigil;

pub use architecture::ArchitectureScreen;
pub use bin::BinScreen;
pub use character::CharacterScreen;
pub use index::IndexScreen;
pub use ops::OpsScreen;
pub use server::ServerScreen;
pub use settings::SettingsScreen;
pub use vigil::LoopScreen;
