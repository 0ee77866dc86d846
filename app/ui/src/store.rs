//! The tab's database, and how every write tells readers here and in other tabs.

use std::{
    cell::{OnceCell, RefCell},
    pin::Pin,
    rc::Rc,
};

use leptos::{prelude::*, task::spawn_local};
use sync::{Batch, ChangeId, Database, Result, Store, Surroundings};
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, MessageEvent};

use crate::{
    browser::{listen, logged, now},
    complain, erasing, t, tell_with_undo,
};

pub const STORE_NAME: &str = "kimi-room";
/// The topic of anything that arrives from another device.
pub const RECEIVED: &str = "received";

thread_local! {
    static DATABASE: OnceCell<Database> = const { OnceCell::new() };
    static OTHER_TABS: Option<BroadcastChannel> = logged(BroadcastChannel::new(STORE_NAME));
    static WRITES: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
    static TOPICS: RefCell<Vec<(&'static str, ArcTrigger)>> = const { RefCell::new(Vec::new()) };
}

struct Browser;

impl Surroundings for Browser {
    fn now(&self) -> i64 {
        now()
    }

    fn random(&self) -> u64 {
        let half = || (js_sys::Math::random() * 2f64.powi(32)) as u64;
        half() << 32 | half()
    }
}

pub fn install_store(store: Rc<dyn Store>) {
    DATABASE.with(|slot| drop(slot.set(Database::new(store, Rc::new(Browser)))));
    if let Some(channel) = OTHER_TABS.with(Clone::clone) {
        listen(&channel, "message", |event| {
            match event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default() {
                said if said == erasing::ERASED => erasing::stand_down(),
                topics => refresh(&topics),
            }
        })
        .forever();
    }
    // A page that the browser froze has missed what the other tabs said.
    listen(&document(), "resume", |_| {
        WRITES.set(WRITES.get() + 1);
        TOPICS.with_borrow(Clone::clone).iter().for_each(|(_, trigger)| trigger.notify())
    })
    .forever();
}

/// For reading. Writes go through [`commit`], so that readers hear of them.
///
/// # Panics
/// On the server, which has no store.
pub fn database() -> Database {
    DATABASE.with(|slot| slot.get().cloned()).expect("the store is installed before the app starts")
}

/// Has the effect that calls this run again when `topic` is written.
pub fn track(topic: &'static str) {
    TOPICS.with_borrow_mut(|topics| {
        if topics.iter().all(|(name, _)| *name != topic) {
            topics.push((topic, ArcTrigger::new()));
        }
        topics.iter().filter(|(name, _)| *name == topic).for_each(|(_, trigger)| trigger.track());
    });
}

/// It grows whenever the log may have.
pub(crate) fn writes_so_far() -> u64 {
    WRITES.get()
}

pub(crate) fn refresh(topics: &str) {
    WRITES.set(WRITES.get() + u64::from(topics.contains(sync::LOGGED) || topics.contains(RECEIVED)));
    let all = TOPICS.with_borrow(Clone::clone);
    all.iter()
        .filter(|(name, _)| topics.split(' ').any(|topic| topic == *name))
        .for_each(|(_, trigger)| trigger.notify());
}

/// `Ok` means that it is on disk.
pub async fn commit(batch: &Batch) -> Result<Vec<Option<ChangeId>>> {
    let changes = commit_for_other_tabs(batch).await?;
    refresh(&batch.topics().join(" "));
    Ok(changes)
}

/// For a write that this tab already shows.
pub(crate) async fn commit_for_other_tabs(batch: &Batch) -> Result<Vec<Option<ChangeId>>> {
    // Boxed, or every caller's future would hold a copy of the whole transaction's state.
    let changes = Box::pin(database().commit(batch)).await?;
    tell_other_tabs(&batch.topics().join(" "));
    Ok(changes)
}

pub(crate) fn tell_other_tabs(message: &str) {
    OTHER_TABS.with(|channel| channel.as_ref().map(|channel| logged(channel.post_message(&message.into()))));
}

/// For what was written without [`commit`].
pub fn announce(topics: &[String]) {
    if !topics.is_empty() {
        let topics = format!("{} {RECEIVED}", topics.join(" "));
        tell_other_tabs(&topics);
        refresh(&topics);
    }
}

/// Runs `work` to its end, whatever the screen does meanwhile, and shows a failure.
pub fn attempt(work: impl Future<Output = Result<()>> + 'static) {
    fn run(work: Pin<Box<dyn Future<Output = Result<()>>>>) {
        spawn_local(async {
            if let Err(error) = work.await {
                let message = t(
                    "That could not be saved, and nothing was changed. Check that this device has space, then try again. ({})",
                    "没能保存，原有内容没有改动。请确认设备还有存储空间，然后再试一次。（{}）",
                );
                complain(message.with(&[&error]));
            }
        });
    }
    run(Box::pin(work));
}

pub fn save(batch: Result<impl Into<Batch>>) {
    let batch = batch.map(Into::into);
    attempt(async move { commit(&batch?).await.map(drop) });
}

/// Moves a record to the bin, and offers to bring it back.
pub fn delete_with_undo<T: sync::Collection>(id: &str, message: String) {
    let [delete, restore] = [true, false].map(|deleted| sync::Edit::field::<T>(id, "deleted", &deleted));
    attempt(async move {
        commit(&delete?.into()).await?;
        tell_with_undo(message, move || save(restore.clone()));
        Ok(())
    });
}
