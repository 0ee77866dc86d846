//! What every [`Log`] must do. A backend passes if [`run`] returns without a panic or an error.

use std::rc::Rc;

use serde_json::json;

use crate::{
    Batch, Database, Edit, Error, Log, Result, Run, State, blob_key, conformance::Note, exchange, memory::device,
};

/// Runs each case on a new, empty log from `fresh`.
pub async fn run(fresh: impl AsyncFn() -> Rc<dyn Log>) -> Result<()> {
    a_long_log_comes_back_whole(&*fresh().await).await?;
    repeats_are_ignored_and_gaps_and_rivals_refused(&*fresh().await).await?;
    only_wanted_blobs_are_kept(&*fresh().await).await?;
    forgetting_blanks_the_past_and_the_future(&*fresh().await).await
}

pub async fn sync(device: &Database, log: &dyn Log) -> Result<()> {
    exchange(device, log, &mut log.state().await?, &|_| {}).await
}

/// Everything in a log, as text.
pub async fn dump(log: &dyn Log) -> Result<String> {
    let (mut pages, mut changes) = (crate::Pages::new(log, &log.state().await?, &State::default()), Vec::new());
    while let Some(runs) = pages.next().await? {
        for run in runs {
            changes.extend(
                run.changes
                    .into_iter()
                    .zip(run.after.position..)
                    .map(|(change, position)| (run.after.replica.clone(), position, change)),
            );
        }
    }
    changes.sort_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
    Ok(serde_json::to_string(&changes)?)
}

async fn write(device: &Database, id: &str, text: &str) -> Result<()> {
    device.commit(&Edit::field::<Note>(id, "text", &text)?.into()).await.map(drop)
}

async fn hang(device: &Database, id: &str, picture: &[u8]) -> Result<String> {
    let key = blob_key(picture);
    let batch = Batch { blobs: vec![(key.clone(), Some(picture.into()))], ..Batch::default() };
    device.commit(&batch.with(Edit::field::<Note>(id, "picture", &json!({"source": key}))?)).await?;
    Ok(key)
}

async fn a_long_log_comes_back_whole(log: &dyn Log) -> Result<()> {
    assert_eq!(log.state().await?, State::default());
    let (first, second, new) = (device(1, 0), device(2, 100), device(3, 0));
    write(&first, "long", &"月色 🌙 \0 \"'\\\n".repeat(30_000)).await?;
    for index in 0..600 {
        write([&first, &second][index % 2], &(index / 3).to_string(), &index.to_string()).await?;
    }
    for device in [&first, &second, &first, &new] {
        sync(device, log).await?;
    }
    assert_eq!(log.state().await?, first.state().await?);
    assert!(dump(log).await? == dump(&first).await? && dump(&new).await? == dump(&first).await?);
    assert_eq!(new.get::<Note>("long").await?, first.get("long").await?);
    let head = &first.state().await?.heads[0];
    assert_eq!(log.read(&head.replica, head.position, 0).await?.after, *head);
    assert!(matches!(log.read(&head.replica, head.position + 1, 1).await, Err(Error::Gap { .. })));
    Ok(())
}

async fn repeats_are_ignored_and_gaps_and_rivals_refused(log: &dyn Log) -> Result<()> {
    let (source, rival) = (device(1, 0), device(1, 50));
    for id in ["a", "b", "c"] {
        write(&source, id, id).await?;
        write(&rival, id, id).await?;
    }
    let name = source.replica_name().await?;
    let copy = async |from: &Database, after, limit| log.append(&[from.read(&name, after, limit).await?]).await;
    assert!(matches!(copy(&source, 1, 2).await, Err(Error::Gap { .. })));
    for (after, limit) in [(0, 2), (0, 1), (0, 2)] {
        copy(&source, after, limit).await?;
    }
    for (after, limit) in [(0, 1), (0, 3), (2, 1)] {
        assert_eq!(copy(&rival, after, limit).await, Err(Error::Diverged { replica: name.clone() }));
    }
    let mut misnamed: Run = source.read(&name, 0, 1).await?;
    misnamed.after.replica = "a/b".into();
    assert!(log.append(&[misnamed]).await.is_err());
    copy(&source, 1, 2).await?;
    assert_eq!(dump(log).await?, dump(&source).await?);
    Ok(())
}

async fn only_wanted_blobs_are_kept(log: &dyn Log) -> Result<()> {
    let (source, new, picture) =
        (device(1, 0), device(2, 0), (0..300_000).map(|index| (index % 251) as u8).collect::<Vec<_>>());
    let key = hang(&source, "a", &picture).await?;
    log.put_blob(&picture).await?;
    log.append(&[source.read(&source.replica_name().await?, 0, 9).await?]).await?;
    assert_eq!((log.state().await?.wanted, log.blob(&key).await?), (vec![key.clone()], None));
    for device in [&new, &source, &new] {
        sync(device, log).await?;
    }
    assert!(log.state().await?.wanted.is_empty() && new.blob(&key).await? == Some(picture));
    Ok(())
}

async fn forgetting_blanks_the_past_and_the_future(log: &dyn Log) -> Result<()> {
    let (deleter, offline) = (device(1, 0), device(2, 0));
    write(&deleter, "gone", &"SECRET".repeat(40_000)).await?;
    let (alone, shared) = (hang(&deleter, "gone", b"alone").await?, hang(&deleter, "gone", b"shared").await?);
    hang(&deleter, "gone/not", b"shared").await?;
    sync(&deleter, log).await?;
    sync(&offline, log).await?;

    write(&offline, "gone", "SECRET again").await?;
    let late = hang(&offline, "gone", b"late").await?;
    deleter.forget(&["notes/gone".into()]).await?;
    for device in [&deleter, &offline, &deleter] {
        sync(device, log).await?;
    }
    for holder in [log, &deleter, &offline] {
        assert!(!dump(holder).await?.contains("SECRET") && holder.state().await?.wanted.is_empty());
        assert_eq!(
            [holder.blob(&alone).await?, holder.blob(&late).await?, holder.blob(&shared).await?],
            [None, None, Some(b"shared".into())]
        );
    }
    assert_eq!(
        (offline.get::<Note>("gone").await?, write(&offline, "gone", "back").await),
        (None, Err(Error::Forgotten))
    );
    Ok(())
}

/// `one` and `other` are the same log, opened twice.
pub async fn two_writers(one: &dyn Log, other: &dyn Log) -> Result<()> {
    let (writer, deleter) = (device(1, 0), device(2, 0));
    // Long enough to be on its way still when the forgetting has been and gone.
    write(&writer, "gone", &"SECRET".repeat(500_000)).await?;
    deleter.forget(&["notes/gone".into()]).await?;
    let send = async |device: &Database, log: &dyn Log| {
        log.append(&[device.read(&device.replica_name().await?, 0, 9).await?]).await
    };
    futures::try_join!(send(&writer, one), send(&deleter, other))?;
    assert!(one.state().await?.heads.len() == 2 && !dump(one).await?.contains("SECRET"));
    Ok(())
}
