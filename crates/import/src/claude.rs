//! Claude's export: chats, projects and memories.

use model::{
    chat::{Message, Role},
    words::joined,
};
use serde_json::Value;

use crate::{
    Arrival, Mover,
    arrival::Node,
    json::Loose,
    stop::{Result, say},
};

/// `false` for an item of something else.
pub(crate) async fn take(mover: &mut Mover<'_>, item: &Value) -> Result<bool> {
    let (moment, title) = (mover.setting.moment, item["name"].text());
    let began = item["created_at"].time(moment.zone).unwrap_or(moment.now);
    if item["chat_messages"].is_array() {
        take_chat(mover, item, began).await?;
    } else if item.get("prompt_template").is_some() {
        mover.offer(title, item["prompt_template"].text(), began).await?;
        for file in item["docs"].items() {
            mover.skip(
                say!("The file {} in “{}”", "“{1}”里的文件 {0}", file["filename"].text(), title),
                say!("A project’s files are not kept.", "项目里的文件不会保留。"),
            );
        }
    } else if item.get("conversations_memory").is_some() {
        for text in item["project_memories"]
            .as_object()
            .into_iter()
            .flat_map(|all| all.values())
            .chain([&item["conversations_memory"]])
        {
            mover.offer(moment.language.pick("Remembered by Claude", "Claude 记住的事"), text.text(), began).await?;
        }
    } else {
        return Ok(false);
    }
    mover.remark(say!("A Claude export.", "Claude 的导出。"));
    Ok(true)
}

/// Exports from 2024 have their reasoning and artifacts as tags in the text. Returns the reasoning, and the rest.
fn untagged(text: &str) -> (String, String) {
    let (mut pieces, mut thinking) = (text.split("<antThinking>"), String::new());
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for (thought, rest) in pieces.map(|piece| piece.split_once("</antThinking>").unwrap_or(("", piece))) {
        thinking = joined("\n\n", [&thinking, thought]);
        kept += rest;
    }
    let mut pieces = kept.split("<antArtifact");
    let opening = pieces.next().unwrap_or_default().to_owned();
    (
        thinking,
        pieces.fold(opening, |text, piece| {
            text + "\n````\n"
                + &piece.split_once('>').map_or(piece, |(_, rest)| rest).replacen("</antArtifact>", "\n````\n", 1)
        }),
    )
}

fn read(message: &Value) -> (String, String) {
    let (mut thinking, mut text) = (String::new(), String::new());
    for block in message["content"].items() {
        let (made, add) =
            (block["input"].any(&["content", "file_text", "new_str"]).text(), |to: &mut String, more: &str| {
                *to = joined("\n\n", [to, more])
            });
        match &*block["type"].keyword() {
            "thinking" => add(&mut thinking, block["thinking"].text()),
            "tool_use" if !made.is_empty() => add(&mut text, &format!("````\n{made}\n````")),
            _ => add(&mut text, block["text"].text()),
        }
    }
    if text.is_empty() && thinking.is_empty() {
        text = message["text"].text().into();
    }
    let (inline, mut text) =
        if message["sender"].keyword() == "assistant" { untagged(&text) } else { (String::new(), text) };
    for attachment in
        message["attachments"].items().iter().filter(|attachment| !attachment["extracted_content"].text().is_empty())
    {
        text +=
            &format!("\n\n{}\n````\n{}\n````", attachment["file_name"].text(), attachment["extracted_content"].text());
    }
    (joined("\n\n", [&thinking, &inline]), text.trim().into())
}

async fn take_chat(mover: &mut Mover<'_>, chat: &Value, began: i64) -> Result<()> {
    let (zone, title, mut latest) = (mover.setting.moment.zone, chat["name"].text(), began);
    let timed = chat["chat_messages"].items().iter().map(|message| {
        latest = message["created_at"].time(zone).unwrap_or(latest);
        (latest, message)
    });
    let (mut messages, mut nodes): (Vec<_>, Vec<Node>) = (timed.collect(), Vec::new());
    let is_human = |message: &Value| ["human", "user"].contains(&&*message["sender"].keyword());
    messages.sort_by_key(|(at, _)| *at);
    // A question and its answer can share a time, and come in either order.
    for pair in messages.chunk_by_mut(|a, b| a.0 == b.0).filter(|same| same.len() == 2) {
        pair.sort_by_key(|(_, message)| !is_human(message));
    }
    for (at, message) in messages {
        for file in message["files"]
            .items()
            .iter()
            .filter(|file| message["attachments"].items().iter().all(|known| known["file_name"] != file["file_name"]))
        {
            mover.skip(
                say!("The file {} in “{}”", "“{1}”里的文件 {0}", file["file_name"].text(), title),
                say!("The export has only its name.", "导出里只有它的名字。"),
            );
        }
        let ((thinking, text), role) = (read(message), if is_human(message) { Role::User } else { Role::Assistant });
        nodes.push(Node {
            id: message["uuid"].as_str().map_or_else(|| nodes.len().to_string(), Into::into),
            parent: message["parent_message_uuid"]
                .as_str()
                .map(Into::into)
                .or_else(|| nodes.last().map(|last| last.id.clone())),
            message: (!text.is_empty()).then(|| Message { role, at, text, ..Message::default() }),
            thinking,
        });
    }
    let id = chat["uuid"].as_str().map_or_else(|| format!("{title} {}", chat["created_at"]), Into::into);
    let arrival = Arrival::of_tree(&id, title, began, nodes, chat["current_leaf_message_uuid"].as_str());
    if arrival.thread.is_none() {
        mover.skip(say!("“{}”", "“{}”", title), say!("It has no messages.", "里面没有消息。"));
    }
    mover.chat(arrival).await
}
