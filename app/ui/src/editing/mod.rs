//! A record that is open for editing, and saves as it changes. A new one is stored at its first change.

mod fields;

use std::sync::Arc;

pub use fields::read_day;
use leptos::prelude::*;
use sync::{Batch, Collection, Edit, Record};

use crate::{
    Binding, Button, Dialog, FieldKind, IconButton, Live, Notice, RECEIVED, ReadError, Reading, Row, SavedText, Text,
    Tone, attempt, commit, complain, database, delete_with_undo, dynamic, listed, live, maybe, t,
};

/// The record whose editor is showing, if any.
pub type Open<T> = RwSignal<Option<Record<T>>>;
pub type Setter<V> = Arc<dyn Fn(V) + Send + Sync>;
/// Each field whose text could not be read, and why.
type Faults = RwSignal<Vec<(Text, Text)>>;

pub struct Editing<T: Send + Sync + 'static> {
    /// With any change that is still on its way to the store.
    pub record: RwSignal<Record<T>>,
    stored: Live<Option<Record<T>>>,
    opened: StoredValue<Record<T>>,
    unsaved: RwSignal<u32>,
    faults: Faults,
}

impl<T: Send + Sync> Clone for Editing<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Editing<T> {}

impl<T: Collection + PartialEq + Send + Sync> Editing<T> {
    pub fn open(record: Record<T>) -> Self {
        let (id, opened, record, unsaved) =
            (record.id.clone(), StoredValue::new(record.clone()), RwSignal::new(record), RwSignal::new(0));
        let stored = live(&[sync::LOGGED, RECEIVED], move |database| {
            let id = id.clone();
            async move { database.get::<T>(&id).await }
        });
        Effect::new(move || {
            if let Some(stored) = stored.value.get().flatten().filter(|_| unsaved.get_untracked() == 0) {
                record.set(stored);
            }
        });
        Self { record, stored, opened, unsaved, faults: Faults::default() }
    }

    fn seed(self) -> sync::Result<Edit> {
        self.opened.with_value(|opened| Edit::put(&opened.id, &opened.value)).map(Edit::if_absent)
    }

    pub fn id(self) -> String {
        self.opened.with_value(|opened| opened.id.clone())
    }

    pub fn reading(self) -> Reading {
        self.stored.reading
    }

    /// Without subscribing.
    pub fn value(self) -> T {
        self.record.with_untracked(|record| record.value.clone())
    }

    pub fn get<V: Send + Sync + 'static>(self, read: impl Fn(&T) -> V + Send + Sync + 'static) -> Signal<V> {
        Signal::derive(move || self.record.with(|record| read(&record.value)))
    }

    /// A text that saves as it is typed. `field` is the stored name of the field that `text` reads.
    pub fn text(self, kind: FieldKind, label: Text, field: &'static str, text: fn(&T) -> &String) -> AnyView {
        let binding = Binding::new(&self.id(), field, move || self.record.get(), text).after(self.seed());
        view! { <SavedText label kind binding /> }.into_any()
    }

    pub fn line(self, label: Text, field: &'static str, text: fn(&T) -> &String) -> AnyView {
        self.text(FieldKind::Line, label, field, text)
    }

    pub fn lines(self, label: Text, field: &'static str, text: fn(&T) -> &String) -> AnyView {
        self.text(FieldKind::Lines, label, field, text)
    }

    pub fn change(self, change: impl FnOnce(&mut T)) {
        let Some(Record { value: mut after, .. }) = self.record.try_get_untracked() else { return };
        change(&mut after);
        self.store(after);
    }

    /// For a value that takes a while, such as a picture. It is stored even if the editor has closed by then.
    pub fn setter<V: 'static>(self, set: fn(&mut T, V)) -> Setter<V> {
        let opened = self.opened.get_value();
        Arc::new(move |value| {
            if !self.record.is_disposed() {
                return self.change(|record| set(record, value));
            }
            let opened = opened.clone();
            attempt(async move {
                let Record { id, value: before, .. } = database().get::<T>(&opened.id).await?.unwrap_or(opened);
                let (seed, mut after) = (Edit::put(&id, &before)?.if_absent(), before.clone());
                set(&mut after, value);
                commit(&Batch::from(seed).with(Edit::between(&id, &before, &after)?)).await.map(drop)
            });
        })
    }

    /// While `read` fails, `restore` copies what it sets from the record as it was opened. So the start of a mistyped
    /// number is never what stays.
    pub fn check(self, label: Text, read: &dyn Fn(&mut T) -> Result<(), Text>, restore: &dyn Fn(&mut T, &T)) {
        self.change(|record| {
            let fault = read(record).err();
            fault.iter().for_each(|_| self.opened.with_value(|opened| restore(record, &opened.value)));
            self.faults.update(|faults| {
                faults.retain(|(known, _)| *known != label);
                faults.extend(fault.map(|why| (label, why)));
            });
        });
    }

    fn store(self, after: T) {
        let batch =
            self.seed().and_then(|seed| Ok(Batch::from(seed).with(Edit::between(&self.id(), &self.value(), &after)?)));
        self.record.update(|record| record.value = after);
        self.unsaved.update(|unsaved| *unsaved += 1);
        attempt(async move {
            let outcome = async { commit(&batch?).await }.await;
            self.unsaved.try_update(|unsaved| *unsaved -= 1);
            if let (Err(_), Some(stored)) = (&outcome, self.stored.peek(Clone::clone)) {
                self.record.set(stored.unwrap_or_else(|| self.opened.get_value()));
            }
            outcome.map(drop)
        });
    }

    /// The editor around `fields`, with Delete and Done.
    pub fn dialog(self, title: Text, open: Open<T>, fields: impl FnOnce() -> AnyView + Send + 'static) -> AnyView {
        let is_stored = Memo::new(move |_| self.stored.map(Option::is_some) == Some(true));
        let remove =
            Callback::new(move |()| delete_with_undo::<T>(&self.id(), t("It is in the bin.", "已移到回收站。").into()));
        dialog(
            title,
            self.stored.reading,
            self.faults,
            (is_stored, remove),
            Callback::new(move |()| open.set(None)),
            Box::new(fields),
        )
    }
}

/// The part that does not depend on the type, so that it is compiled once.
fn dialog(
    title: Text,
    reading: Reading,
    faults: Faults,
    (is_stored, remove): (Memo<bool>, Callback<()>),
    close: Callback<()>,
    fields: Children,
) -> AnyView {
    let leave = move || {
        for (label, why) in faults.get_untracked() {
            complain(t("“{}” was left as it was. {}", "“{}”没有改动。{}").with(&[&label.get(), &why.get()]));
        }
        close.run(());
    };
    let remove = move || {
        remove.run(());
        close.run(());
    };
    view! {
        <Dialog title sheet=true on_close=leave>
            <ReadError of=reading />
            {fields()}
            {dynamic(move || listed(faults.get().into_iter().map(|(title, advice)| view! { <Notice title advice /> })))}
            <Row>
                {maybe(move || is_stored.get().then(|| view! { <IconButton icon="bin" label=t("Delete", "删除") on_press=remove /> }))}
                <Button label=t("Done", "完成") tone=Tone::Primary disabled=Signal::derive(move || !faults.with(Vec::is_empty)) on_press=close />
            </Row>
        </Dialog>
    }
    .into_any()
}
