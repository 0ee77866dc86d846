//! Finds the messages that hold every word of a query, in any thread that is not in the bin.

use sync::{Database, Record, Result, Span, Window};

use super::{Message, Thread, depth_of, message::at_depths, path::SLICE};

const LEAD_IN: usize = 24;
const SNIPPET: usize = 110;

#[derive(Debug, Clone, PartialEq)]
pub struct Hit {
    pub thread: Record<Thread>,
    pub message: String,
    pub at: i64,
    /// The text before the first match, the match, and the text after it.
    pub snippet: [String; 3],
}

/// Goes a slice at a time, the newest thread first and each from its end, so that a caller can show hits as they come.
pub struct Search {
    terms: Vec<Vec<char>>,
    threads: Vec<Record<Thread>>,
    /// Trees still to read, the next last, each with the depth that has been read down to.
    trees: Vec<(String, Option<u32>)>,
}

/// One character for each, so that positions carry over to the original.
fn folded(text: &str) -> Vec<char> {
    let fold = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c).to_ascii_lowercase(),
        '\u{2E80}'..='\u{9FFF}' => c,
        '’' => '\'',
        _ => c.to_lowercase().next().unwrap_or(c),
    };
    text.chars().map(fold).collect()
}

impl Search {
    pub async fn start(database: &Database, query: &str) -> Result<Self> {
        let threads = database.list::<Thread>(&Window { descending: true, ..Window::default() }).await?;
        let (mut trees, mut seen) = (Vec::new(), std::collections::BTreeSet::new());
        for tree in threads.iter().map(|thread| thread.value.tree(&thread.id)).filter(|tree| seen.insert(*tree)) {
            trees.push((tree.to_owned(), None));
        }
        trees.reverse();
        Ok(Self { terms: query.split_whitespace().map(folded).collect(), threads, trees })
    }

    /// The hits in the next slice, or `None` once everything has been read.
    pub async fn more(&mut self, database: &Database) -> Result<Option<Vec<Hit>>> {
        let Some((tree, read_to)) = self.trees.pop() else { return Ok(None) };
        let end = match read_to {
            Some(depth) => depth,
            None => {
                let deepest =
                    database.scan::<Message>(Span { reverse: true, limit: Some(1), ..Span::under(&tree) }).await?;
                deepest.first().map_or(0, |message| depth_of(&message.id) + 1)
            }
        };
        let start = end.saturating_sub(SLICE);
        let rows = database.scan::<Message>(at_depths(&tree, start..end)).await?;
        self.trees.extend((start > 0).then_some((tree, Some(start))));
        Ok(Some(rows.iter().rev().filter_map(|message| self.hit(message)).collect()))
    }

    fn hit(&self, message: &Record<Message>) -> Option<Hit> {
        let text = folded(&message.value.text);
        let find =
            |term: &Vec<char>| text.windows(term.len()).position(|window| window[0] == term[0] && window == term);
        let first = self.terms.first()?;
        let start = find(first).filter(|_| self.terms[1..].iter().all(|term| find(term).is_some()))?;
        let own = self.threads.iter().find(|thread| thread.id == message.value.thread);
        let thread = own.or_else(|| self.threads.iter().find(|thread| thread.value.reaches(&thread.id, message)))?;

        let (from, end) = (start.saturating_sub(LEAD_IN), start + first.len());
        let piece = |from, to| message.value.text.chars().take(to).skip(from).collect::<String>();
        let lead_in = format!("{}{}", if from > 0 { "…" } else { "" }, piece(from, start));
        let snippet = [lead_in, piece(start, end), piece(end, from + SNIPPET)];
        Some(Hit { thread: thread.clone(), message: message.id.clone(), at: message.value.at, snippet })
    }
}
