//! What every [`Store`] must do. A store passes if [`run`] returns without a panic or an error.

use std::rc::Rc;

use futures::future::join_all;
use serde::{Deserialize, Serialize};

use crate::{
    Access, Batch, Collection, Database, Edit, Error, Log, Presence, Result, Row, Run, Span, Store, Table, Window,
    blob_key,
    memory::{Scripted, device},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    pub title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    pub order: Option<String>,
    pub deleted: bool,
}

impl Collection for Note {
    const NAME: &'static str = "notes";
}

/// Each series of a short log.
pub async fn whole_log(database: &Database) -> Result<Vec<Run>> {
    let mut runs = Vec::new();
    for head in database.state().await?.heads {
        runs.push(database.read(&head.replica, 0, 1000).await?);
    }
    Ok(runs)
}

/// Runs each case on a new, empty store from `fresh`, and returns the names of those that ran.
pub async fn run(fresh: impl AsyncFn(&str) -> Rc<dyn Store>) -> Result<Vec<&'static str>> {
    macro_rules! cases {
        ($($case:ident),*) => {
            vec![$({
                let store = fresh(stringify!($case)).await;
                $case(&Database::new(store.clone(), Scripted::new(1, 1_000)), &*store).await?;
                stringify!($case)
            }),*]
        };
    }
    Ok(cases![
        records_come_back_whole,
        windows_follow_order_and_skip_the_bin,
        keys_compare_as_utf16,
        one_record_is_found_among_many_absent,
        an_aborted_transaction_leaves_nothing,
        simultaneous_commits_all_land,
        edits_from_one_copy_both_survive,
        unknown_fields_are_carried,
        a_gap_refuses_the_whole_delivery,
        local_values_and_blobs_stay_out_of_the_log,
        slices_pass_over_what_is_forgotten
    ])
}

fn note(title: &str) -> Note {
    Note { title: title.into(), order: Some(title.into()), ..Note::default() }
}

async fn add(database: &Database, id: &str, note: &Note) -> Result<()> {
    database.commit(&Edit::put(id, note)?.into()).await.map(drop)
}

async fn records_come_back_whole(database: &Database, _: &dyn Store) -> Result<()> {
    let written = Note { text: "月色 🌙 \0 \"quoted\"\n".into(), ..note("a") };
    assert_eq!(database.get::<Note>("a").await?, None);
    add(database, "a", &written).await?;
    let read = database.get_or_default::<Note>("a").await?;
    assert_eq!(read.value, written);
    assert_eq!(database.commit(&Edit::put("a", &note("b"))?.if_absent().into()).await?, [None]);
    database.commit(&read.edit(|note| note.text.clear())?.into()).await?;
    assert_eq!(database.get_or_default::<Note>("a").await?.value, note("a"));
    Ok(())
}

async fn windows_follow_order_and_skip_the_bin(database: &Database, _: &dyn Store) -> Result<()> {
    for (id, title) in [("1", "d"), ("2", "b"), ("3", "a"), ("4", "c")] {
        add(database, id, &note(title)).await?;
    }
    add(database, "5", &Note { order: None, ..note("unlisted") }).await?;
    database.commit(&Edit::field::<Note>("4", "deleted", &true)?.into()).await?;
    let at = |order: &str| Some(order.to_owned());
    for (window, expected) in [
        (Window::default(), "abd"),
        (Window::last(2), "db"),
        (Window { descending: true, ..Window::default() }, "dba"),
        (Window::last(0), ""),
        (Window { limit: Some(1), ..Window::default() }, "a"),
        (Window { from: at("b"), to: at("d"), ..Window::default() }, "b"),
        (Window { from: at("d"), to: at("b"), ..Window::default() }, ""),
        (Window { in_bin: true, ..Window::default() }, "c"),
    ] {
        let titles: String = database.list::<Note>(&window).await?.into_iter().map(|note| note.value.title).collect();
        assert_eq!(titles, expected, "{window:?}");
    }
    Ok(())
}

async fn one_record_is_found_among_many_absent(database: &Database, _: &dyn Store) -> Result<()> {
    for (folder, present) in [("first", 0), ("middle", 17), ("last", 39), ("！🌙", 20)] {
        add(database, &format!("{folder}/{present:02}"), &note(folder)).await?;
        let keys: Vec<_> = (0..40).map(|number| format!("notes/{folder}/{number:02}")).collect();
        let expected = (0..40).map(|number| if number == present { Presence::Stored } else { Presence::Absent });
        assert_eq!(database.presences(&keys).await?, expected.collect::<Vec<_>>(), "{folder}");
    }
    Ok(())
}

async fn keys_compare_as_utf16(database: &Database, _: &dyn Store) -> Result<()> {
    for id in ["x/！", "x/🌙", "x/a", "x", "x0", "y/a"] {
        add(database, id, &note(id)).await?;
    }
    let ids: Vec<_> = database.scan::<Note>(Span::under("x")).await?.into_iter().map(|note| note.id).collect();
    assert_eq!(ids, ["x/a", "x/🌙", "x/！"]);
    Ok(())
}

async fn an_aborted_transaction_leaves_nothing(database: &Database, store: &dyn Store) -> Result<()> {
    database.commit(&Batch::default().with_local("kept", Some("old".into()))).await?;
    let transaction = store.begin(Access::Write).await?;
    transaction.put(Table::Local, vec![Row { key: "added".into(), sort: None, body: "new".into() }]).await?;
    transaction.delete(Table::Local, "kept").await?;
    transaction.put_blob("blob", Some(b"bytes")).await?;
    assert_eq!(transaction.get(Table::Local, "added").await?.as_deref(), Some("new"));
    transaction.abort().await;
    assert_eq!(database.local("added").await?, None);
    assert_eq!(database.local("kept").await?.as_deref(), Some("old"));
    assert_eq!(database.blob("blob").await?, None);
    Ok(())
}

async fn simultaneous_commits_all_land(database: &Database, _: &dyn Store) -> Result<()> {
    let commits = (0..40).map(async |index| add(database, &index.to_string(), &note("n")).await);
    join_all(commits).await.into_iter().collect::<Result<()>>()?;
    assert_eq!(whole_log(database).await?[0].changes.len(), 40);
    assert_eq!(database.list::<Note>(&Window::default()).await?.len(), 40);
    Ok(())
}

async fn edits_from_one_copy_both_survive(database: &Database, _: &dyn Store) -> Result<()> {
    add(database, "a", &Note { text: "first".into(), ..note("a") }).await?;
    let stale = database.get_or_default::<Note>("a").await?;
    let left = stale.edit(|note| (note.title, note.text) = ("renamed".into(), "left".into()))?;
    database.commit(&Batch::from(left).with(stale.edit(|note| note.text = "right".into())?)).await?;
    let merged = database.get_or_default::<Note>("a").await?;
    assert_eq!((&*merged.value.title, &*merged.value.text), ("renamed", "right"));
    let others: Vec<_> = merged.other_versions::<String>("text")?.into_iter().filter_map(|(_, text)| text).collect();
    assert_eq!(others, ["left"]);
    database.commit(&Edit::field::<Note>("a", "text", &"settled")?.into()).await?;
    assert_eq!(database.get_or_default::<Note>("a").await?.other_versions::<String>("text")?, []);
    Ok(())
}

async fn unknown_fields_are_carried(database: &Database, store: &dyn Store) -> Result<()> {
    let newer = device(2, 5_000);
    newer.commit(&Edit::field::<Note>("a", "mood", &("warm", u64::MAX))?.into()).await?;
    database.append(&whole_log(&newer).await?).await?;
    let read = database.get_or_default::<Note>("a").await?;
    database.commit(&read.edit(|note| note.title = "t".into())?.into()).await?;
    let stored = store.begin(Access::Read).await?.get(Table::Records, "notes/a").await?;
    assert!(stored.is_some_and(|row| row.contains(r#""mood":["warm",18446744073709551615]"#)));
    Ok(())
}

async fn a_gap_refuses_the_whole_delivery(database: &Database, _: &dyn Store) -> Result<()> {
    let other = device(2, 5_000);
    for id in ["a", "b", "c"] {
        add(&other, id, &note(id)).await?;
    }
    let name = other.replica_name().await?;
    let gapped = [other.read(&name, 0, 1).await?, other.read(&name, 2, 1).await?];
    assert!(matches!(database.append(&gapped).await, Err(Error::Gap { position: 3, .. })));
    assert_eq!(database.get::<Note>("a").await?, None);
    Ok(())
}

async fn local_values_and_blobs_stay_out_of_the_log(database: &Database, _: &dyn Store) -> Result<()> {
    let bytes: Vec<u8> = (0..=255).collect();
    let batch = Batch { blobs: vec![(blob_key(&bytes), Some(bytes.clone()))], ..Batch::default() };
    database.commit(&batch.with_local("key/a", Some("secret".into()))).await?;
    assert_eq!(database.blob(&blob_key(&bytes)).await?, Some(bytes));
    assert_eq!(database.locals_under("key").await?, ["secret"]);
    assert!(whole_log(database).await?.is_empty());
    database.commit(&Batch::default().with_local("key/a", None)).await?;
    assert_eq!(database.local("key/a").await?, None);
    database
        .commit(&Batch::default().with_local("key/b", Some("b".into())).with_local("keys", Some("kept".into())))
        .await?;
    database.atomically(async |transaction| transaction.delete_span(Table::Local, &Span::under("key")).await).await?;
    assert_eq!((database.local("key/b").await?, database.local("keys").await?), (None, Some("kept".into())));
    Ok(())
}

async fn slices_pass_over_what_is_forgotten(database: &Database, _: &dyn Store) -> Result<()> {
    let edits = (1000..1700).map(|id| Edit::put(&id.to_string(), &note("n"))).collect::<Result<_>>()?;
    database.commit(&Batch { edits, ..Batch::default() }).await?;
    database.forget(&(1001..1600).map(|id| format!("notes/{id}")).collect::<Vec<_>>()).await?;
    let (mut slices, mut count) = (database.slices(Note::NAME), 0);
    while let Some(slice) = slices.next::<Note>().await? {
        count += slice.len();
    }
    assert_eq!((count, database.list::<Note>(&Window::default()).await?.len()), (101, 101));
    Ok(())
}
