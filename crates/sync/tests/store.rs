use std::rc::Rc;

use pollster::block_on;
use proptest::{prelude::*, test_runner::RngSeed};
use sync::{
    Change, Database, Edit, Head, Log, Result, Run, Store,
    conformance::{self, Note, whole_log},
    memory::{MemoryStore, device},
};

#[test]
fn the_memory_store_conforms() {
    let ran = block_on(conformance::run(async |_| Rc::new(MemoryStore::default()) as Rc<dyn Store>)).unwrap();
    assert_eq!(ran.len(), 11);
}

#[test]
fn a_database_is_a_log() {
    block_on(sync::log_conformance::run(async || Rc::new(device(9, 0)) as Rc<dyn Log>)).unwrap();
}

#[test]
fn a_record_does_not_grow_with_its_edits() {
    let size_after = async |edits| -> Result<usize> {
        let database = device(1, 0);
        for _ in 0..edits {
            let note = database.get_or_default::<Note>("a").await?;
            database.commit(&note.edit(|note| note.deleted ^= true)?.into()).await?;
        }
        Ok(serde_json::to_string(&database.get::<Note>("a").await?)?.len())
    };
    assert_eq!(block_on(size_after(2)), block_on(size_after(200)));
}

#[test]
fn an_edit_wins_over_what_it_saw_though_its_clock_is_behind() {
    block_on(async {
        let (ahead, behind) = (device(1, 9_000_000), device(2, 0));
        ahead.commit(&Edit::field::<Note>("a", "text", &"old").unwrap().into()).await.unwrap();
        behind.append(&whole_log(&ahead).await.unwrap()).await.unwrap();
        behind.commit(&Edit::field::<Note>("a", "text", &"new").unwrap().into()).await.unwrap();
        ahead.append(&whole_log(&behind).await.unwrap()).await.unwrap();
        assert_eq!(versions(&ahead).await.unwrap()[0], ("new".into(), vec![]));
    });
}

#[test]
fn two_writes_of_the_same_value_are_one_version() {
    let database = device(1, 0);
    let read = || block_on(database.get_or_default::<Note>("a")).unwrap();
    let write = |note: &sync::Record<Note>, text: &str| {
        block_on(database.commit(&note.edit(|note| note.text = text.into()).unwrap().into())).unwrap()
    };
    let stale = read();
    write(&stale, "same");
    write(&stale, "same");
    write(&read(), "next");
    assert_eq!(block_on(versions(&database)).unwrap()[0], ("next".into(), vec![]));
}

#[derive(Debug, Clone)]
enum Step {
    Write { device: usize, record: usize },
    Pull { device: usize, from: usize },
}

const RECORDS: [&str; 2] = ["a", "b"];

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let write = (0..3usize, 0..2usize).prop_map(|(device, record)| Step::Write { device, record });
    let pull = (0..3usize, 0..3usize).prop_map(|(device, from)| Step::Pull { device, from });
    prop::collection::vec(prop_oneof![2 => write, 1 => pull], 1..30)
}

/// Each record's shown text and its other versions.
async fn versions(database: &Database) -> Result<Vec<(String, Vec<String>)>> {
    let mut all = Vec::new();
    for id in RECORDS {
        let note = database.get_or_default::<Note>(id).await?;
        let mut others: Vec<String> = note.other_versions("text")?.into_iter().filter_map(|(_, text)| text).collect();
        others.sort();
        all.push((note.value.text, others));
    }
    Ok(all)
}

/// Plays the steps on three devices with skewed clocks. Returns all changes, and the texts that nobody overwrote.
async fn play(steps: &[Step]) -> Result<(Vec<Change>, Vec<String>)> {
    let devices = [device(1, 0), device(2, 500_000), device(3, 10)];
    let (mut written, mut overwritten) = (Vec::new(), Vec::new());
    for (index, step) in steps.iter().enumerate() {
        match *step {
            Step::Pull { device, from } => devices[device].append(&whole_log(&devices[from]).await?).await?,
            Step::Write { device, record } => {
                let note = devices[device].get_or_default::<Note>(RECORDS[record]).await?;
                devices[device].commit(&note.edit(|note| note.text = index.to_string())?.into()).await?;
                written.push(index.to_string());
                overwritten.push(note.value.text);
            }
        }
    }
    written.retain(|text| !overwritten.contains(text));
    let mut entries = Vec::new();
    for device in &devices {
        entries.extend(whole_log(device).await?.into_iter().flat_map(|run| run.changes));
    }
    Ok((entries, written))
}

/// Gives every change a series of its own, so that any order can be delivered.
async fn fold(entries: Vec<Change>) -> Result<Vec<(String, Vec<String>)>> {
    let database = device(9, 0);
    for (index, entry) in entries.into_iter().enumerate() {
        database
            .append(&[Run { after: Head { replica: index.to_string(), ..Head::default() }, changes: vec![entry] }])
            .await?;
    }
    versions(&database).await
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_fold_ignores_order_and_duplicates(steps in steps(), ranks in prop::collection::vec(any::<u16>(), 200)) {
        let (entries, mut survivors) = block_on(play(&steps))?;
        let mut jumbled: Vec<_> = ranks.iter().zip(entries.iter().chain(&entries).cloned()).collect();
        jumbled.sort_by_key(|(rank, _)| **rank);

        let in_order = block_on(fold(entries))?;
        prop_assert_eq!(&block_on(fold(jumbled.into_iter().map(|(_, entry)| entry).collect()))?, &in_order);

        let mut live: Vec<_> = in_order.into_iter().flat_map(|(shown, others)| others.into_iter().chain([shown])).collect();
        live.retain(|text| !text.is_empty());
        live.sort();
        survivors.sort();
        prop_assert_eq!(live, survivors);
    }
}
