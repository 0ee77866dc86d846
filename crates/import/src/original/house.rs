//! Names, portraits, the persona and the models.

use llm::{Format, Sampling};
use model::{
    persona::Persona,
    profile::{ModelChoice, Profile, chosen, profiles},
    settings::Settings,
};
use serde_json::json;
use sync::order_at;

use super::Backup;
use crate::{
    Mover,
    json::Loose,
    stop::{Result, say},
};

/// The model that was in use, if there was one.
async fn take_profiles(mover: &mut Mover<'_>, backup: &Backup<'_>) -> Result<Option<ModelChoice>> {
    let (kept, settings, mut chosen) = (&backup.kept, &backup.kept["kimi-llm-settings"], None);
    let older = json!([{"endpoint": kept["kimi-llm-endpoint"], "apiKey": kept["kimi-llm-api-key"], "models": kept["kimi-llm-model"]}]);
    let number = |name: &str| settings["params"][name].number();
    let sampling = Sampling {
        temperature: number("temperature"),
        top_p: number("topP"),
        max_tokens: number("maxTokens").map(|tokens| tokens as u32),
        ..Sampling::default()
    };
    let all = if settings.is_object() { &settings["profiles"] } else { &older }
        .items()
        .iter()
        .filter(|given| !given["endpoint"].text().is_empty());
    for (given, index) in all.zip(0..) {
        let (format, order) = (
            if given["format"] == "anthropic" { Format::Anthropic } else { Format::default() },
            order_at(mover.setting.moment.now + index),
        );
        let profile = Profile {
            name: given["name"].text().into(),
            format,
            endpoint: given["endpoint"].text().into(),
            models: given["models"].texts(),
            sampling,
            order,
            ..Profile::default()
        };
        let id = mover.profile(profile, given["apiKey"].text()).await?;
        if given["id"] == settings["activeProfileId"] {
            chosen = Some(ModelChoice { profile: id, model: settings["activeModel"].text().into() });
        }
    }
    Ok(chosen)
}

pub(super) async fn take(mover: &mut Mover<'_>, backup: &Backup<'_>) -> Result<()> {
    let (kept, mut portraits) = (&backup.kept, Vec::new());
    for id in ["portrait-self", "portrait-other"] {
        portraits.push(
            backup
                .picture(mover, if backup.pictures.contains_key(id) { id } else { "" }, say!("A portrait", "一张肖像"))
                .await?,
        );
    }
    let avatars = ["me", "them"]
        .map(|side| (kept["kimi-web:chat:avatarIds"][side].text(), say!("A chat avatar", "一个聊天头像")));
    let backgrounds = kept["kimi-web:chat:bgSlots:v1"]
        .items()
        .iter()
        .map(|slot| (slot["imageId"].text(), say!("The background “{}”", "背景“{}”", slot["label"].text())));
    for (id, what) in avatars
        .into_iter()
        .chain(backgrounds)
        .filter(|(id, _)| !id.is_empty() && backup.pictures.get(id).is_none_or(|blob| blob["base64"].is_null()))
    {
        backup.picture(mover, id, what).await?;
    }
    let [name, text, scenario, user] = ["kimi-char-name", "kimi-system-prompt", "kimi-scenario", "kimi-user-name"]
        .map(|key| kept[key].text().to_owned());
    let persona = Persona { name, text, scenario, portrait: portraits.pop().flatten(), ..Persona::default() };
    if persona != Persona::default() {
        mover.persona(persona).await?;
    }
    // With no choice made, the first model answers. A file must not turn the person's words to another endpoint.
    let known = profiles(mover.setting.database.clone()).await?;
    let in_use =
        chosen(&known, None).map(|(profile, model)| ModelChoice { profile: profile.id.clone(), model: model.into() });
    let (model, portrait) = (take_profiles(mover, backup).await?, portraits.pop().flatten());
    // What the person has chosen here stands.
    mover
        .amend(Settings::ID, |settings: &mut Settings| {
            settings.user_name = if settings.user_name.is_empty() { user } else { settings.user_name.clone() };
            settings.user_portrait = settings.user_portrait.take().or(portrait);
            settings.model = settings.model.take().or(in_use).or(model);
        })
        .await
}
