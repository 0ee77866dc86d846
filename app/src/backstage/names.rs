//! What the person calls each collection.

use ui::{Text, t};

use crate::rooms::ROOMS;

const CHAT: Text = t("Chat", "聊天");
const SETTINGS: Text = t("Settings", "设置");
/// The house's own: each with its name, and the part of the house that it is counted under.
const OWN: [(&str, Text, Text); 11] = [
    ("mutes", CHAT, CHAT),
    ("threads", t("Conversations", "对话"), CHAT),
    ("messages", t("Messages", "消息"), CHAT),
    ("bookmarks", CHAT, CHAT),
    ("pins", CHAT, CHAT),
    ("charges", CHAT, CHAT),
    ("settings", SETTINGS, SETTINGS),
    ("personas", t("Character", "人设"), SETTINGS),
    ("profiles", t("Models", "模型"), SETTINGS),
    ("hangings", t("Pictures", "图片"), SETTINGS),
    ("devices", SETTINGS, SETTINGS),
];

pub fn name_of_collection(collection: &str) -> String {
    OWN.iter()
        .find(|(name, ..)| *name == collection)
        .map_or_else(|| room_of_collection(collection), |(_, name, _)| (*name).into())
}

/// One that a newer version made goes by its stored name.
pub fn room_of_collection(collection: &str) -> String {
    let own = OWN.iter().find(|(name, ..)| *name == collection).map(|(.., part)| *part);
    let room = || ROOMS.iter().find(|room| room.topics.contains(&collection)).map(|room| room.name);
    own.or_else(room).map_or_else(|| collection.into(), Into::into)
}
