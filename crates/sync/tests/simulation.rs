//! Three devices and a server, through everything that can go wrong between them. `SEEDS=10000` runs more.

use std::{cell::Cell, collections::BTreeSet, rc::Rc};

use async_trait::async_trait;
use pollster::block_on;
use serde_json::json;
use sync::{
    Batch, Database, Edit, Error, Log, Result, Run, State, Surroundings, blob_key,
    conformance::Note,
    exchange,
    log_conformance::{dump, sync},
    memory::{MemoryStore, Scripted},
};

const STEPS: usize = 60;
const RECORDS: u64 = 6;

struct Dice(Rc<Scripted>);

impl Dice {
    fn below(&self, limit: u64) -> u64 {
        (self.0.random() >> 33) % limit
    }
}

struct Machine {
    store: Rc<MemoryStore>,
    database: Database,
    /// What it last heard of the server, which may be stale.
    heard: State,
}

impl Machine {
    /// Its clock is wrong by up to a day.
    fn new(store: MemoryStore, dice: &Dice) -> Self {
        let (store, surroundings) =
            (Rc::new(store), Scripted::new(dice.0.random() ^ dice.0.random() >> 7, dice.below(86_400_000) as i64));
        Self { database: Database::new(store.clone(), surroundings), store, heard: State::default() }
    }
}

/// Loses requests and answers, repeats requests, and lets another device's write in between two calls.
struct Flaky<'a> {
    server: &'a Database,
    rival: &'a Database,
    dice: &'a Dice,
    has_raced: Cell<bool>,
}

impl Flaky<'_> {
    async fn call<T>(&self, work: impl AsyncFn() -> Result<T>) -> Result<T> {
        let lost = Err(Error::Unreachable(String::new()));
        match self.dice.below(12) {
            0 => lost,
            1 => work().await.and(lost),
            2 => work().await.and(work().await),
            3 if !self.has_raced.replace(true) => sync(self.rival, self.server).await.and(work().await),
            _ => work().await,
        }
    }
}

#[async_trait(?Send)]
impl Log for Flaky<'_> {
    async fn state(&self) -> Result<State> {
        self.call(async || self.server.state().await).await
    }

    async fn read(&self, replica: &str, after: u64, limit: u32) -> Result<Run> {
        self.call(async || self.server.read(replica, after, limit.min(3)).await).await
    }

    async fn append(&self, runs: &[Run]) -> Result<()> {
        self.call(async || self.server.append(runs).await).await
    }

    async fn blob(&self, key: &str) -> Result<Option<Vec<u8>>> {
        self.call(async || self.server.blob(key).await).await
    }

    async fn put_blob(&self, bytes: &[u8]) -> Result<()> {
        self.call(async || self.server.put_blob(bytes).await).await
    }
}

async fn versions(database: &Database, id: &str) -> Result<(String, BTreeSet<String>)> {
    let note = database.get_or_default::<Note>(id).await?;
    let others = note.other_versions::<String>("text")?.into_iter().filter_map(|(_, text)| text);
    Ok((note.value.text.clone(), others.chain([note.value.text]).filter(|text| !text.is_empty()).collect()))
}

async fn simulate(seed: u64) -> Result<()> {
    let dice = Dice(Scripted::new(seed, 0));
    let fresh = || Machine::new(MemoryStore::default(), &dice);
    let (mut devices, mut server, mut old_copy) = (vec![fresh(), fresh(), fresh()], fresh(), MemoryStore::default());
    let (mut written, mut overwritten, mut forgotten) = (Vec::new(), BTreeSet::new(), BTreeSet::new());

    for step in 0..STEPS {
        let (index, id) = (dice.below(devices.len() as u64) as usize, dice.below(RECORDS).to_string());
        let (device, rival) = (devices[index].database.clone(), devices[(index + 1) % devices.len()].database.clone());
        devices[index].store.crash_after((dice.below(6) == 0).then(|| dice.below(3)));
        match dice.below(40) {
            0..18 => {
                let (text, note) = (format!("<{id} {step}>"), device.get_or_default::<Note>(&id).await?);
                let picture = Edit::field::<Note>(&id, "picture", &json!({"source": blob_key(text.as_bytes())}))?;
                let batch =
                    Batch { blobs: vec![(blob_key(text.as_bytes()), Some(text.clone().into()))], ..Batch::default() };
                if device
                    .commit(&batch.with(picture).with(note.edit(|note| note.text.clone_from(&text))?))
                    .await
                    .is_ok()
                {
                    written.push((id, text));
                    overwritten.insert(note.value.text);
                }
            }
            18 => forgotten.extend(device.forget(&[format!("notes/{id}")]).await.ok().map(|()| id)),
            19 | 20 if devices.len() < 5 => devices.push(Machine::new(devices[index].store.copy(), &dice)),
            21 | 22 => old_copy = server.store.copy(),
            23 | 24 => server = Machine::new(old_copy.copy(), &dice),
            roll => {
                let flaky = Flaky { server: &server.database, rival: &rival, dice: &dice, has_raced: false.into() };
                if roll % 3 > 0 {
                    devices[index].heard = server.database.state().await?;
                }
                drop(exchange(&device, &flaky, &mut devices[index].heard, &|_| {}).await);
            }
        }
        devices[index].store.crash_after(None);
    }

    for device in devices.iter().chain(&devices) {
        sync(&device.database, &server.database).await?;
    }
    let log = dump(&server.database).await?;
    for Machine { database, .. } in devices.iter().chain([&server]) {
        assert!(
            dump(database).await? == log && database.state().await?.wanted.is_empty(),
            "seed {seed} did not converge"
        );
        for id in (0..RECORDS).map(|id| id.to_string()) {
            let is_kept =
                |(of, text): &&(String, String)| *of == id && !forgotten.contains(of) && !overwritten.contains(text);
            let (shown, all) = versions(database, &id).await?;
            assert_eq!(all, written.iter().filter(is_kept).map(|(_, text)| text.clone()).collect(), "seed {seed}");
            assert_eq!(shown, versions(&server.database, &id).await?.0, "seed {seed}");
        }
        for (id, text) in &written {
            let traces = [log.contains(text), database.blob(&blob_key(text.as_bytes())).await?.is_some()];
            assert_eq!(traces, [!forgotten.contains(id); 2], "seed {seed}: {text}");
        }
    }
    Ok(())
}

#[test]
fn devices_converge_keep_every_write_and_revive_nothing() {
    let seeds = std::env::var("SEEDS").map_or(100, |seeds| seeds.parse().unwrap());
    (0..seeds).for_each(|seed| block_on(simulate(seed)).unwrap_or_else(|error| panic!("seed {seed}: {error}")));
}
