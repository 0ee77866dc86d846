//! Keeping what the person has made: sync, backups, moving in, space, and erasing this device.

mod backups;
mod erasing;
mod figures;
mod importing;
mod restoring;
mod syncing;

use leptos::prelude::*;
pub use syncing::SyncCard;
use ui::{Frame, t};

use crate::styles::BACKSTAGE_OPS_OPS as SHEET;

#[component]
pub fn OpsScreen() -> impl IntoView {
    view! { class=SHEET,
        <Frame title=t("Keeping", "保管") latin="CVSTODIA" back="/backstage" wide=true>
            <div class="columns">
                <div class="column"><SyncCard /><backups::Backups /><importing::Importer /></div>
                <div class="column"><figures::Space /><erasing::Erasing /></div>
            </div>
        </Frame>
    }
}

fn progress_bar(share: RwSignal<f64>) -> impl IntoView {
    view! { class=SHEET, <progress aria-label=t("Progress", "进度") max=1000 value=move || (share.get() * 1000.0) as u32></progress> }
}

fn moment(at: i64) -> String {
    use model::time::{Zone, spell_clock, spell_date};
    let local = ui::LocalZone.local(at);
    format!("{} {}", spell_date(local.date(), ui::language()), spell_clock(local))
}
