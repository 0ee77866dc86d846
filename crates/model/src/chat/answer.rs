//! The whole answer to a task that leaves no message of its own.

use futures::{Stream, StreamExt};
use llm::{Cause, Ending, Event, Failure, Usage};

use super::Receipt;
use crate::profile::Prices;

/// The receipt stands even if the answer fails.
pub async fn gather_answer(
    mut events: impl Stream<Item = Result<Event, Failure>> + Unpin,
    prices: Prices,
    so_far: &dyn Fn(&str),
) -> (Result<String, Failure>, Receipt) {
    let (mut text, mut receipt) = (String::new(), Receipt::default());
    let outcome = loop {
        match events.next().await.unwrap_or_else(|| Err(Failure::new(Cause::CutOff, ""))) {
            Ok(Event::Text(more)) => {
                text += &more;
                so_far(&text);
            }
            Ok(Event::TextWasThinking) => text.clear(),
            Ok(Event::TextAnew(whole)) => text = whole,
            Ok(Event::Usage(usage)) => receipt.usage = Usage { cost: prices.cost(&usage), ..usage },
            Ok(Event::Session(session)) => receipt.session = Some(session),
            Ok(Event::Done(Ending::Refused)) => break Err(Failure::new(Cause::Refused, text)),
            Ok(Event::Done(_)) => break Ok(text),
            Ok(_) => {}
            Err(failure) => break Err(failure),
        }
    };
    (outcome, receipt)
}
