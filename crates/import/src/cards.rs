//! Character cards: V1, Pygmalion, V2 and V3, as JSON, PNG or CHARX.

use std::io::Cursor;

use base64::{Engine, prelude::BASE64_STANDARD};
use model::{lore::Lore, persona::Persona, words::joined};
use serde_json::{Value, json};

use crate::{
    Mover, Stop,
    archive::ZipReader,
    json::{self, Loose, bytes_in},
    lorebook,
    stop::{Result, damaged, say},
};

const LARGEST_DECODED: usize = 256 << 20;

pub(crate) fn no_card() -> Stop {
    say!(
        "This picture holds no character card. An app that recompresses pictures strips the card, so ask for the original file.",
        "这张图片里没有角色卡。会压缩图片的应用会把卡片去掉，请索取原始文件。",
    )
    .into()
}

fn parse(bytes: &[u8]) -> Result<Value> {
    json::parse(std::str::from_utf8(bytes).map_err(damaged)?.trim_start_matches('\u{FEFF}')).map_err(damaged)
}

async fn take_known(mover: &mut Mover<'_>, card: &Value, name: &str, portrait: Option<Vec<u8>>) -> Result<()> {
    take_json(mover, card, name, portrait)
        .await?
        .then_some(())
        .ok_or_else(|| damaged("its card describes no character"))
}

pub(crate) async fn take_png(mover: &mut Mover<'_>, bytes: Vec<u8>, name: &str) -> Result<()> {
    let mut reader = png::Decoder::new_with_limits(Cursor::new(&bytes), png::Limits { bytes: LARGEST_DECODED })
        .read_info()
        .map_err(damaged)?;
    // The card usually comes after the pixels.
    reader.finish().map_err(damaged)?;
    let info = reader.info();
    let plain = info.uncompressed_latin1_text.iter().map(|chunk| (&chunk.keyword, Ok(chunk.text.clone())));
    let others = info
        .utf8_text
        .iter()
        .map(|chunk| (&chunk.keyword, chunk.get_text()))
        .chain(info.compressed_latin1_text.iter().map(|chunk| (&chunk.keyword, chunk.get_text())));
    let found = plain.chain(others).filter_map(|(keyword, text)| {
        Some((["ccv3", "chara"].iter().position(|name| keyword.eq_ignore_ascii_case(name))?, text))
    });
    let text = found.min_by_key(|(rank, _)| *rank).ok_or_else(no_card)?.1.map_err(damaged)?;
    if text.starts_with("rcc||") {
        return Err(say!(
            "RisuAI has encrypted this card. Export it from there as V2 or V3.",
            "这张卡被 RisuAI 加密了。请在那里导出为 V2 或 V3。"
        )
        .into());
    }
    let card = parse(&bytes_in(&text).unwrap_or(text.into()))?;
    drop(reader);
    take_known(mover, &card, name, Some(bytes)).await
}

fn icon_of(card: &Value) -> &str {
    let icons = card["data"]["assets"].items().iter().filter(|asset| asset["type"] == "icon");
    icons.min_by_key(|icon| icon["name"] != "main").map_or("", |icon| icon["uri"].text())
}

pub(crate) async fn take_charx(mover: &mut Mover<'_>, zip: &mut ZipReader, name: &str) -> Result<()> {
    let card = parse(&zip.read("card.json").await.map_err(damaged)?.unwrap_or_default())?;
    let portrait = match ["embeded://", "embedded://"].iter().find_map(|scheme| icon_of(&card).strip_prefix(scheme)) {
        Some(path) => zip.read(path).await.map_err(damaged)?,
        None => None,
    };
    take_known(mover, &card, name, portrait).await
}

/// `false` for JSON of something else. A card with no name takes its file's.
pub(crate) async fn take_json(
    mover: &mut Mover<'_>,
    card: &Value,
    file: &str,
    portrait: Option<Vec<u8>>,
) -> Result<bool> {
    let data = if card["data"].is_object() { &card["data"] } else { card };
    let field = |names: &[&str]| data.any(names).as_str().unwrap_or(card.any(names).text()).replace("\r\n", "\n");
    let is_card = card["spec"].text().starts_with("chara_card")
        || ["first_mes", "char_name", "mes_example", "personality"].iter().any(|name| data.get(name).is_some());
    if !is_card {
        return Ok(false);
    }
    let name = [field(&["nickname"]), field(&["name", "char_name"]), file.into()]
        .into_iter()
        .find(|name| !name.trim().is_empty())
        .unwrap_or_default();
    let headed =
        |heading: &str, text: String| if text.trim().is_empty() { text } else { format!("{heading}\n{}", text.trim()) };
    let role = Some(field(&["system_prompt"])).filter(|text| !text.trim().is_empty()).unwrap_or(Persona::ROLE.into());
    let examples = headed("How {{char}} speaks:", field(&["mes_example", "example_dialogue"]).replace("<START>", ""));
    let text = joined(
        "\n\n",
        [
            &role,
            &field(&["description", "char_persona"]),
            &headed("{{char}}’s personality:", field(&["personality"])),
            &examples,
        ],
    );
    let portrait = match portrait.or_else(|| icon_of(card).starts_with("data:").then(|| bytes_in(icon_of(card)))?) {
        Some(bytes) => mover.picture(&name, bytes).await?,
        None => None,
    };
    let unused = data["assets"]
        .items()
        .iter()
        .filter(|asset| asset["uri"] != "ccdefault:")
        .count()
        .saturating_sub(portrait.iter().count());
    if unused > 0 {
        mover.skip(
            say!("Other assets of the card: {}", "卡片的其他资源：{} 个", unused),
            say!(
                "Only a portrait inside the file is used, and nothing is fetched.",
                "只使用文件里自带的头像，不会联网获取。"
            ),
        );
    }
    let mut rest = data.clone();
    if let Some(fields) = rest.as_object_mut() {
        fields.retain(|name, _| !["character_book", "assets"].contains(&&**name));
    }
    let greetings = [field(&["first_mes", "char_greeting"])]
        .into_iter()
        .chain(data["alternate_greetings"].texts())
        .filter(|text| !text.trim().is_empty())
        .collect();
    mover.remark(say!("A character card: {}.", "角色卡：{}。", name));
    let (scenario, after) = (field(&["scenario", "world_scenario"]), field(&["post_history_instructions"]));
    let persona = Persona {
        name: name.trim().into(),
        scenario,
        after,
        card: Some((text.clone(), rest.to_string())),
        text,
        portrait,
        greetings,
        ..Persona::default()
    };
    let id = mover.persona(persona).await?;
    lorebook::take(mover, &data["character_book"], name.trim(), Some(&id)).await.map(|()| true)
}

/// A V3 card on a picture of RGBA `pixels`. `persona` has its name. Fields that came with an imported card go out again.
pub fn write_png(
    persona: &Persona,
    lore: &[Lore],
    pixels: &[u8],
    [width, height]: [u32; 2],
) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let mut data = json!({
        "description": "", "personality": "", "mes_example": "", "system_prompt": "", "creator_notes": "", "creator": "", "character_version": "",
        "tags": [], "group_only_greetings": [], "extensions": {},
    });
    let (as_imported, fields) = persona.card.clone().unwrap_or_default();
    for (name, value) in serde_json::from_str::<serde_json::Map<_, _>>(&fields)
        .into_iter()
        .flatten()
        .filter(|(_, value)| !value.is_null())
    {
        data[name] = value;
    }
    if as_imported != persona.text || data["description"] == "" {
        // It has been edited as one text, and can no longer be told apart.
        data["description"] = persona.text.strip_prefix(Persona::ROLE).unwrap_or(&persona.text).trim().into();
        ["personality", "mes_example", "system_prompt"].into_iter().for_each(|name| data[name] = "".into());
    }
    let named = if data["nickname"].text().is_empty() { "name" } else { "nickname" };
    data[named] = persona.name.clone().into();
    (data["scenario"], data["post_history_instructions"]) =
        (persona.scenario.clone().into(), persona.after.clone().into());
    (data["first_mes"], data["alternate_greetings"]) = (
        persona.greetings.first().cloned().unwrap_or_default().into(),
        persona.greetings.get(1..).unwrap_or_default().into(),
    );
    if !lore.is_empty() {
        data["character_book"] =
            json!({"extensions": {}, "entries": lore.iter().map(lorebook::entry_of).collect::<Vec<_>>()});
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    // Older apps read only the first.
    for (keyword, version) in [("chara", 2), ("ccv3", 3)] {
        let card =
            json!({"spec": format!("chara_card_v{version}"), "spec_version": format!("{version}.0"), "data": data});
        encoder.add_text_chunk(keyword.into(), BASE64_STANDARD.encode(card.to_string()))?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels).and(writer.finish())?;
    Ok(bytes)
}
