//! Messages form a tree, and a thread is a pointer to one of them. Nothing here ever removes a message.

mod answer;
mod branches;
pub mod closeout;
mod context;
mod link;
mod message;
mod page;
mod path;
mod reply;
mod spend;
mod thread;
mod trees;

pub use answer::gather_answer;
pub use branches::{bring_on_path, fork, rewind, switch_to};
pub use context::{Context, Cut, PromptRequest, clock_note, estimate_tokens};
pub use link::{LinkCard, lone_link};
pub use llm::Role;
pub use message::{Message, Outcome, Receipt, ToolCall, depth_of, message_id};
pub use page::{Line, Page};
pub use path::{Trail, Walk, whole_path};
pub use reply::{PendingReply, REPLIES};
pub use spend::{Charge, Totals, spent_since};
pub use thread::{Fork, OPEN_THREAD, Pin, Thread, open_thread};
pub use trees::Trees;
