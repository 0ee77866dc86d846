use sync::{Batch, Database, Edit, Result};

/// How to take back an import: when the person asks, and when it fails or is cancelled part-way.
#[derive(Debug, Clone, Default)]
pub struct Undoing {
    /// A key to a line.
    pub(super) created: String,
    pub(super) reversals: Vec<Edit>,
    pub(super) locals: Vec<String>,
}

impl Undoing {
    pub fn is_empty(&self) -> bool {
        self.created.is_empty() && self.reversals.iter().all(|edit| edit.size() == 0)
    }

    /// What it made is deleted forever, the newest first, so that nothing shows without its parts.
    pub async fn run(&self, database: &Database) -> Result<()> {
        let batch = Batch {
            edits: self.reversals.iter().rev().cloned().collect(),
            local: self.locals.iter().map(|key| (key.clone(), None)).collect(),
            ..Batch::default()
        };
        database.commit(&batch).await?;
        database.forget(&self.created.lines().rev().map(Into::into).collect::<Vec<_>>()).await
    }
}
