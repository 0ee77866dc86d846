mod moving;

use base64::Engine;
use household::{calendar::Dose, study::Gloss, wellbeing::Night};
use model::{
    chat::Thread,
    memory::{Memory, Review},
    profile::{Profile, chosen, profiles, stored_key},
    pulse::Pulse,
    settings::Settings,
};
use moving::{answering, import, png, zip};
use pollster::block_on;
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;

fn backup() -> String {
    let line = |role, content, second| json!({"role": role, "content": content, "ts": format!("2027-01-01T00:00:0{second}.000Z")});
    let (hello, reply, mut swiped) = (line("user", "hello", 1), line("assistant", "hi", 1), line("assistant", "b", 3));
    let fork = json!({"id": "session-1798761700000", "messages": [hello, reply, line("user", "", 2), swiped]});
    (swiped["swipes"], swiped["swipeIndex"]) = (json!([{"content": "a"}, {"content": "b"}]), 1.into());
    let session = json!({"sessionId": fork["id"], "msgs": [hello, reply, {"role": "user", "content": "", "image": {"id": "lost"}}, swiped]});
    let models = json!({"profiles": [{"id": "p", "name": "Mock", "endpoint": "http://127.0.0.1:1/v1", "apiKey": "sk-secret", "models": ["m"]}], "activeProfileId": "p", "activeModel": "m"});
    json!({
        "idb": {
            "chat": [fork, {"id": "session-1798761600000", "messages": [hello, reply, line("assistant", "⚠ 500", 4)]}],
            "keepsake": [{"id": "blank", "tags": []}, {"id": "k", "title": "Harbour", "photoBlobId": "dot"}, {"id": "demo-1", "title": "Sample"}],
            "blob": [{"id": "dot", "base64": base64::prelude::BASE64_STANDARD.encode(png())}, {"id": "lost", "blob": {}}],
            "book": [{"id": "b", "title": "Rain", "notes": "Ten units.".repeat(100), "aiReflections": {"1": "Wet."}}],
            "piece": [{"id": "p", "title": "Window", "body": "…", "tags": ["Poems"]}],
            "memory": [{"id": "m", "key": "tea", "content": "Jasmine", "order": 5, "tags": ["PREFERENCE", "drink"], "reviewStatus": "approved"}],
            "sleep": [{"id": "2027-01-02", "startISO": "2027-01-01T14:00:00.000Z", "durationHrs": 7.5}],
        },
        "localStorage": {
            "kimi-char-name": "1", "kimi-user-name": "Lan", "kimi-web:chat:session": session.to_string(), "kimi-llm-settings": models.to_string(),
            "kimi-web:cal:meds": r#"{"2027-01-01":"Iron 1 / Vitamin D 0.5、B12"}"#, "kimi-web:cal:cycle": r#"{"2027-01-01":3}"#, "kimi-web:cycle:marked": r#"{"2027-01-01":true}"#,
            "kimi-heartbeat-pulses": r#"[{"id":"u","kind":"manual","at":"2027-01-02T05:00:00.000Z","valence":"towardHer","arousal":0.5,"note":"(no note)"}]"#,
        },
    })
    .to_string()
}

#[test]
fn the_model_that_was_set_up_here_goes_on_answering() {
    let here = import("book.txt", "A short book.");
    let own = Profile {
        endpoint: "http://127.0.0.1:2/v1".into(),
        models: vec!["own".into()],
        order: sync::order_at(0),
        ..Profile::default()
    };
    block_on(here.database.commit(&sync::Edit::put("own", &own).unwrap().into())).unwrap();
    let database = here.then("backup.json", backup()).database;
    let choice = block_on(database.get_or_default::<Settings>(Settings::ID)).unwrap().value.model;
    assert_eq!(chosen(&block_on(profiles(database)).unwrap(), choice.as_ref()).unwrap().1, "own");
}

#[test]
fn what_closing_out_wrote_is_an_episode_with_no_tag_for_it() {
    let memory = import("backup.json", backup().replace("PREFERENCE", "chat-closeout")).all::<Memory>().remove(0);
    assert_eq!((&*memory.kind, memory.tags), ("episode", vec!["drink".to_owned()]));
}

#[test]
fn a_full_backup_arrives_whole_and_its_key_stays_out_of_the_log() {
    let imported = import("backup.json", backup());
    let news = "books 1, doses 3, drawers 1, flows 1, glosses 1, keepsakes 1, memories 1, messages 6, nights 1, personas 1, profiles 1, pulses 1, slips 1, threads 2";
    assert_eq!(
        (imported.news(), imported.skips()),
        (news.into(), "A picture in “”: The original’s export had already lost this picture.\n".into())
    );
    assert_eq!(
        imported.all::<Thread>().iter().map(|thread| (thread.length(), thread.lineage.len())).collect::<Vec<_>>(),
        [(4, 1), (3, 0)]
    );
    let (memory, night, pulse) =
        (imported.all::<Memory>().remove(0), imported.all::<Night>().remove(0), imported.all::<Pulse>().remove(0));
    assert_eq!(
        (&*memory.kind, memory.review, memory.tags, &*night.bedtime, night.minutes),
        ("preference", Review::Approved, vec!["drink".into()], "23:00", 450)
    );
    assert_eq!((pulse.at / 3_600_000 % 24, &*pulse.note, imported.all::<Gloss>()[0].start), (14, "", 700));
    assert!(imported.all::<Dose>().iter().any(|dose| (&*dose.name, &*dose.amount) == ("Vitamin D", "0.5")));

    let (database, settings) =
        (&imported.database, block_on(imported.database.get_or_default::<Settings>(Settings::ID)).unwrap().value);
    assert_eq!((settings.companion(), &*settings.user_name), ("1", "Lan"));
    assert_eq!(
        block_on(async { stored_key(database, &profiles(database.clone()).await?[0]).await }).unwrap(),
        "sk-secret"
    );
    let mut exported = Vec::new();
    block_on(import::everything::write_json(database, &mut exported)).unwrap();
    assert!(!String::from_utf8(exported).unwrap().contains("sk-secret"));
    let again = imported.then("backup.json", backup());
    assert_eq!((again.news(), again.undoing.is_empty()), (String::new(), true));
}

#[test]
fn a_fork_stays_in_its_tree_whichever_file_comes_first() {
    let mut alone: serde_json::Value = serde_json::from_str(&backup()).unwrap();
    alone["idb"]["chat"].as_array_mut().unwrap().pop();
    for [first, second] in [[backup(), alone.to_string()], [alone.to_string(), backup()]] {
        let imported = import("a.json", &first).then("b.json", &second);
        assert_eq!(imported.news(), if first == backup() { "" } else { "messages 3, threads 1" });
        for thread in block_on(imported.database.list::<Thread>(&Default::default())).unwrap() {
            assert!(thread.value.head.as_ref().unwrap().starts_with(thread.value.tree(&thread.id)));
        }
        assert!(!imported.skips().contains("here already"));
    }
}

fn files() -> Vec<(&'static str, Vec<u8>)> {
    let chat = r#"[{"id":"a","create_time":1700000000.5,"mapping":{"a":{"message":{"author":{"role":"user"},"content":{"parts":["【1†x】hi"]}}}}},{"chat_messages":[{"sender":"human","text":"a","created_at":"2024-01-01T00:00:00Z"}]}]"#;
    let calendar = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART;TZID=Asia/Tokyo:20270306T213000\nDURATION:PT1H\nRRULE:FREQ=MONTHLY;COUNT=4;BYDAY=-1SU\nEXDATE:20270321T013000Z\nEND:VEVENT\nEND:VCALENDAR\n";
    vec![
        ("a.json", backup().into()), ("a.json", chat.into()), ("a.ics", calendar.into()), ("a.png", png()), ("a.zip", zip(&[("conversations.json", chat.as_bytes())])),
        ("a.csv", "Date,Amount (€),Memo\n13/01/2026 1:05 PM,\"-1,234.50\",茶\n20260114,(2) DR,x\n".into()), ("a.txt", "# 一\n第二章　雨\n雨。\n".into()),
        ("a.json", r#"{"spec":"chara_card_v2","data":{"name":"{{roll:6}}","character_book":{"entries":[{"keys":["/a+/i"],"content":"@@activate\nx","extensions":{"sticky":3}}]}}}"#.into()),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_cut_or_mutated_file_is_read_or_refused_and_never_panics(which in 0..8usize, end: prop::sample::Index, at: prop::sample::Index, byte in prop_oneof![any::<u8>(), b'0'..=b'9']) {
        let (name, mut bytes) = files().swap_remove(which);
        let cut = answering(name, &bytes[..end.index(bytes.len() - 1)], &Default::default());
        prop_assert!(cut.is_err() || name.ends_with("csv") || name.ends_with("txt"));
        let at = at.index(bytes.len());
        bytes[at] = byte;
        prop_assert!(answering(name, &bytes, &Default::default()).err().is_none_or(|stop| !stop.sentence().english.is_empty()));
    }
}
