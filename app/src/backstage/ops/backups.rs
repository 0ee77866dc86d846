use import::{
    archive::{ZipWriter, failed},
    backup, everything,
};
use leptos::{prelude::*, task::spawn_local};
use model::{
    contents::{BACKED_UP_AT, last_backup},
    profile::{Profile, key_slot},
    time::Zone,
};
use sync::{Batch, Collection, Result};
use ui::{
    Button, Card, Hint, LocalZone, Occupation, ReadError, Row, Switch, Tone,
    browser::{BlobWriter, describe, download_blob, now},
    commit, complain, database, language, live, maybe, spell_instant, t,
};

use super::SHEET;

#[derive(Clone, Copy, PartialEq)]
pub enum Export {
    Backup { with_keys: bool },
    Json,
    Markdown,
}

async fn keys() -> Result<Vec<(String, String)>> {
    let (database, mut keys) = (database(), Vec::new());
    for profile in
        database.slices(Profile::NAME).all::<Profile>().await?.into_iter().filter(|profile| !profile.value.deleted)
    {
        keys.extend(database.local(&key_slot(&profile.id)).await?.map(|key| (profile.id, key)));
    }
    Ok(keys)
}

async fn write(export: Export, share: RwSignal<f64>) -> Result<()> {
    let (_occupation, database, mut out, began) = (Occupation::begin(), database(), BlobWriter::default(), now());
    let ending = match export {
        Export::Backup { with_keys } => {
            let keys = if with_keys { keys().await? } else { Vec::new() };
            backup::write(&database, keys, began, &mut out, &|done| _ = share.try_set(done))
                .await
                .map(|()| "backup.zip")?
        }
        Export::Json => everything::write_json(&database, &mut out).await.map(|()| "records.json")?,
        Export::Markdown => {
            let mut zip = ZipWriter::new(&mut out);
            everything::write_vault(&database, &LocalZone, untrack(language), &mut zip).await?;
            zip.finish().await.map(|()| "markdown.zip")?
        }
    };
    let name = format!("kimi-room-{}-{ending}", LocalZone.local(began).date());
    out.finish().and_then(|file| download_blob(&name, &file)).map_err(|error| failed(describe(&error)))?;
    if matches!(export, Export::Backup { .. }) {
        commit(&Batch::default().with_local(BACKED_UP_AT, Some(began.to_string()))).await?;
    }
    Ok(())
}

/// Saves one file at a time, and shows how far it has got.
#[derive(Clone, Copy, Default)]
pub struct Saver {
    pub is_working: RwSignal<bool>,
    share: RwSignal<f64>,
}

impl Saver {
    pub fn save(self, export: Export) {
        self.is_working.set(true);
        self.share.set(0.0);
        spawn_local(async move {
            if let Err(error) = write(export, self.share).await {
                complain(t("The file could not be made. ({})", "没能生成文件。（{}）").with(&[&error]));
            }
            self.is_working.try_set(false);
        });
    }

    pub fn progress(self) -> AnyView {
        maybe(move || self.is_working.get().then(|| view! { <ui::Progress share=self.share /> }))
    }
}

#[component]
pub fn Backups() -> impl IntoView {
    let (last, saver, with_keys) =
        (live(&[BACKED_UP_AT], async |database| last_backup(&database).await), Saver::default(), RwSignal::new(false));
    let said = move || match last.value.get() {
        None => String::new(),
        Some(None) => t("No backup has been saved from this browser yet.", "这个浏览器还没有保存过备份。").into(),
        Some(Some(at)) => t("Last backup: {}", "上次备份：{}").with(&[&spell_instant(at)]),
    };
    view! { class=SHEET,
        <Card title=t("Backups", "备份")>
            <ReadError of=last.reading />
            <p class="centred" data-testid="last-backup">{said}</p>
            <Row>
                <Button label=t("Save a backup", "保存备份") tone=Tone::Primary icon="download" handle="backup" disabled=saver.is_working
                    on_press=move || saver.save(Export::Backup { with_keys: with_keys.get_untracked() }) />
            </Row>
            {saver.progress()}
            <Switch label=t("Put my API keys in it", "把 API 密钥也放进去") is_on=with_keys on_toggle=move || with_keys.update(|with| *with ^= true) />
            <Hint>{t("One file, with every record and picture. It is not encrypted. To restore it, choose it under “Moving in”.", "一个文件，装着全部记录和图片，没有加密。要恢复，请在“搬家”里选择它。")}</Hint>
            <Row>
                <Button label=t("Export as JSON", "导出 JSON") tone=Tone::Quiet disabled=saver.is_working on_press=move || saver.save(Export::Json) />
                <Button label=t("Export for Obsidian", "导出到 Obsidian") tone=Tone::Quiet disabled=saver.is_working on_press=move || saver.save(Export::Markdown) />
            </Row>
        </Card>
    }
}
