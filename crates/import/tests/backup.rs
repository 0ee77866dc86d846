use std::collections::BTreeMap;

use futures::io::Cursor;
use household::study::Leaf;
use import::{
    archive::{Files, ZipReader, ZipWriter},
    backup::{self, Backup},
    everything::{write_json, write_vault},
};
use model::{
    chat::{Message, Thread, message_id, whole_path},
    forgetting::{doom, sweep},
    memory::Memory,
    picture::Picture,
    settings::Settings,
    words::{Language, Sentence},
};
use pollster::block_on;
use sync::{
    Batch, Collection, Database, Edit, Record, Window, blob_key,
    log_conformance::{dump, sync},
    memory::device,
};

fn commit(database: &Database, batch: sync::Result<impl Into<Batch>>) {
    block_on(database.commit(&batch.unwrap().into())).unwrap();
}

fn say(database: &Database, id: &str, text: &str) -> Record<Message> {
    let thread = block_on(database.get_or_default::<Thread>(id)).unwrap();
    let picture = Picture { source: blob_key(text.as_bytes()), width: 1, height: 1 };
    commit(database, Ok(Batch { blobs: vec![(picture.source.clone(), Some(text.into()))], ..Batch::default() }));
    let message = Message {
        parent: thread.value.head.clone(),
        thread: id.into(),
        at: database.now(),
        text: text.into(),
        pictures: vec![picture],
        ..Message::default()
    };
    let message =
        Record::new(message_id(thread.value.tree(id), message.parent.as_deref(), &database.new_id()), message);
    commit(database, Thread::append(&thread, &message, None));
    message
}

fn conversations(database: &Database) -> Vec<String> {
    let path = |thread: Record<Thread>| block_on(whole_path(database, thread.value.head.as_deref())).unwrap();
    let threads = block_on(database.list(&Window::default())).unwrap();
    threads
        .into_iter()
        .map(|thread| path(thread).into_iter().map(|message| message.value.text).collect::<Vec<_>>().join(" "))
        .collect()
}

fn save(database: &Database) -> Vec<u8> {
    let mut file = Vec::new();
    block_on(backup::write(database, Vec::new(), 5, &mut file, &|_| {})).unwrap();
    file
}

fn open(file: &[u8], database: &Database) -> Result<Backup, Sentence> {
    block_on(Backup::open(Box::new(Cursor::new(file.to_vec())), database, &|_| {}))
        .map(|found| found.expect("it is a backup"))
}

fn restore(file: &[u8], database: &Database) -> backup::Reversal {
    block_on(open(file, database).unwrap().restore(database, &|_| {})).unwrap()
}

fn forget(database: &Database, thread: &str) -> (usize, usize) {
    let doom = block_on(doom(database, Thread::NAME, thread)).unwrap();
    block_on(doom.carry_out(database, true)).unwrap();
    (doom.messages, doom.spared)
}

#[test]
fn restoring_merges_once_and_can_be_undone() {
    let (mine, theirs) = (device(1, 1000), device(2, 2000));
    let name =
        |database: &Database| block_on(database.get_or_default::<Settings>(Settings::ID)).unwrap().value.user_name;
    for (database, id) in [(&mine, "mine"), (&theirs, "theirs")] {
        say(database, id, id);
        commit(database, Edit::field::<Settings>(Settings::ID, "user_name", &id));
    }
    let file = save(&theirs);
    assert_eq!(
        open(&file, &mine).unwrap().contents.new_records,
        BTreeMap::from([("messages".into(), 1), ("threads".into(), 1)])
    );
    let reversal = restore(&file, &mine);
    assert_eq!((conversations(&mine), name(&mine)), (vec!["mine".into(), "theirs".into()], "theirs".into()));
    assert_eq!(block_on(mine.blob(&blob_key(b"theirs"))), Ok(Some(b"theirs".into())));

    let log = block_on(dump(&mine));
    assert!(restore(&file, &mine).batch().unwrap().is_none() && block_on(dump(&mine)) == log);
    commit(&mine, reversal.batch().map(Option::unwrap));
    assert_eq!((conversations(&mine), name(&mine)), (vec!["mine".into()], "mine".into()));
    restore(&file, &mine);
    assert_eq!((conversations(&mine).len(), name(&mine)), (2, "theirs".into()));
}

#[test]
fn undoing_a_restore_keeps_a_books_text_and_can_be_redone_after_something_else_is_forgotten() {
    let (mine, theirs) = (device(1, 1000), device(2, 2000));
    say(&mine, "mine", "mine");
    say(&theirs, "theirs", "theirs");
    let leaf = Leaf { part_of: "books/b".into(), text: "Rain".into() };
    commit(&theirs, Edit::put("b/0", &leaf));
    let file = save(&theirs);
    commit(&mine, restore(&file, &mine).batch().map(Option::unwrap));
    assert_eq!(block_on(mine.get::<Leaf>("b/0")).unwrap().unwrap().value, leaf);
    forget(&mine, "mine");
    commit(&mine, block_on(sweep(&mine)));
    restore(&file, &mine);
    assert_eq!(conversations(&mine), ["theirs"]);
}

#[test]
fn a_backup_of_a_copied_profile_merges_too() {
    let (one, copy) = (device(1, 1000), device(1, 2000));
    say(&one, "a", "one");
    say(&copy, "b", "copy");
    restore(&save(&copy), &one);
    let log = block_on(dump(&one));
    restore(&save(&copy), &one);
    assert_eq!((conversations(&one), block_on(dump(&one))), (vec!["one".into(), "copy".into()], log));
}

#[test]
fn a_damaged_or_newer_backup_is_refused() {
    let (source, empty) = (device(1, 0), device(2, 0));
    say(&source, "a", "a picture of some length");
    let (file, whole) = (save(&source), block_on(dump(&source)));
    for at in (0..file.len()).step_by(7) {
        let mut flipped = file.clone();
        flipped[at] ^= 0x55;
        for damaged in [&flipped[..], &file[..at]] {
            let target = device(2, 0);
            if let Ok(Some(mut backup)) =
                block_on(Backup::open(Box::new(Cursor::new(damaged.to_vec())), &target, &|_| {}))
            {
                block_on(backup.restore(&target, &|_| {})).unwrap();
                assert_eq!(block_on(dump(&target)), whole, "byte {at}");
            }
        }
    }
    let mut newer = Vec::new();
    let mut zip = ZipWriter::new(&mut newer);
    block_on(zip.add("manifest.json", br#"{"format":"kimi-room-backup","version":999,"pages":"new"}"#)).unwrap();
    block_on(zip.finish()).unwrap();
    assert!(open(&newer, &empty).err().unwrap().english.contains("made by a newer version"));
}

#[test]
fn forever_spares_a_fork_takes_its_memory_and_outlasts_a_backup() {
    let database = device(1, 0);
    let shared = say(&database, "a", "shared");
    let fork = model::chat::fork(&database, &block_on(database.get_or_default("a")).unwrap(), &shared);
    commit(&database, Edit::put(&fork.id, &fork.value));
    say(&database, "a", "SECRET");
    say(&database, &fork.id, "forked");
    commit(&database, Edit::put("m", &Memory { text: "SECRET".into(), thread: Some("a".into()), ..Memory::default() }));
    let file = save(&database);

    assert_eq!(forget(&database, "a"), (1, 1));
    restore(&file, &database);
    assert!(
        !block_on(dump(&database)).unwrap().contains("SECRET")
            && block_on(database.blob(&blob_key(b"SECRET"))) == Ok(None)
    );
    assert_eq!(conversations(&database), ["shared forked"]);
    assert_eq!(forget(&database, &fork.id), (2, 0));
    assert!(!block_on(dump(&database)).unwrap().contains("shared"));
}

#[test]
fn what_was_said_offline_in_a_thread_deleted_elsewhere_is_kept() {
    let (laptop, phone) = (device(1, 0), device(2, 0));
    say(&laptop, "a", "old");
    block_on(sync(&phone, &laptop)).unwrap();
    forget(&laptop, "a");
    say(&phone, "a", "new");
    say(&phone, "a", "newer");
    block_on(sync(&phone, &laptop)).unwrap();
    commit(&phone, block_on(sweep(&phone)));
    block_on(sync(&phone, &laptop)).unwrap();
    assert_eq!(conversations(&laptop), ["new newer"]);
}

#[test]
fn exports_hold_what_is_live_under_safe_names() {
    let database = device(1, 0);
    for (id, text) in [("a", "../con: [x]"), ("b", "../CON: [x]"), ("c", "binned")] {
        say(&database, id, text);
    }
    commit(&database, Edit::field::<Thread>("c", "deleted", &true));
    commit(
        &database,
        Edit::put("m", &Memory { title: "Tea: \"green\"".into(), text: "茉莉".into(), ..Memory::default() }),
    );
    commit(&database, Edit::untyped("books", "b", "deleted", &true));
    commit(&database, Edit::put("b/0", &Leaf { part_of: "books/b".into(), text: "binned".into() }));
    let (mut json, mut vault) = (Vec::new(), Vec::new());
    block_on(write_json(&database, &mut json)).unwrap();
    assert!(!String::from_utf8_lossy(&json).contains("binned"));
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    assert_eq!((json["messages"].as_array().unwrap().len(), &json["memories"][0]["id"]), (2, &"m".into()));

    let mut zip = ZipWriter::new(&mut vault);
    block_on(write_vault(&database, &|_| 0, Language::English, &mut zip)).unwrap();
    block_on(zip.finish()).unwrap();
    let mut zip = block_on(ZipReader::open(Box::new(Cursor::new(vault)))).unwrap();
    let mut read = |name: &str| String::from_utf8(block_on(zip.read(name)).unwrap().expect(name)).unwrap();
    let picture = format!("pictures/{}.jpg", &blob_key(b"../CON: [x]")[..16]);
    assert!(
        read("conversations/CON   x 2.md").contains(&format!("![](../{picture})")) && read(&picture) == "../CON: [x]"
    );
    let note = read("memories/Tea   green.md");
    assert!(note.contains(r#""title": "Tea: \"green\"""#) && note.ends_with("---\n\n茉莉\n"), "{note}");
}

#[test]
fn restoring_again_after_an_undo_leaves_what_was_written_since() {
    let (mine, theirs) = (device(1, 1000), device(2, 2000));
    say(&mine, "a", "one");
    block_on(sync(&theirs, &mine)).unwrap();
    say(&theirs, "a", "theirs");
    commit(&theirs, Edit::field::<Settings>(Settings::ID, "user_name", &"Lan"));
    let file = save(&theirs);
    commit(&mine, restore(&file, &mine).batch().map(Option::unwrap));
    assert_eq!(block_on(mine.get_or_default::<Settings>(Settings::ID)).unwrap().value.user_name, "Lan");
    say(&mine, "a", "since");
    restore(&file, &mine);
    assert_eq!(conversations(&mine), ["one since"]);
}

#[test]
fn a_sweep_takes_a_drafts_picture_and_what_arrives_after_it_is_kept() {
    let (laptop, phone) = (device(1, 0), device(2, 0));
    let pictures = say(&laptop, "a", "old").value.pictures;
    let draft = serde_json::json!({"pictures": pictures}).to_string();
    commit(&laptop, Ok(Batch::default().with_local("draft/a", Some(draft))));
    block_on(sync(&phone, &laptop)).unwrap();
    say(&phone, "a", "late");
    forget(&laptop, "a");
    commit(&laptop, block_on(sweep(&laptop)));
    assert_eq!(block_on(laptop.blob(&pictures[0].source)), Ok(None));
    restore(&save(&phone), &laptop);
    assert_eq!(conversations(&laptop), ["late"]);
}
