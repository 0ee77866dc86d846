//! Sync: compare the end of each series, and copy what is missing each way. There is no outbox to corrupt, and an empty
//! side is simply refilled.

use futures::{StreamExt, stream};

use crate::{Database, Error, Log, PAGE, Result, Run, State};

const BLOBS_AT_ONCE: usize = 4;
/// Each try mends one series.
const MOST_DIVERGENCES: usize = 100;

pub enum Step<'a> {
    Sent(&'a [Run]),
    Received(&'a [Run]),
    Blob { is_received: bool },
}

/// What one log has beyond some state, a page at a time. The series are merged by time, so that whoever stops part-way
/// has no reply without the line that it answers.
pub struct Pages<'a> {
    from: &'a dyn Log,
    /// What has been read of each series and not handed on, and the position to read to.
    series: Vec<(Run, u64)>,
}

impl<'a> Pages<'a> {
    pub fn new(from: &'a dyn Log, has: &State, beyond: &State) -> Self {
        let unread = |head: &crate::Head| {
            let after = crate::Head { position: beyond.position(&head.replica), ..head.clone() };
            (Run { after, changes: Vec::new() }, head.position)
        };
        Self { from, series: has.heads.iter().map(unread).collect() }
    }

    pub async fn next(&mut self) -> Result<Option<Vec<Run>>> {
        self.series.retain(|(run, end)| run.after.position < *end);
        for (run, end) in self.series.iter_mut().filter(|(run, _)| run.changes.is_empty()) {
            let limit = (*end - run.after.position).min(PAGE.into()) as u32;
            *run = self.from.read(&run.after.replica, run.after.position, limit).await?;
            if run.changes.is_empty() {
                return Err(Error::Gap { replica: run.after.replica.clone(), position: *end });
            }
        }
        let unfinished = self.series.iter().filter(|(run, end)| run.end().position < *end);
        let frontier =
            unfinished.filter_map(|(run, _)| run.changes.iter().map(|change| &change.id).max()).min().cloned();
        let mut page = Vec::new();
        for (run, _) in &mut self.series {
            let count = run
                .changes
                .iter()
                .take_while(|change| frontier.as_ref().is_none_or(|frontier| change.id <= *frontier))
                .count();
            let rest = Run { after: run.head_after(count), changes: run.changes.split_off(count) };
            page.extend(Some(std::mem::replace(run, rest)).filter(|_| count > 0));
        }
        Ok((!page.is_empty()).then_some(page))
    }
}

/// Makes `here` and `there` hold the same. `theirs` is the state of `there` as last heard, and is kept up to date.
pub async fn exchange(here: &Database, there: &dyn Log, theirs: &mut State, report: &dyn Fn(Step)) -> Result<()> {
    for _ in 0..MOST_DIVERGENCES {
        match copy_both_ways(here, there, theirs, report).await {
            Err(Error::Diverged { replica }) => {
                *theirs = there.state().await?;
                let end = theirs.position(&replica).min(here.state().await?.position(&replica));
                let common = last_in_common(here, there, &replica, end).await?;
                if common < end {
                    here.set_aside(&replica, common).await?;
                }
            }
            outcome => return outcome,
        }
    }
    Err(Error::Storage("the two logs keep diverging".into()))
}

async fn copy_both_ways(here: &Database, there: &dyn Log, theirs: &mut State, report: &dyn Fn(Step)) -> Result<()> {
    let ours = here.state().await?;
    let is_rival =
        |head: &&crate::Head| head.position == theirs.position(&head.replica) && !theirs.heads.contains(head);
    if let Some(head) = ours.heads.iter().find(is_rival) {
        return Err(Error::Diverged { replica: head.replica.clone() });
    }

    let (mut pages, mut names_blobs) = (Pages::new(here, &ours, theirs), false);
    while let Some(runs) = pages.next().await? {
        there.append(&runs).await?;
        for run in &runs {
            names_blobs |= run.changes.iter().any(|change| change.blobs().next().is_some());
            theirs.heads.retain(|head| head.replica != run.after.replica);
            theirs.heads.push(run.end());
        }
        report(Step::Sent(&runs));
    }
    if names_blobs {
        theirs.wanted = there.state().await?.wanted;
    }
    let mut pages = Pages::new(there, theirs, &ours);
    while let Some(runs) = pages.next().await? {
        here.append(&runs).await?;
        report(Step::Received(&runs));
    }

    let wanted = here.state().await?.wanted;
    let without = |all: &[String], lacking: &[String]| -> Vec<String> {
        all.iter().filter(|key| lacking.binary_search(key).is_err()).cloned().collect()
    };
    let (to_send, to_fetch) = (without(&theirs.wanted, &wanted), without(&wanted, &theirs.wanted));
    let sent = copy_blobs(here, there, &to_send, &|| report(Step::Blob { is_received: false })).await;
    if sent.is_ok() {
        theirs.wanted = without(&theirs.wanted, &to_send);
    }
    sent.and(copy_blobs(there, here, &to_fetch, &|| report(Step::Blob { is_received: true })).await)
}

async fn copy_blobs(from: &dyn Log, to: &dyn Log, keys: &[String], report: &dyn Fn()) -> Result<()> {
    let outcome = std::cell::RefCell::new(Ok(()));
    // After a failure no more are begun, and those in flight are left to finish.
    let keys = stream::iter(keys).take_while(|_| std::future::ready(outcome.borrow().is_ok()));
    keys.for_each_concurrent(BLOBS_AT_ONCE, async |key| {
        let copy = async { if let Some(bytes) = from.blob(key).await? { to.put_blob(&bytes).await } else { Ok(()) } };
        match copy.await {
            Ok(()) => report(),
            failed => drop(outcome.replace(failed)),
        }
    })
    .await;
    outcome.into_inner()
}

async fn last_in_common(here: &dyn Log, there: &dyn Log, replica: &str, mut highest: u64) -> Result<u64> {
    let mut lowest = 0;
    while lowest < highest {
        let middle = (lowest + highest).div_ceil(2);
        if here.read(replica, middle, 0).await?.after == there.read(replica, middle, 0).await?.after {
            lowest = middle;
        } else {
            highest = middle - 1;
        }
    }
    Ok(lowest)
}
