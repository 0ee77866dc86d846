//! ChatGPT's export: each chat is a tree, of which one path is current.

use model::{
    chat::{Message, Role},
    words::joined,
};
use serde_json::Value;

use crate::{
    Arrival, Mover,
    archive::{Entry, ZipReader},
    arrival::Node,
    json::Loose,
    stop::{Result, damaged, say},
};

/// The files beside the chats, which are named after their ids.
pub(crate) struct Pictures(ZipReader, Vec<Entry>);

impl Pictures {
    pub fn among(zip: ZipReader) -> Self {
        let mut entries = zip.entries();
        entries.retain(|entry| entry.size < 64 << 20);
        entries.sort_by(|a, b| a.file_name().cmp(b.file_name()));
        Self(zip, entries)
    }

    async fn find(&mut self, id: &str) -> Result<Option<Vec<u8>>> {
        match self
            .1
            .get(self.1.partition_point(|entry| entry.file_name() < id))
            .filter(|entry| !id.is_empty() && entry.file_name().starts_with(id))
        {
            Some(entry) => Ok(Some(self.0.whole(entry).await.map_err(damaged)?)),
            None => Ok(None),
        }
    }
}

/// Without `【1†source】`, and without the private-use characters that mark references.
fn without_citations(text: &str) -> String {
    if !text.contains('†') && !text.as_bytes().contains(&0xEE) {
        return text.into();
    }
    let mut pieces =
        text.split(['【', '\u{E200}']).map(|piece| (piece.as_ptr() as usize - text.as_ptr() as usize, piece));
    let mut kept = pieces.next().map_or("", |(_, first)| first).to_owned();
    for (at, piece) in pieces {
        match (text[..at].ends_with('【'), piece.split_once(['】', '\u{E201}'])) {
            (true, Some((inside, rest))) if inside.contains('†') => kept += rest,
            (true, _) => kept.extend(["【", piece]),
            // A name that ChatGPT links is part of the sentence.
            (false, Some((inside, rest))) => {
                let name = inside
                    .strip_prefix("entity\u{E202}")
                    .and_then(|list| serde_json::from_str::<Value>(list).ok())
                    .unwrap_or_default();
                kept.extend([name[1].text(), rest]);
            }
            (false, None) => kept += piece,
        }
    }
    kept.replace(|c| ('\u{E200}'..='\u{E206}').contains(&c), "")
}

fn words(content: &Value) -> String {
    let parts = content["parts"]
        .items()
        .iter()
        .map(|part| part.as_str().unwrap_or(part["text"].text()))
        .filter(|part| !part.is_empty());
    without_citations(&parts.collect::<Vec<_>>().join("\n\n"))
}

pub(crate) async fn take(mover: &mut Mover<'_>, chat: &Value, mut files: Option<&mut Pictures>) -> Result<()> {
    let (zone, language, title) = (mover.setting.moment.zone, mover.setting.moment.language, chat["title"].text());
    let (began, mut nodes, mut traffic) =
        (chat["create_time"].time(zone).unwrap_or(mover.setting.moment.now), Vec::new(), 0);
    mover.remark(say!("A ChatGPT export.", "ChatGPT 的导出。"));
    for (id, entry) in chat["mapping"].as_object().into_iter().flatten() {
        let (message, content) = (&entry["message"], &entry["message"]["content"]);
        let (role, recipient, at) = (
            &*message["author"]["role"].keyword(),
            &*message["recipient"].keyword(),
            message["create_time"].time(zone),
        );
        let mut node = Node { id: id.clone(), parent: Some(entry["parent"].spelled()), ..Node::default() };
        let is_hidden = message["metadata"]["is_visually_hidden_from_conversation"].truth() == Some(true);
        match &*content["content_type"].keyword() {
            "user_editable_context" => {
                let given = &message["metadata"]["user_context_message_data"];
                for [own, plain] in
                    [["user_profile", "about_user_message"], ["user_instructions", "about_model_message"]]
                {
                    let title = language.pick("Custom instructions from ChatGPT", "ChatGPT 的自定义指令");
                    mover
                        .offer(title, given[plain].as_str().unwrap_or(content[own].text()), at.unwrap_or(began))
                        .await?;
                }
            }
            "thoughts" => {
                node.thinking = content["thoughts"]
                    .items()
                    .iter()
                    .map(|thought| joined("\n", [thought["summary"].text(), thought["content"].text()]))
                    .collect::<Vec<_>>()
                    .join("\n\n")
            }
            "reasoning_recap" => node.thinking = content["content"].text().into(),
            _ if recipient == "bio" => {
                mover.offer("", &joined("", [&words(content), content["text"].text()]), at.unwrap_or(began)).await?
            }
            _ if is_hidden || role == "system" || message.is_null() => {}
            _ if !["user", "assistant", "tool"].contains(&role) => mover.skip(
                say!("A message in “{}”", "“{}”里的一条消息", title),
                say!("Its author, “{}”, is neither of the two.", "它的作者“{}”不是对话的任何一方。", role),
            ),
            _ if !["", "all"].contains(&recipient) => traffic += 1,
            _ => {
                let mut pictures = Vec::new();
                for part in content["parts"].items().iter().filter(|part| part["content_type"] == "image_asset_pointer")
                {
                    let name = part["asset_pointer"].text().rsplit("://").next().unwrap_or_default();
                    match if let Some(files) = &mut files { files.find(name).await? } else { None } {
                        Some(bytes) => pictures.extend(mover.picture(name, bytes).await?),
                        None => mover.skip(
                            say!("The picture {} in “{}”", "“{1}”里的图片 {0}", name, title),
                            say!(
                                "It is not in this file. To bring pictures, import the whole ZIP instead.",
                                "它不在这个文件里。要带上图片，请改为导入整个 ZIP。"
                            ),
                        ),
                    }
                }
                let attached = message["metadata"]["attachments"].items().iter();
                for file in
                    attached.filter(|file| file["width"].is_null() && !file["mime_type"].text().starts_with("image"))
                {
                    mover.skip(
                        say!("The file {} in “{}”", "“{1}”里的文件 {0}", file["name"].text(), title),
                        say!("Of attachments, only pictures are kept.", "附件里只有图片会保留。"),
                    );
                }
                // Of a tool's answers, only a picture that it drew was shown.
                let text = if role == "tool" { String::new() } else { words(content) };
                let is_shown = !text.trim().is_empty() || !pictures.is_empty();
                traffic += usize::from(!is_shown && role == "tool");
                let role = if role == "user" { Role::User } else { Role::Assistant };
                node.message =
                    is_shown.then(|| Message { role, at: at.unwrap_or(0), text, pictures, ..Message::default() });
            }
        }
        nodes.push(node);
    }
    if traffic > 0 {
        mover.skip(
            say!("Tool calls in “{}”: {}", "“{}”里的工具调用：{} 条", title, traffic),
            say!("They are not part of the talk.", "它们不是对话的内容。"),
        );
    }
    let id = joined("", [&chat.any(&["conversation_id", "id"]).spelled()]);
    let id = if id.is_empty() { format!("{title} {}", chat["create_time"]) } else { id };
    let arrival = Arrival::of_tree(&id, title, began, nodes, chat["current_node"].as_str());
    if arrival.thread.is_none() {
        mover.skip(say!("“{}”", "“{}”", title), say!("It has no messages.", "里面没有消息。"));
    }
    mover.chat(arrival).await
}
