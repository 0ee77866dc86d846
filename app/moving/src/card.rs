//! The companion as a V3 character card.

use leptos::task::spawn_local;
use model::{lore::Lore, persona::Persona, picture::Picture};
use sync::{Collection, Window, record_key};
use ui::{
    browser::{describe, download_bytes},
    complain, database, language, pixels_of, settings, t,
};

const LONGEST_SIDE: u32 = 768;

async fn save() -> Result<(), String> {
    let (database, settings, told) = (database(), settings(Clone::clone), |error: sync::Error| error.to_string());
    let mut persona = Persona::in_use(&database, &settings).await.map_err(told)?.value;
    persona.put_away(&settings);
    if persona.text.trim().is_empty() {
        persona.text = Persona::default_text(language()).into();
    }
    let own = Some(record_key(Persona::NAME, settings.persona_id()));
    let lore = database.list::<Lore>(&Window { descending: true, ..Window::default() }).await.map_err(told)?;
    let lore: Vec<_> = lore.into_iter().map(|lore| lore.value).filter(|lore| lore.part_of == own).collect();
    let (pixels, size) =
        pixels_of(persona.portrait.clone().unwrap_or(Picture::of_site("/icons/icon-512.png")), LONGEST_SIDE).await?;
    let bytes = import::cards::write_png(&persona, &lore, &pixels, size).map_err(|error| error.to_string())?;
    download_bytes(&format!("{}.png", persona.name), "image/png", &bytes).map_err(|error| describe(&error))
}

pub fn export() {
    spawn_local(async {
        if let Err(why) = save().await {
            complain(t("The card could not be saved. ({})", "没能保存角色卡。（{}）").with(&[&why]));
        }
    });
}
