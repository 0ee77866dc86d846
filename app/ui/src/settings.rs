//! The settings, kept current for the whole tab.

use std::{cell::Cell, rc::Rc};

use leptos::{prelude::*, task::spawn_local};
use model::{
    settings::{Settings, Theme},
    words::Language,
};
use sync::{Collection, Edit, Record, Result};

use crate::{
    Shared, attempt,
    browser::{find, logged, mark_page},
    commit_surely, complain, database,
    journal::{in_notes, withdraw},
    store::{refresh, track},
    t,
    text::LANGUAGE,
    zone::ZONE,
};

thread_local! {
    static RECORD: Shared<Record<Settings>> = Shared::new(Record::new(Settings::ID, Settings::default()));
    static UNSAVED: Cell<u32> = const { Cell::new(0) };
}

pub fn settings_record() -> Rc<Record<Settings>> {
    RECORD.with(Shared::get)
}

/// Whoever reads this is run again on any change. [`setting`] follows one value.
pub fn settings<T>(read: impl FnOnce(&Settings) -> T) -> T {
    read(&settings_record().value)
}

pub fn setting<T: PartialEq + Send + Sync + 'static>(read: fn(&Settings) -> T) -> Memo<T> {
    Memo::new(move |_| settings(read))
}

/// Shows the change at once. If it cannot be stored, it is taken back with a message.
pub fn change_settings(change: impl FnOnce(&mut Settings)) {
    let mut record = Record::clone(&RECORD.with(Shared::peek));
    change(&mut record.value);
    store(record);
}

fn store(record: Record<Settings>) {
    let edit = Edit::between(Settings::ID, &RECORD.with(Shared::peek).value, &record.value);
    show(record);
    UNSAVED.set(UNSAVED.get() + 1);
    attempt(async move {
        let outcome = async {
            let batch = edit?.into();
            commit_surely(&batch).await.inspect_err(|_| withdraw(&batch))
        };
        let outcome = outcome.await;
        UNSAVED.set(UNSAVED.get() - 1);
        refresh(&format!("{} {}", Settings::NAME, sync::LOGGED));
        outcome.map(drop)
    });
}

pub(crate) async fn read() -> Result<Record<Settings>> {
    database().get_or_default(Settings::ID).await
}

/// Shows what was read at the start, and follows later writes.
pub(crate) fn adopt(found: Result<Record<Settings>>) {
    take(found);
    let owner = Owner::new();
    owner.with(|| {
        Effect::new(|has_run: Option<()>| {
            track(Settings::NAME);
            if has_run.is_some() {
                spawn_local(async { take(read().await) });
            }
        })
    });
    std::mem::forget(owner);
}

fn take(found: Result<Record<Settings>>) {
    match found {
        // An older read would undo, for a moment, a change that is still on its way to the store.
        Ok(_) if UNSAVED.get() > 0 => {}
        Ok(record) => show(record),
        Err(error) => complain(
            t(
                "Your settings could not be read. They are unchanged; reload to try again. ({})",
                "没能读取设置。设置没有被改动，请刷新重试。（{}）",
            )
            .with(&[&error]),
        ),
    }
}

fn show(record: Record<Settings>) {
    let settings = &record.value;
    let language =
        settings.language.unwrap_or_else(|| Language::from_tag(&window().navigator().language().unwrap_or_default()));
    mark_page("lang", language.tag());
    mark_page("data-theme", settings.theme.name());
    let colour = if settings.theme == Theme::Day { "#f5ede2" } else { "#0c0a08" };
    find("meta[name=theme-color]").and_then(|meta| logged(meta.set_attribute("content", colour)));
    leave_hints(settings);
    LANGUAGE.with(|shown| shown.set_if_changed(language));
    ZONE.with(|zone| zone.set_if_changed(settings.time_zone.clone()));
    RECORD.with(|shown| shown.set_if_changed(record));
}

/// A copy of what `boot.js` must know before the first paint. Without it the page still corrects itself.
fn leave_hints(settings: &Settings) {
    let skip = if settings.skips_foyer { "skip" } else { "" };
    let hints = format!("{},{},{skip}", settings.theme.name(), settings.language.map_or("", Language::tag));
    in_notes(|notes| notes.set_item("first-paint", &hints));
}
