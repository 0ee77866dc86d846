//! A record that is open for editing, and saves as it changes. A new one is stored at its first change.

use leptos::prelude::*;
use sync::{Batch, Collection, Edit, Record};

use crate::{Binding, RECEIVED, Reading, live, save};

pub struct Editing<T: Send + Sync + 'static> {
    pub record: Signal<Record<T>>,
    pub reading: Reading,
    opened: StoredValue<Record<T>>,
}

impl<T: Send + Sync> Clone for Editing<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Editing<T> {}

impl<T: Collection + PartialEq + Send + Sync> Editing<T> {
    pub fn open(record: Record<T>) -> Self {
        let (id, opened) = (record.id.clone(), StoredValue::new(record));
        let stored = live(&[sync::LOGGED, RECEIVED], move |database| {
            let id = id.clone();
            async move { database.get::<T>(&id).await }
        });
        Self {
            record: Signal::derive(move || stored.value.get().flatten().unwrap_or_else(|| opened.get_value())),
            reading: stored.reading,
            opened,
        }
    }

    fn seed(self) -> sync::Result<Edit> {
        self.opened.with_value(|opened| Edit::put(&opened.id, &opened.value)).map(Edit::if_absent)
    }

    pub fn id(self) -> String {
        self.opened.with_value(|opened| opened.id.clone())
    }

    pub fn get<V: Send + Sync + 'static>(self, read: impl Fn(&T) -> V + Send + Sync + 'static) -> Signal<V> {
        Signal::derive(move || self.record.with(|record| read(&record.value)))
    }

    /// For [`SavedText`](crate::SavedText). `field` is the stored name of the field that `text` reads.
    pub fn text(self, field: &'static str, text: fn(&T) -> &String) -> Binding {
        Binding::new(&self.id(), field, move || self.record.get(), text).after(self.seed())
    }

    pub fn change(self, change: impl FnOnce(&mut T)) {
        let Some(Record { id, value: before, .. }) = self.record.try_get_untracked() else { return };
        let mut after = before.clone();
        change(&mut after);
        save(self.seed().and_then(|seed| Ok(Batch::from(seed).with(Edit::between(&id, &before, &after)?))));
    }
}
