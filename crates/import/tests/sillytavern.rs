mod moving;

use import::{Arrival, export::Conversation, sillytavern::Reader};
use model::{
    chat::{Page, Thread, whole_path},
    settings::Settings,
    time::HOUR,
    words::{Language, Sentence},
};
use pollster::block_on;
use proptest::{prelude::*, test_runner::RngSeed};
use sync::{Database, Record, Window, memory::device};

const CHAT: &str = r#"{"user_name":"unused","character_name":"unused","chat_metadata":{}}
{"name":"Fox","is_user":false,"send_date":1674563371558,"mes":"Hello"}
{"name":"Me","is_user":true,"send_date":"June 19, 2023 12:20am","mes":"你好","extra":null}
{"name":"Fox","is_user":false,"send_date":"2026-05-29T14:35:54.920Z","mes":"<think>hm</think>\n\nedited","swipes":["one","two",null,"three"],"swipe_id":1,"swipe_info":[{"extra":{"reasoning":"first"}}]}
"#;
const MORE: &str =
    r#"{"name":"Me","is_user":true,"is_system":true,"send_date":"2024-6-5 @14h 56m 50s 682ms","mes":"aside"}"#;

fn read(bytes: impl AsRef<[u8]>) -> Result<Arrival, Sentence> {
    Reader::new("Fox.jsonl", bytes.as_ref(), &|_| 8 * HOUR, 7)?.finish()
}

/// How many threads and messages were new.
fn store(database: &Database, file: &str) -> [usize; 2] {
    let report = moving::import_in(database, &|_| 8 * HOUR, "Fox.jsonl", file, &Default::default()).unwrap().report;
    ["threads", "messages"].map(|name| report.new[name])
}

fn only_thread(database: &Database) -> Record<Thread> {
    let [thread] = block_on(database.list(&Window::default())).unwrap().try_into().unwrap();
    thread
}

#[test]
fn swipes_become_candidates_and_speakers_keep_their_names() {
    let database = device(1, 0);
    assert_eq!(store(&database, CHAT), [1, 5]);
    let thread = only_thread(&database);
    let page = block_on(Page::read(&database, &thread, thread.value.head.as_deref(), 9)).unwrap();
    let shown: Vec<_> =
        page.lines.iter().map(|line| (&*line.message.value.speaker, &*line.message.value.text)).collect();
    assert_eq!(shown, [("Fox", "Hello"), ("Me", "你好"), ("Fox", "edited")]);
    let last = &page.lines[2];
    assert_eq!(
        (last.candidates.len(), &last.candidates[1], &*last.message.value.thinking),
        (3, &last.message.id, "hm")
    );
    assert_eq!(read(CHAT).unwrap().messages[2].value.thinking, "first");
}

#[test]
fn importing_again_adds_only_what_is_new() {
    let database = device(1, 0);
    store(&database, CHAT);
    assert_eq!(store(&database, CHAT), [0, 0]);
    assert_eq!(store(&database, &format!("{CHAT}{MORE}")), [0, 1]);
    assert_eq!(store(&database, CHAT), [0, 0]);
    let path = block_on(whole_path(&database, only_thread(&database).value.head.as_deref())).unwrap();
    assert_eq!((path.len(), path[3].value.is_for_models()), (4, false));
}

#[test]
fn every_spelling_of_a_date() {
    for (spelling, at) in [
        ("1674563371558", 1_674_563_371_558),
        ("2026-05-29T14:35:54.920Z", 1_780_065_354_920),
        ("2026-05-29T22:35:54.920+0800", 1_780_065_354_920),
        ("June 19, 2023 12:20am", 1_687_105_200_000),
        ("June 19, 2023 2:20 PM", 1_687_155_600_000),
        ("2024-6-5 @14h 56m 50s 682ms", 1_717_570_610_682),
        ("2024-7-12@01h31m37s", 1_720_719_097_000),
    ] {
        let arrival = read(format!(r#"{{"mes":"a","send_date":"{spelling}"}}"#)).unwrap();
        assert_eq!((arrival.messages[0].value.at, arrival.skipped), (at, vec![]), "{spelling}");
    }
    let unsure = read(r#"{"mes":"a","send_date":"01/02/2024"}"#).unwrap();
    assert!(unsure.messages.len() == 1 && unsure.skipped[0].why.english.contains("01/02/2024"));
}

#[test]
fn a_file_as_an_editor_saves_it_reads_the_same() {
    let clean = read(CHAT);
    assert_eq!(read(format!("\u{FEFF}\r\n{}\r\n", CHAT.replace('\n', "\r\n\r\n"))), clean);
    assert_eq!(read(CHAT.replace(",\"", ",\n  \"")), clean);
    assert_eq!(read(format!("[{}]", CHAT.trim().replace('\n', ",\n"))), clean);
}

#[test]
fn bad_input_is_named() {
    let damaged = read(format!("{CHAT}{{\"mes\":\"cut\n{MORE}")).unwrap();
    assert_eq!((damaged.messages.len(), &*damaged.skipped[0].what.english), (6, "Line 5"));
    assert!(read(b"{}\n\xC4\xE3").unwrap_err().english.starts_with("Line 2 is not UTF-8"));
    for other in ["", "[1]", r#"{"a":1}"#] {
        assert!(read(other).unwrap_err().english.contains("not a SillyTavern chat"));
    }
    assert_eq!(read(CHAT.lines().next().unwrap()).unwrap().thread, None);
}

#[test]
fn a_conversation_exports_as_markdown_and_json() {
    let messages = &read(CHAT).unwrap().messages[..1];
    let conversation =
        Conversation { title: "T", messages, settings: &Settings::default(), language: Language::English };
    assert_eq!(
        conversation.to_markdown(&|_| 8 * HOUR, false),
        "# T\n\n## Tuesday 24 January 2023\n\n**Fox** · 20:29\n\nHello\n"
    );
    let json: serde_json::Value = serde_json::from_str(&conversation.to_json().unwrap()).unwrap();
    assert_eq!(json["messages"][0]["at"], "2023-01-24T12:29:31.558Z");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn damage_never_passes_unreported(end in 0..CHAT.len(), at in 0..CHAT.len(), byte: u8) {
        let mut bytes = CHAT.as_bytes().to_vec();
        if let Ok(arrival) = read(&bytes[..end]) {
            prop_assert!(!arrival.skipped.is_empty() || bytes[end] == b'\n' || bytes[end - 1] == b'\n');
        }
        bytes[at] = byte;
        prop_assert!(read(&bytes).map_or(0, |arrival| arrival.messages.len()) <= 6);
    }
}

#[test]
fn a_longer_export_that_was_interrupted_is_finished_by_importing_it_again() {
    let (database, longer) = (device(1, 0), format!("{CHAT}{MORE}"));
    store(&database, CHAT);
    let last = read(&longer).unwrap().messages.pop().unwrap();
    block_on(database.commit(&sync::Edit::put(&last.id, &last.value).unwrap().into())).unwrap();
    assert_eq!(only_thread(&database).value.length(), 3);
    store(&database, &longer);
    assert_eq!(only_thread(&database).value.length(), 4);
}
