//! Sending and receiving. It belongs to the tab and not to a screen, so a reply lands in its own thread wherever the
//! person goes meanwhile. One lock a thread makes tabs take turns.

mod activity;
mod answering;
mod closeout;
mod linking;
mod receiving;
mod recovery;
mod turn;

pub use activity::{Activity, Ask, Phase, Trouble};
pub use closeout::close_out;
pub use recovery::recover_abandoned;
pub use turn::{Line, ask_again, preview, save_again, say};

async fn take_turn(thread: &str) -> ui::browser::Lock {
    ui::browser::lock(&format!("thread/{thread}")).await
}
