//! One run, from its claim to its end. The claim is stored before any model is asked, so no run is ever repeated.

use household::{
    Kept,
    vigil::{Ending, Reason, Run, Terms},
};
use llm::{Failure, Prompt, Sampling};
use model::{
    chat::{Charge, Receipt, gather_answer},
    profile::{Profile, offered},
    remote::TurnRequest,
    time::{DAY, Millis},
    words::Sentence,
};
use sync::{Batch, Edit, Record, Result, Window};

use crate::{
    Outside,
    allowance::{LONGEST_ANSWER, Spending},
    first_word, night,
    occasion::{self, Occasion},
    outside::Whereabouts,
};

/// More than any day can hold, and enough to see three messages back.
const RUNS_IN_VIEW: u32 = 200;
/// After this, one dear call no longer keeps the next from being made.
const PRICE_HOLDS: Millis = 7 * DAY;

/// Why nothing was begun.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    Off,
    NothingDue,
    NoModel,
    Busy,
    OverCap,
}

impl Refusal {
    pub fn sentence(self) -> Sentence {
        let (english, chinese) = match self {
            Self::Off | Self::NothingDue => ("There is nothing to do.", "现在没有要做的事。"),
            Self::NoModel => ("The server does not offer that model.", "服务器没有提供这个模型。"),
            Self::Busy => ("Another run is under way.", "上一次运行还没结束。"),
            Self::OverCap => ("Today’s caps are used up.", "今天的额度已经用完。"),
        };
        Sentence::new(english, chinese, &[])
    }
}

/// Why a run ended early.
pub(crate) enum Halt {
    Ended(Ending),
    Model(Failure),
    /// The answer was not in the form that was asked for.
    Garbled,
    Store(sync::Error),
}

impl From<sync::Error> for Halt {
    fn from(error: sync::Error) -> Self {
        Self::Store(error)
    }
}

pub struct Begun<'a> {
    pub(crate) here: Whereabouts<'a>,
    pub(crate) occasion: Occasion,
    pub(crate) run: Run,
    /// Newest first.
    pub(crate) earlier: Vec<Record<Run>>,
    pub(crate) profile: Profile,
    terms: Terms,
    /// By today's other runs.
    spent: Spending,
}

async fn plan(outside: &dyn Outside, asked: Option<Reason>) -> Result<std::result::Result<Begun<'_>, Refusal>> {
    outside.exchange().await?;
    let (database, terms) = (outside.database(), outside.database().get_or_default::<Terms>(Terms::ID).await?.value);
    if !terms.is_on && asked.is_none() {
        return Ok(Err(Refusal::Off));
    }
    let (here, earlier) = (Whereabouts::of(outside).await?, database.list::<Run>(&Window::last(RUNS_IN_VIEW)).await?);
    let (profiles, now) = (offered(database, outside.models()).await?, database.now());
    let Some((profile, model)) = terms.model_among(&profiles) else {
        return Ok(Err(Refusal::NoModel));
    };

    let today = here.moment().today();
    let todays = || earlier.iter().map(|run| &run.value).filter(|run| run.day() >= today);
    let spent = todays().map(Spending::of).fold(Spending::default(), Spending::plus);
    let has_messages_left = todays().filter(|run| run.message().is_some()).count() < terms.messages as usize;
    let least = Spending { calls: 1, tokens: LONGEST_ANSWER.into(), dollars: None };
    let met_these_caps = |run: &Run| run.ending == Ending::OverCap && !run.was_asked && run.caps == terms.caps();
    let occasion = match asked {
        _ if earlier.iter().any(|run| run.value.is_running(now)) => Err(Refusal::Busy),
        _ if !spent.plus(least).fits(&terms) => Err(Refusal::OverCap),
        Some(reason) if reason.writes_first() && !has_messages_left => Err(Refusal::OverCap),
        Some(reason) => {
            Ok(Occasion { id: format!("asked/{}", database.new_id()), reason, about: String::new(), source: None })
        }
        // What does not fit today waits, and is not used up one occasion after another.
        None if todays().any(met_these_caps) => Err(Refusal::OverCap),
        None => occasion::next(&here, &terms, &earlier, has_messages_left).await?.ok_or(Refusal::NothingDue),
    };
    Ok(occasion.map(|occasion| {
        let (reason, was_asked, caps) = (occasion.reason, asked.is_some(), terms.caps());
        let run =
            Run { reason, was_asked, model: model.into(), caps, ..Run::default() }.made_at(now, here.moment().zone);
        Begun { here, occasion, run, earlier, profile: profile.value.clone(), terms, spent }
    }))
}

/// Claims whatever is due, or what the person has `asked` for.
pub async fn begin(outside: &dyn Outside, asked: Option<Reason>) -> Result<std::result::Result<Begun<'_>, Refusal>> {
    // Most looks find nothing, and keep no other server waiting.
    if let Err(refusal) = plan(outside, asked).await? {
        return Ok(Err(refusal));
    }
    let _turn = outside.alone().await?;
    let planned = plan(outside, asked).await?;
    if let Ok(begun) = &planned {
        begun.store(Batch::default()).await?;
    }
    Ok(planned)
}

impl Begun<'_> {
    /// Stores `batch` and the run as it stands, together.
    async fn store(&self, batch: Batch) -> Result<()> {
        let stored = self.here.database().get::<Run>(&self.occasion.id).await?;
        let edit = match stored {
            Some(stored) => stored.edit(|run| *run = self.run.clone())?,
            None => Edit::put(&self.occasion.id, &self.run)?,
        };
        self.here.database().commit(&batch.with(edit)).await?;
        self.here.outside.exchange().await
    }

    /// Stores what the run has made, and lists those of `collections`.
    pub(crate) async fn keep(&mut self, batch: Batch, collections: &[&str]) -> Result<()> {
        let is_listed =
            |key: &String| key.split_once('/').is_some_and(|(collection, _)| collections.contains(&collection));
        self.run.wrote.extend(batch.edits.iter().map(Edit::key).filter(is_listed));
        self.store(batch).await
    }

    fn count(&mut self, spending: Spending) {
        (self.run.calls, self.run.tokens, self.run.dollars) = (spending.calls, spending.tokens, spending.dollars);
    }

    pub(crate) async fn ask(&mut self, prompt: Prompt) -> std::result::Result<(String, Receipt), Halt> {
        let (Profile { sampling, prices, route, .. }, before) = (self.profile.clone(), Spending::of(&self.run));
        let longest = sampling.max_tokens.map_or(LONGEST_ANSWER, |own| own.min(LONGEST_ANSWER));
        let is_alike = |run: &&Run| {
            run.ending == Ending::Done && run.model == self.run.model && self.run.at - run.at < PRICE_HOLDS
        };
        let finished = self.earlier.iter().map(|run| &run.value).filter(is_alike).take(10);
        let most = Spending::at_most(&prompt, longest, prices, finished.chain([&self.run]));
        let route = route
            .filter(|_| self.spent.plus(before).plus(most).fits(&self.terms))
            .ok_or(Halt::Ended(Ending::OverCap))?;
        self.count(before.plus(most));
        self.store(Batch::default()).await?;

        let (job, sampling) = (self.here.database().new_id(), Sampling { max_tokens: Some(longest), ..sampling });
        let request =
            TurnRequest { job: job.clone(), model: self.run.model.clone(), prompt, sampling, ..TurnRequest::default() };
        let (answer, receipt) = gather_answer(self.here.outside.ask(route, request), prices, &|_| {}).await;
        self.count(before.plus(match receipt.usage.context {
            Some(context) => {
                Spending { calls: 1, tokens: context + receipt.usage.output.unwrap_or(0), dollars: receipt.billed() }
            }
            None => Spending { dollars: receipt.billed(), ..most },
        }));
        self.store(Charge::record(&job, receipt.billed(), self.here.database().now())?).await?;
        Ok((answer.map_err(Halt::Model)?, Receipt { model: self.run.model.clone(), session: None, ..receipt }))
    }

    /// Whatever goes wrong with the work is noted in the run. An error is a failure to note it.
    pub async fn finish(mut self) -> Result<Run> {
        let outcome = match self.occasion.reason {
            Reason::Night => night::work(&mut self).await,
            Reason::Promise => night::note_promises(&mut self).await,
            _ => first_word::write(&mut self).await,
        };
        (self.run.ending, self.run.detail) = match outcome {
            Ok(()) => (Ending::Done, String::new()),
            Err(Halt::Ended(ending)) => (ending, String::new()),
            Err(Halt::Model(failure)) => (Ending::Failed, format!("{:?}: {}", failure.cause, failure.detail)),
            Err(Halt::Garbled) => (
                Ending::Failed,
                self.here
                    .moment()
                    .language
                    .pick("The answer was not in the form that was asked for.", "回答的格式不对。")
                    .into(),
            ),
            Err(Halt::Store(error)) => (Ending::Failed, error.to_string()),
        };
        self.run.ended = self.here.database().now();
        self.store(Batch::default()).await.map(|()| self.run)
    }
}
