//! The way to the importers, whose code is fetched only once a file has been chosen.

use leptos::{prelude::*, task::spawn_local};
use web_sys::File;

use crate::{
    FileButton, Row, Text,
    browser::{bytes_of, describe},
    complain, maybe,
    room::deferred,
    t,
};

const LARGEST_TEXT: f64 = 16e6;

#[derive(Clone, Copy)]
pub struct Importers {
    /// From reading the files to the report.
    pub walk_through: fn(Vec<File>) -> AnyView,
    pub decode: fn(&[u8]) -> String,
    pub export_card: fn(),
}

async fn importers() -> Option<Importers> {
    let loaded = (deferred()?.importers)().await;
    loaded.or_else(|| {
        complain(t(
            "The importer could not be fetched. Check your connection and try again.",
            "没能下载导入功能。请检查网络后重试。",
        ));
        None
    })
}

/// In whatever encoding it was saved. `None` once the person has been told why not.
pub async fn read_text(file: &File) -> Option<String> {
    let bytes = if file.size() > LARGEST_TEXT {
        Err(t("It is over 16 MB.", "超过了 16 MB。").into())
    } else {
        bytes_of(file).await.map_err(|error| describe(&error))
    };
    let bytes = bytes
        .inspect_err(|why| complain(t("“{}” could not be read. {}", "没能读取“{}”。{}").with(&[&file.name(), why])))
        .ok()?;
    Some((importers().await?.decode)(&bytes))
}

/// Files may be chosen or dropped on it. Whatever `label` asks for, any format is taken.
#[component]
pub fn DropZone(label: Text) -> impl IntoView {
    let chosen = RwSignal::new_local(None::<(Importers, Vec<File>)>);
    let on_files = move |files: Vec<File>| {
        spawn_local(async move {
            drop(chosen.try_set(importers().await.filter(|_| !files.is_empty()).map(|importers| (importers, files))))
        })
    };
    view! {
        <Row><FileButton label icon="upload" accept="" handle="import-file" multiple=true on_files /></Row>
        {maybe(move || chosen.get().map(|(importers, files)| untrack(|| (importers.walk_through)(files))))}
    }
}

pub fn export_card() {
    spawn_local(async { importers().await.into_iter().for_each(|importers| (importers.export_card)()) });
}
