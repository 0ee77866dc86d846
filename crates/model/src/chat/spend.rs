//! Sums over receipts. A figure that no receipt reported stays unknown.

use llm::Usage;
use serde::{Deserialize, Serialize};
use sync::{Batch, Collection, Database, Edit, Result, Window, order_at};

use super::{Message, Walk};
use crate::time::Millis;

/// Money spent on something that left no message to carry the receipt, such as a closeout's title.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Charge {
    dollars: f64,
    order: String,
}

impl Collection for Charge {
    const NAME: &'static str = "charges";
}

impl Charge {
    /// Empty unless there was a cost.
    pub fn record(id: &str, cost: Option<f64>, at: Millis) -> Result<Batch> {
        let Some(dollars) = cost.filter(|cost| *cost > 0.0) else { return Ok(Batch::default()) };
        Ok(Edit::put(id, &Self { dollars, order: order_at(at) })?.into())
    }
}

/// Dollars billed at or after `start`, in any thread and on any branch.
pub async fn spent_since(database: &Database, start: Millis) -> Result<Option<f64>> {
    let since = Window { from: Some(order_at(start)), ..Window::default() };
    let (replies, charges) = (database.list::<Message>(&since).await?, database.list::<Charge>(&since).await?);
    let costs = replies.iter().filter_map(|message| message.value.receipt.as_ref()?.usage.cost);
    Ok(costs.chain(charges.iter().map(|charge| charge.value.dollars)).reduce(|a, b| a + b))
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Totals {
    pub cached: Option<u64>,
    pub fresh: Option<u64>,
    pub output: Option<u64>,
}

impl Totals {
    #[must_use]
    pub fn plus(self, usage: &Usage) -> Self {
        let add = |sum: Option<u64>, more: Option<u64>| more.map(|more| sum.unwrap_or(0) + more).or(sum);
        let uncached = usage.context.map(|context| context.saturating_sub(usage.cache_read.unwrap_or(0)));
        Self {
            cached: add(self.cached, usage.cache_read),
            fresh: add(self.fresh, uncached),
            output: add(self.output, usage.output),
        }
    }

    pub async fn of_path(database: &Database, last: Option<&str>) -> Result<Self> {
        let (mut walk, mut totals) = (Walk::back_from(database, last), Self::default());
        while let Some(slice) = walk.slice().await? {
            let receipts = slice.iter().filter_map(|message| message.value.receipt.as_ref());
            totals = receipts.fold(totals, |totals, receipt| totals.plus(&receipt.usage));
        }
        Ok(totals)
    }
}
