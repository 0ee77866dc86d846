//! The person's own threads and what they have pasted, as one row of records in time.

use household::disc::Disc;
use model::{chat::Thread, contents::title_of, time::Millis};
use sync::{Collection, Database, Result, Window, order_at};

#[derive(Debug, Clone, PartialEq)]
pub struct Sleeve {
    pub id: String,
    pub is_thread: bool,
    pub title: String,
    pub remark: String,
    pub origin: String,
    pub at: Millis,
}

impl Sleeve {
    pub fn colour(&self) -> usize {
        self.id.bytes().map(usize::from).sum::<usize>() % 8
    }

    fn place(&self) -> (Millis, &str) {
        (self.at, &self.id)
    }
}

pub async fn sleeves(database: &Database, window: &Window) -> Result<Vec<Sleeve>> {
    let mut all = Vec::new();
    for (collection, time) in [(Thread::NAME, "updated"), (Disc::NAME, "at")] {
        all.extend(database.list_untyped(collection, window).await?.into_iter().map(|record| Sleeve {
            is_thread: collection == Thread::NAME,
            title: title_of(&record),
            remark: record.field("note").or_else(|| record.field("preview")).unwrap_or_default(),
            origin: record.field("origin").unwrap_or_default(),
            at: record.field(time).unwrap_or(0),
            id: record.id,
        }));
    }
    all.sort_unstable_by(|a, b| if window.descending { b.place().cmp(&a.place()) } else { a.place().cmp(&b.place()) });
    all.truncate(window.limit.map_or(usize::MAX, |limit| limit as usize));
    Ok(all)
}

/// Enough to get past any that share a millisecond.
const NEIGHBOURS: Option<u32> = Some(8);

/// The one before or after, coming round at the ends.
pub async fn beside(database: &Database, sleeve: &Sleeve, is_earlier: bool) -> Result<Option<Sleeve>> {
    let all = Window { descending: is_earlier, limit: NEIGHBOURS, ..Window::default() };
    let onward = if is_earlier {
        Window { to: Some(order_at(sleeve.at + 1)), ..all.clone() }
    } else {
        Window { from: Some(order_at(sleeve.at)), ..all.clone() }
    };
    match sleeves(database, &onward)
        .await?
        .into_iter()
        .find(|other| other.id != sleeve.id && (other.place() < sleeve.place()) == is_earlier)
    {
        None => Ok(sleeves(database, &all).await?.into_iter().next()),
        found => Ok(found),
    }
}

/// One from about a time chosen by `chance`, from 0 to 1, and not `playing` if there is another. It reads only a few.
pub async fn shuffled(database: &Database, chance: f64, playing: Option<&str>) -> Result<Option<Sleeve>> {
    let (forward, backward) =
        (Window { limit: NEIGHBOURS, ..Window::default() }, Window { limit: NEIGHBOURS, ..Window::last(0) });
    let (oldest, newest) = futures::try_join!(sleeves(database, &forward), sleeves(database, &backward))?;
    let Some((first, last)) = oldest.first().zip(newest.first()) else { return Ok(None) };
    let time = Some(order_at(first.at + ((last.at - first.at) as f64 * chance) as Millis));
    let mut near = [
        sleeves(database, &Window { to: time.clone(), ..backward }).await?,
        sleeves(database, &Window { from: time, ..forward }).await?,
    ]
    .concat();
    near.retain(|sleeve| Some(&*sleeve.id) != playing);
    Ok(near.get((chance * 1e6) as usize % near.len().max(1)).or(Some(last)).cloned())
}
