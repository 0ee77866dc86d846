//! Moving in: from the files that the person chose to the report. It is fetched only then.

mod card;
mod question;
mod restoring;
mod walk;

mod styles {
    include!(concat!(env!("OUT_DIR"), "/styles.rs"));
}

use ui::Importers;

pub const IMPORTERS: Importers =
    Importers { walk_through: walk::walk_through, decode: import::decode, export_card: card::export };
