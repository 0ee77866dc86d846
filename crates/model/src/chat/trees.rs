use std::collections::BTreeMap;

use sync::Record;

use super::{Message, Thread, message::tree_of};

/// Threads, grouped by the tree of messages that they point into.
#[derive(Debug, Clone, Default)]
pub struct Trees(BTreeMap<String, Vec<Record<Thread>>>);

impl Trees {
    pub fn of(threads: Vec<Record<Thread>>) -> Self {
        let mut trees = Self::default();
        for thread in threads {
            trees.0.entry(thread.value.tree(&thread.id).into()).or_default().push(thread);
        }
        trees
    }

    /// Those from which `message` can be brought on screen.
    pub fn reaching<'a>(&'a self, message: &'a Record<Message>) -> impl Iterator<Item = &'a Record<Thread>> {
        self.0
            .get(tree_of(&message.id))
            .into_iter()
            .flatten()
            .filter(|thread| thread.value.reaches(&thread.id, message))
    }
}
