use std::collections::HashMap;

use model::chat::{Fork, Message, Role, Thread, message_id, whole_path};
use serde_json::Value;
use sync::Record;

use super::{Backup, id_of, made_at};
use crate::{
    Arrival, Mover, digest,
    json::Loose,
    stop::{Result, say},
};

/// What the app itself wrote in the companion's place.
fn is_notice(text: &str) -> bool {
    let is_aside = text.starts_with(['(', '（'])
        && text.chars().count() < 60
        && ["已停止", "停了", "空回复", "空响应", "没有回复", "后端"].iter().any(|word| text.contains(word));
    text.starts_with("⚠ ") || text.starts_with("新窗.") || is_aside
}

/// For each run of opening lines that has been met: its last message, and the thread that it was first seen in.
type Openings = HashMap<String, (Record<Message>, Record<Thread>)>;

async fn take_chat(
    mover: &mut Mover<'_>,
    backup: &Backup<'_>,
    chat: &Value,
    lines: &[Value],
    openings: &mut Openings,
) -> Result<()> {
    let (id, title, language) = (id_of("chat", chat), chat["title"].text(), mover.setting.moment.language);
    // A restore in the original resets a record's times, but not the one in its id.
    let mut at = chat["id"]
        .text()
        .strip_prefix("session-")
        .and_then(|millis| Value::from(millis).time(&|_| 0))
        .unwrap_or(made_at(mover, chat));
    let mut thread =
        Record::new(id.clone(), Thread { title: title.into(), note: chat["note"].text().into(), ..Thread::default() });
    let (mut arrival, mut head, mut opening) = (Arrival::default(), None::<usize>, String::new());
    // Only a file with both shows that one thread is a fork of another, so one that is here stays in its tree.
    let known = mover.setting.database.get::<Thread>(&id).await?.map(|known| known.value);
    let mut inherited =
        whole_path(mover.setting.database, known.as_ref().and_then(|it| it.imported_to.as_deref())).await?;
    inherited.retain(|message| message.value.thread != id);
    thread.value.lineage = known.iter().flat_map(|known| known.lineage.clone()).collect();
    for (depth, line) in lines.iter().enumerate() {
        at = line["ts"].time(&|_| 0).unwrap_or(at);
        // A fork names no parent. It repeats the lines that they share, times and all.
        opening = digest(&[&opening, line["role"].text(), line["content"].text(), line["ts"].as_str().unwrap_or(&id)]);
        let mut shared =
            inherited.get(depth).filter(|message| [&*message.value.text, ""].contains(&line["content"].text()));
        if let Some((message, elder)) = openings.get(&opening).filter(|_| known.is_none()) {
            let fork = Fork { thread: elder.id.clone(), depth: depth as u32, at: at.max(message.value.at) };
            thread.value.lineage = elder.value.lineage.iter().cloned().chain([fork]).collect();
            shared = Some(message);
        }
        if let Some(message) = shared.cloned() {
            head = Some(arrival.messages.len());
            arrival.messages.push(message.clone());
            openings.entry(opening.clone()).or_insert((message, thread.clone()));
            continue;
        }
        inherited.clear();
        let given = line["imageDataUrl"].as_str().unwrap_or(line["image"]["id"].text());
        let pictures =
            Vec::from_iter(backup.picture(mover, given, say!("A picture in “{}”", "“{}”里的一张图片", title)).await?);
        let (role, parent) = (
            if line["role"].keyword() == "user" { Role::User } else { Role::Assistant },
            head.map(|head| arrival.messages[head].id.clone()),
        );
        let chosen =
            (line["swipeIndex"].number().unwrap_or(0.0) as usize).min(line["swipes"].items().len().saturating_sub(1));
        for index in 0..line["swipes"].items().len().max(1) {
            let version = if index == chosen { line } else { &line["swipes"][index] };
            let (said, thinking) = (version["content"].text(), version["thinking"].text().into());
            let is_lost = said.is_empty() && pictures.is_empty();
            let text = if is_lost {
                language.pick("(A picture, which the export had lost.)", "（一张导出时已丢失的图片。）")
            } else {
                said
            }
            .into();
            let is_hidden = is_lost || (role == Role::Assistant && is_notice(said));
            let message = Message {
                parent: parent.clone(),
                thread: id.clone(),
                role,
                at,
                text,
                thinking,
                pictures: pictures.clone(),
                is_hidden,
                ..Message::default()
            };
            // By its words and not its place, so that a file with only the chosen one names the same message.
            let unique = digest(&[&id, parent.as_deref().unwrap_or_default(), said]);
            head = if index == chosen { Some(arrival.messages.len()) } else { head };
            arrival.messages.push(Record::new(message_id(thread.value.tree(&id), parent.as_deref(), &unique), message));
        }
        openings.extend(head.map(|head| (opening.clone(), (arrival.messages[head].clone(), thread.clone()))));
    }
    match head {
        Some(head) => arrival.end_at(thread, head),
        None => mover.skip(say!("“{}”", "“{}”", title), say!("It has no messages.", "里面没有消息。")),
    }
    mover.chat(arrival).await
}

pub(super) async fn take(mover: &mut Mover<'_>, backup: &Backup<'_>) -> Result<()> {
    // The open conversation is the fuller copy of its record, or has none yet.
    let session = &backup.kept["kimi-web:chat:session"];
    let (is_open, unfiled) = (
        |chat: &Value| !session["msgs"].items().is_empty() && chat["id"] == session["sessionId"],
        serde_json::json!({"id": session["sessionId"]}),
    );
    let (mut chats, mut openings): (Vec<_>, _) = (backup.records("chat").collect(), Openings::new());
    chats.extend((is_open(&unfiled) && !chats.iter().any(|chat| is_open(chat))).then_some(&unfiled));
    chats.sort_by_key(|chat| chat["id"].text());
    for chat in chats {
        take_chat(
            mover,
            backup,
            chat,
            if is_open(chat) { &session["msgs"] } else { &chat["messages"] }.items(),
            &mut openings,
        )
        .await?;
    }
    Ok(())
}
