//! The day's caps. A call is made only if it fits at its largest.

use household::vigil::{Run, Terms};
use llm::{Prompt, Usage};
use model::{chat::estimate_tokens, profile::Prices};

/// Room for a model that thinks first.
pub const LONGEST_ANSWER: u32 = 4000;

#[derive(Clone, Copy, Default)]
pub struct Spending {
    pub calls: u32,
    pub tokens: u64,
    pub dollars: Option<f64>,
}

impl Spending {
    pub fn of(run: &Run) -> Self {
        Self { calls: run.calls, tokens: run.tokens, dollars: run.dollars }
    }

    #[must_use]
    pub fn plus(self, more: Self) -> Self {
        let dollars = self.dollars.into_iter().chain(more.dollars).reduce(|a, b| a + b);
        Self { calls: self.calls + more.calls, tokens: self.tokens + more.tokens, dollars }
    }

    /// What a call may come to. A CLI adds to the prompt and a provider may name its own price, so it is never less
    /// than the dearest of the `earlier`.
    pub fn at_most<'a>(prompt: &Prompt, longest: u32, prices: Prices, earlier: impl Iterator<Item = &'a Run>) -> Self {
        let texts = prompt.turns.iter().map(|turn| &turn.text).chain([&prompt.system, &prompt.note]);
        let context = texts.map(|text| estimate_tokens(text)).sum::<u64>() * 3 / 2;
        let usage = Usage { context: Some(context), output: Some(longest.into()), ..Usage::default() };
        let own = Self { calls: 1, tokens: context + u64::from(longest), dollars: prices.cost(&usage) };
        earlier.filter(|run| run.calls > 0).fold(own, |most, run| Self {
            calls: 1,
            tokens: most.tokens.max(run.tokens / u64::from(run.calls)),
            dollars: most.dollars.into_iter().chain(run.dollars.map(|all| all / f64::from(run.calls))).reduce(f64::max),
        })
    }

    pub fn fits(self, terms: &Terms) -> bool {
        self.calls <= terms.calls
            && self.tokens <= terms.tokens.into()
            && self.dollars.is_none_or(|dollars| dollars * 100.0 <= terms.cents.into())
    }
}
