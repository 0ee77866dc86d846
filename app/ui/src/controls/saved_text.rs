//! A text field of a record that saves as the person types.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use leptos::{prelude::*, task::spawn_local};
use model::settings::Settings;
use sync::{Batch, Collection, Edit, Record, Result, Write};

use crate::{
    Button, Field, FieldKind, Notice, Text, attempt,
    browser::{keep_while_shown, on_leaving, sleep},
    commit_surely, listed, save, settings_record,
    store::refresh,
    t,
};

const PAUSE_BEFORE_SAVING: i64 = 250;

#[derive(Clone, Default, PartialEq)]
struct Stored {
    text: String,
    seen: Vec<Write>,
    /// What another tab or device wrote without sight of `text`.
    others: Vec<String>,
}

#[derive(Clone)]
pub struct Binding {
    stored: Memo<Stored>,
    id: Arc<str>,
    /// Goes before each save.
    first: Option<Result<Edit>>,
    field: &'static str,
    write: fn(&str, &str, &String) -> Result<Edit>,
}

impl Binding {
    /// `field` is the stored name of the field that `text` reads.
    pub fn new<T: Collection>(
        id: &str,
        field: &'static str,
        record: impl Fn() -> Record<T> + Send + Sync + 'static,
        text: fn(&T) -> &String,
    ) -> Self {
        let stored = Memo::new(move |_| {
            let record = record();
            // Saving parses the same history, and reports it if it is damaged.
            Stored::new(
                text(&record.value),
                record.seen().unwrap_or_default(),
                record.other_versions(field).unwrap_or_default(),
            )
        });
        Self { stored, id: id.into(), first: None, field, write: |id, field, text| Edit::field::<T>(id, field, text) }
    }

    pub fn setting(field: &'static str, text: fn(&Settings) -> &String) -> Self {
        Self::new(Settings::ID, field, || Record::clone(&settings_record()), text)
    }

    pub(crate) fn after(self, first: Result<Edit>) -> Self {
        Self { first: Some(first), ..self }
    }

    fn edit(&self, text: &String) -> Result<Edit> {
        (self.write)(&self.id, self.field, text)
    }
}

impl Stored {
    fn new(text: &str, mut seen: Vec<Write>, versions: Vec<(Write, Option<String>)>) -> Self {
        let mut others = Vec::new();
        for (write, version) in versions {
            match version.filter(|version| !version.is_empty()) {
                Some(version) => others.push(version),
                None => seen.push(write),
            }
        }
        Self { text: text.into(), seen, others }
    }
}

/// Outlives the field, so that leaving the screen does not stop a save.
#[derive(Default)]
struct Editing {
    /// The writes that the text in the field grew from.
    basis: Vec<Write>,
    unsaved: Option<String>,
    is_saving: bool,
}

#[derive(Clone)]
struct Editor(Arc<Mutex<Editing>>, Binding);

impl Editor {
    fn state(&self) -> MutexGuard<'_, Editing> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn flush(&self) {
        let editor = self.clone();
        if self.state().unsaved.is_some() && !std::mem::replace(&mut self.state().is_saving, true) {
            attempt(async move {
                let outcome = editor.save_all().await;
                editor.state().is_saving = false;
                outcome
            });
        }
    }

    async fn save_all(&self) -> Result<()> {
        let binding = &self.1;
        loop {
            let Some(text) = self.state().unsaved.clone() else { return Ok(()) };
            let edit = binding.edit(&text)?.replacing(self.state().basis.clone());
            let batch = Batch {
                edits: binding.first.clone().transpose()?.into_iter().chain([edit]).collect(),
                ..Batch::default()
            };
            let changes = commit_surely(&batch).await?;
            refresh(&batch.topics().join(" "));
            let mut state = self.state();
            state.basis = changes
                .into_iter()
                .flatten()
                .next_back()
                .into_iter()
                .map(|change| Write { field: binding.field.into(), change })
                .collect();
            state.unsaved.take_if(|latest| *latest == text);
        }
    }
}

#[component]
pub fn SavedText(
    label: Text,
    binding: Binding,
    #[prop(optional)] kind: FieldKind,
    #[prop(optional)] hint: Option<Text>,
    #[prop(optional)] placeholder: Option<Text>,
    #[prop(optional)] handle: Option<&'static str>,
) -> impl IntoView {
    let (editor, value) = (
        Editor(Arc::default(), binding.clone()),
        RwSignal::new(binding.stored.with_untracked(|stored| stored.text.clone())),
    );
    let (stored, binding) = (binding.stored, StoredValue::new(binding));
    let [following, typing, leaving] = [(); 3].map(|()| editor.clone());
    Effect::new(move || {
        let (stored, mut state) = (stored.get(), following.state());
        if state.unsaved.is_none() {
            state.basis = stored.seen;
            if value.with_untracked(|shown| *shown != stored.text) {
                value.set(stored.text);
            }
        }
    });
    keep_while_shown(move || {
        let editor = leaving.clone();
        on_leaving(move || editor.flush())
    });
    on_cleanup(move || editor.flush());
    let on_input = move || {
        let (editor, text) = (typing.clone(), value.get_untracked());
        editor.state().unsaved = Some(text.clone());
        spawn_local(async move {
            sleep(PAUSE_BEFORE_SAVING).await;
            if editor.state().unsaved == Some(text) {
                editor.flush();
            }
        });
    };
    let offer = move |other: String| {
        let (title, advice) = (
            t("There is another version", "还有另一个版本"),
            t("It was written elsewhere at the same time.", "它是同时在别处写下的。"),
        );
        view! {
            <Notice title advice detail=other.clone()>
                <Button label=t("Use that one", "改用它") on_press=move || save(binding.get_value().edit(&other)) />
                <Button label=t("Keep this one", "保留现在的") on_press=move || save(binding.get_value().edit(&value.get_untracked())) />
            </Notice>
        }
    };
    view! {
        <Field label value kind hint placeholder handle on_input />
        {move || listed(stored.get().others.into_iter().map(offer))}
    }
}
