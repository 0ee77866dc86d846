mod moving;

use import::{Mover, Setting, Stop, Upload};
use model::{
    chat::{Message, Thread, whole_path},
    contents::Moment,
    memory::Memory,
};
use moving::{Imported, NOW, import, png, refusal, zip};
use pollster::block_on;
use serde_json::{Value, json};

fn node(parent: Option<&str>, role: &str, content: Value) -> Value {
    json!({"parent": parent, "message": {"author": {"role": role}, "create_time": 1_700_000_000.123_456, "content": content}})
}

fn said(parent: Option<&str>, role: &str, text: &str) -> Value {
    node(parent, role, json!({"content_type": "text", "parts": [text]}))
}

fn chat(id: &str) -> Value {
    let mapping = json!({"z": said(None, "user", "one"), "y": said(Some("z"), "assistant", "two"), "x": said(Some("y"), "user", "three")});
    json!({"id": id, "title": null, "mapping": mapping})
}

fn path(imported: &Imported) -> Vec<Message> {
    let head = imported.all::<Thread>().remove(0).head;
    block_on(whole_path(&imported.database, head.as_deref()))
        .unwrap()
        .into_iter()
        .map(|message| message.value)
        .collect()
}

fn texts(imported: &Imported) -> Vec<String> {
    path(imported).into_iter().map(|message| message.text).collect()
}

#[test]
fn a_folder_first_and_nodes_with_only_parents_are_read() {
    for file in [
        json!([{"id": "p", "title": "Folder"}, chat("a")]),
        json!({"conversations": [{"title": "Folder"}, chat("a")], "version": 2}),
    ] {
        let imported = import("conversations.json", format!("\u{FEFF}{file:#}"));
        assert_eq!((imported.news(), imported.report.skipped_count), ("messages 3, threads 1".into(), 1));
        assert_eq!(
            (texts(&imported), path(&imported)[0].at),
            (vec!["one".to_owned(), "two".into(), "three".into()], 1_700_000_000_123)
        );
    }
}

#[test]
fn a_sharded_zip_brings_branches_reasoning_pictures_and_what_was_remembered() {
    let mut rich = chat("rich");
    let picture = json!({"content_type": "multimodal_text", "parts": [{"content_type": "image_asset_pointer", "asset_pointer": "sediment://file_7"}, "look"]});
    let mut noted = said(Some("t"), "assistant", "Likes tea.");
    noted["message"]["recipient"] = "bio".into();
    for (id, added) in [
        ("p", node(Some("y"), "user", picture)),
        (
            "t",
            node(
                Some("p"),
                "assistant",
                json!({"content_type": "thoughts", "thoughts": [{"summary": "Hm", "content": "a dot"}]}),
            ),
        ),
        ("b", noted),
        ("r", said(Some("b"), "assistant", "A dot【1†source】\u{E200}cite\u{E202}turn0\u{E201}【真的】.")),
        ("c", node(None, "user", json!({"content_type": "user_editable_context", "user_instructions": "Be brief."}))),
    ] {
        rich["mapping"][id] = added;
    }
    (rich["current_node"], rich["mapping"]["r"]["message"]["create_time"]) = ("r".into(), 1_600_000_000.into());
    let shards = [json!([rich]), json!([chat("plain")])].map(|shard| shard.to_string());
    let file = zip(&[
        ("conversations-000.json", shards[0].as_bytes()),
        ("conversations-001.json", shards[1].as_bytes()),
        ("dalle/file_7-dot.png", &png()),
        ("user.json", b"{\"email\":\"private\"}"),
    ]);
    let imported = import("export.zip", &file);
    assert_eq!((imported.news(), imported.skips()), ("memories 2, messages 8, threads 2".into(), String::new()));
    let [_, _, asked, reply] = path(&imported).try_into().unwrap();
    assert_eq!((asked.pictures[0].width, &*reply.text, &*reply.thinking), (2, "A dot【真的】.", "Hm\na dot"));
    assert_eq!(block_on(imported.database.blob(&asked.pictures[0].source)).unwrap(), Some(png()));
    assert!(imported.all::<Memory>().iter().all(|memory| memory.review == Default::default()));
    assert_eq!(imported.then("again.zip", &file).news(), "");
    assert_eq!(path(&import("conversations.json", &shards[0]).then("export.zip", &file))[2].pictures.len(), 1);
    let beside = zip(&[("conversations.json", shards[1].as_bytes()), ("days.ics", b""), ("file-1-sheet.csv", b"")]);
    assert_eq!(
        import("a.zip", beside).skips(),
        "days.ics: It is beside an export’s conversations. Choose it by itself.\n"
    );
}

#[test]
fn a_later_export_adds_only_what_is_new_and_can_be_undone() {
    let (first, mut longer) = (import("a.json", chat("a").to_string()), chat("a"));
    longer["mapping"]["w"] = said(Some("x"), "assistant", "four");
    let file = json!([longer, chat("b")]).to_string();
    for news in ["messages 4, threads 1", "messages 3, threads 1"] {
        let later = first.then("b.json", &file);
        assert_eq!((later.news(), later.all::<Thread>().iter().map(Thread::length).sum::<u32>()), (news.into(), 7));
        block_on(later.undoing.run(&later.database)).unwrap();
        assert_eq!((first.all::<Thread>().len(), texts(&first).len()), (1, 3));
    }
}

#[test]
fn a_cancelled_import_leaves_nothing() {
    let (database, calls) = (sync::memory::device(1, NOW), std::cell::Cell::new(0));
    let pace = |_| -> futures::future::LocalBoxFuture<bool> {
        Box::pin(std::future::ready(calls.replace(calls.get() + 1) < 300))
    };
    let moment = Moment { now: NOW, zone: &|_| 0, language: Default::default() };
    let mut mover = Mover::new(
        Setting { database: &database, moment, answers: &|_| Default::default(), keeps_keys: false, pace: &pace },
        true,
    );
    let file = Value::from_iter((0..400).map(|id| chat(&id.to_string()))).to_string();
    assert_eq!(block_on(mover.take(&Upload::of_bytes("a.json", file.into()))), Err(Stop::Cancelled));
    assert!(!block_on(database.list::<Thread>(&Default::default())).unwrap().is_empty());
    block_on(mover.undoing.run(&database)).unwrap();
    assert!(
        block_on(model::contents::space_by_collection(&database)).unwrap().values().all(|space| space.records == 0)
    );
}

#[test]
fn cycles_and_half_emoji_are_survived_and_a_cut_file_is_refused() {
    let file = json!([{"id": "a", "mapping": {"a": said(Some("b"), "user", "HALF\\ud83d 😀"), "b": said(Some("a"), "assistant", "two")}}]).to_string().replace("HALF", "\\ud83d");
    assert_eq!(texts(&import("a.json", &file)), ["two", "\u{FFFD}\\ud83d 😀"]);
    assert!(refusal("a.json", &file[..file.len() - 1]).contains("ends too soon"));
}

#[test]
fn claude_is_told_apart_and_put_in_order() {
    let message = |sender: &str, text: &str, content: Value| json!({"uuid": sender, "sender": sender, "created_at": "2024-10-18T05:30:20Z", "text": text, "content": content});
    let blocks =
        json!([{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": "<antThinking>so</antThinking>Yes."}]);
    let file = json!([{"uuid": "c", "name": "", "chat_messages": [message("assistant", "flat", blocks), message("human", "Well?", Value::Null)]}]).to_string();
    let imported = import(
        "export.zip",
        zip(&[
            ("conversations.json", file.as_bytes()),
            ("projects.json", br#"[{"name": "Fox", "prompt_template": "You are a fox."}]"#),
        ]),
    );
    assert_eq!(
        (imported.news(), texts(&imported), &*path(&imported)[1].thinking),
        ("memories 1, messages 2, threads 1".into(), vec!["Well?".to_owned(), "Yes.".into()], "hm\n\nso")
    );
}

#[test]
fn a_sillytavern_branch_shares_its_opening() {
    let line = |text: &str| json!({"name": "Fox", "mes": text, "send_date": 1_700_000_000_000_i64}).to_string();
    let parent = import("Fox.jsonl", [line("one"), line("two")].join("\n"));
    let branch = parent.then(
        "Branch #1.jsonl",
        [json!({"chat_metadata": {"main_chat": "Fox"}}).to_string(), line("one"), line("else")].join("\n"),
    );
    assert_eq!(
        (branch.news(), branch.all::<Thread>().iter().map(|thread| thread.preview.len()).sum::<usize>()),
        ("messages 1, threads 1".into(), 7)
    );
}

#[test]
fn archives_have_limits() {
    let nested = (0..4).fold(chat("a").to_string().into_bytes(), |inner, _| zip(&[("inner", &inner)]));
    assert!(refusal("a.zip", nested).contains("two deep"));
    let mut swollen = zip(&[("a.json", b"[]")]);
    let listed = swollen.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    swollen[listed + 27] = 0x7F;
    assert!(refusal("a.zip", swollen).contains("100 times"));
}

#[test]
fn a_role_is_read_however_it_is_spelled_and_an_unknown_one_is_reported() {
    let mapping = json!({"a": said(None, " Ｕser.", "one"), "b": said(Some("a"), "critic", "hm"), "c": said(Some("b"), "ASSISTANT", "two")});
    let imported = import("conversations.json", json!([{"id": "one", "mapping": mapping}]).to_string());
    assert_eq!(
        path(&imported).iter().map(|message| message.role).collect::<Vec<_>>(),
        [model::chat::Role::User, model::chat::Role::Assistant]
    );
    assert!(imported.skips().contains("critic"));
}
