//! A conversation that has been read from a file.

use std::collections::HashMap;

use model::chat::{Message, Role, Thread, message_id};
use sync::Record;

use crate::{Skipped, digest};

/// Ids come from the file, so importing it again adds nothing, and a longer one adds only what is new.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Arrival {
    /// `None` for a chat with no messages.
    pub thread: Option<Record<Thread>>,
    /// On every branch, parents first.
    pub messages: Vec<Record<Message>>,
    pub skipped: Vec<Skipped>,
}

/// A place in another app's tree of messages.
#[derive(Default)]
pub(crate) struct Node {
    pub id: String,
    pub parent: Option<String>,
    /// `None` for one that is not shown. Its children go to its nearest ancestor that is.
    pub message: Option<Message>,
    /// For the next reply below it.
    pub thinking: String,
}

impl Arrival {
    /// Makes the message at `head` the end of the conversation.
    pub(crate) fn end_at(&mut self, thread: Record<Thread>, head: usize) {
        let thread = &mut self.thread.insert(thread).value;
        self.messages
            .iter()
            .find(|message| message.value.role == Role::User)
            .into_iter()
            .chain([&self.messages[head]])
            .for_each(|message| thread.advance(message));
        thread.imported_to.clone_from(&thread.head);
    }

    /// Without `current`, the newest leaf ends it. A message with no time takes its parent's, or else `began`.
    pub(crate) fn of_tree(id: &str, title: &str, began: i64, mut nodes: Vec<Node>, current: Option<&str>) -> Self {
        let tree = digest(&[id]);
        let places: HashMap<_, _> = nodes.iter().map(|node| node.id.clone()).zip(0..).collect();
        let parents: Vec<Option<usize>> = nodes.iter().map(|node| places.get(node.parent.as_ref()?).copied()).collect();
        // For each node that has been placed: the nearest message at or above it, and the reasoning since.
        let (mut placed, mut is_begun) = (vec![None::<(Option<usize>, String)>; nodes.len()], vec![false; nodes.len()]);
        let mut arrival = Self::default();
        for start in 0..nodes.len() {
            // A cycle ends where it meets itself.
            let unplaced: Vec<_> = std::iter::successors(Some(start), |at| parents[*at])
                .take_while(|at| !std::mem::replace(&mut is_begun[*at], true))
                .collect();
            for at in unplaced.into_iter().rev() {
                let (above, mut thinking) = parents[at].and_then(|parent| placed[parent].clone()).unwrap_or_default();
                thinking = model::words::joined("\n\n", [&thinking, &nodes[at].thinking]);
                let Some(message) = nodes[at].message.take() else {
                    placed[at] = Some((above, thinking));
                    continue;
                };
                let parent = above.map(|above| &arrival.messages[above]);
                let time = if message.at == 0 { parent.map_or(began, |parent| parent.value.at) } else { message.at };
                let (unique, parent) = (
                    format!("{:011x}{:.10}", message.at.max(0), digest(&[&nodes[at].id])),
                    parent.map(|parent| parent.id.clone()),
                );
                let id = message_id(&tree, parent.as_deref(), &unique);
                let thinking = if message.role == Role::Assistant { thinking } else { String::new() };
                placed[at] = Some((Some(arrival.messages.len()), String::new()));
                arrival
                    .messages
                    .push(Record::new(id, Message { parent, thread: tree.clone(), at: time, thinking, ..message }));
            }
        }
        let has_child: std::collections::HashSet<_> =
            arrival.messages.iter().filter_map(|message| message.value.parent.as_deref()).collect();
        let newest = (0..arrival.messages.len())
            .filter(|at| !has_child.contains(&*arrival.messages[*at].id))
            .max_by_key(|at| arrival.messages[*at].value.at);
        if let Some(head) = current.and_then(|current| placed[*places.get(current)?].as_ref()?.0).or(newest) {
            arrival.end_at(Record::new(tree, Thread { title: title.trim().into(), ..Thread::default() }), head);
        }
        arrival
    }
}
