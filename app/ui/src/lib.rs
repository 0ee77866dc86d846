//! What every screen and room is built from: the design system, the store's hooks, and the way to a model.
//!
//! The server renders these components too. It never runs an effect or an event handler, so code there may use the
//! browser freely, and the shared state below keeps its defaults: the served frame holds nothing personal.

mod address;
pub mod browser;
mod controls;
mod dialog;
mod editing;
mod erasing;
mod forever;
mod frame;
mod furnished;
mod journal;
mod listing;
mod live;
pub mod models;
mod mood;
mod moon;
mod moving_in;
mod names;
mod ornament;
mod pictures;
mod prose;
mod readiness;
pub mod remembering;
mod room;
pub mod server;
mod settings;
mod shared;
mod sharing;
mod store;
mod text;
mod toast;
mod views;
mod zone;

pub mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

pub use address::{encoded, navigator, path_here, query, source_link, use_opened};
pub use browser::save_file;
pub use controls::*;
pub use dialog::{Confirm, Dialog, open_dialogs};
pub use editing::{Editing, Open, read_day};
pub use erasing::{erase_device, is_erased};
pub use forever::{DeleteForever, sweep};
pub use frame::{Card, Empty, Frame, Hint, Notice, Row, adopt_sheet};
pub use furnished::Furnished;
pub use journal::commit_surely;
pub use listing::{Listing, fresh, show_more};
pub use live::{Live, ReadError, Reading, live};
pub use mood::{MoodChoice, mood_name};
pub use moon::{MoonDisc, phase_name};
pub use moving_in::{DropZone, Importers, export_card, read_text};
pub use names::{name_of_collection, room_of_collection};
pub use ornament::{ICONS, Icon, Ornament};
pub use pictures::*;
pub use prose::Prose;
pub use readiness::{Occupation, is_occupied, is_ready, is_started, screen_title, start};
pub use room::{Deferred, Offering, Room, Today, facts_of_today, install_offerings, moment, newest_or, offerings};
pub use settings::{change_settings, setting, settings, settings_record};
pub use shared::Shared;
pub use sharing::Sharing;
pub use store::{
    RECEIVED, STORE_NAME, announce, attempt, commit, database, delete_with_undo, install_store, save, track as on_topic,
};
pub use text::{Text, language, t};
pub use toast::{Toasts, complain, remind, tell, tell_with_undo};
pub use views::{dynamic, in_browser, keyed_list, listed, maybe, part};
pub use zone::{LocalZone, device_zone_name, known_zones, spell_instant, use_now, zone_name};
