//! What the person calls each collection.

use crate::{Text, offerings, t};

const CHAT: Text = t("Chat", "聊天");
const SETTINGS: Text = t("Settings", "设置");
const OF_CHAT: [&str; 6] = ["mutes", "threads", "messages", "bookmarks", "pins", "charges"];
const OF_SETTINGS: [&str; 10] =
    ["locale", "loop", "runs", "promises", "settings", "personas", "profiles", "hangings", "devices", "samples"];
const NAMES: [(&str, Text); 30] = [
    ("papers", t("Papers", "小报")),
    ("diary", t("Diary pages", "日记")),
    ("promises", t("Promises", "约定")),
    ("runs", t("Runs of the loop", "守夜记录")),
    ("threads", t("Conversations", "对话")),
    ("messages", t("Messages", "消息")),
    ("personas", t("Characters", "人设")),
    ("profiles", t("Models", "模型")),
    ("hangings", t("Pictures", "图片")),
    ("memories", t("Memories", "记忆")),
    ("states", t("States", "状态")),
    ("lore", t("Lore", "世界书条目")),
    ("pulses", t("Pulses", "心跳")),
    ("books", t("Books", "书")),
    ("leaves", t("Parts of books", "书页")),
    ("highlights", t("Highlights", "划线")),
    ("glosses", t("Margin notes", "页边的话")),
    ("drawers", t("Categories", "分类")),
    ("slips", t("Pieces and notes", "短文和便笺")),
    ("events", t("Events", "日程")),
    ("changed_occurrences", t("Changed repeats", "改期的日程")),
    ("notes", t("Notes", "随记")),
    ("flows", t("Days of flow", "经期记录")),
    ("doses", t("Doses", "用药")),
    ("nights", t("Nights", "睡眠")),
    ("transactions", t("Transactions", "账目")),
    ("envelopes", t("Envelopes", "信封")),
    ("discs", t("Pasted conversations", "贴入的对话")),
    ("songs", t("Songs", "歌")),
    ("journeys", t("Journeys", "旅行")),
];

pub fn name_of_collection(collection: &str) -> String {
    NAMES
        .iter()
        .find(|(name, _)| *name == collection)
        .map_or_else(|| room_of_collection(collection), |(_, name)| (*name).into())
}

/// One that a newer version made goes by its stored name.
pub fn room_of_collection(collection: &str) -> String {
    let rooms = offerings().iter().map(|offering| (offering.topics, offering.name));
    let mut all = [(&OF_CHAT[..], CHAT), (&OF_SETTINGS[..], SETTINGS)].into_iter().chain(rooms);
    all.find(|(collections, _)| collections.contains(&collection))
        .map_or_else(|| collection.into(), |(_, name)| name.into())
}
