//! From a thread to what a model is sent. It is read at the moment of sending, and never kept.

use llm::{Prompt, Role, Turn};
use serde::{Deserialize, Serialize};
use sync::{Database, Error, Record, Result};

use super::{Message, Receipt, Walk, depth_of};
use crate::{
    remote::Resume,
    time::{MINUTE, Millis, Zone, spell_clock, spell_day, spell_duration},
    words::{Language, fill},
};

const TOKENS_PER_MESSAGE: u64 = 4;
const LARGEST_PICTURE: usize = 3_700_000;
const TOKENS_PER_PICTURE: u64 = 1000;
/// Providers cap the pictures in a request, so the oldest are left out, this many at a time, to keep the cache warm.
const PICTURE_STEP: usize = 10;
/// Shorter pauses are just the pace of a conversation.
const NOTABLE_PAUSE: Millis = 10 * MINUTE;

/// Where a budget made the history start. It stays put until the budget is full again, so the cache stays warm.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cut {
    pub depth: u32,
    pub budget: u32,
}

/// About four bytes of English, or one Chinese character, to a token.
pub fn estimate_tokens(text: &str) -> u64 {
    let wide = text.bytes().filter(|byte| *byte >= 0xE0).count();
    (wide + text.len().saturating_sub(wide * 3) / 4) as u64
}

pub struct PromptRequest<'a> {
    /// The last stored message of the path.
    pub last: Option<&'a str>,
    /// A line that follows it, and is being stored meanwhile.
    pub newest: Option<&'a Record<Message>>,
    /// The ids of messages that are not sent.
    pub left_out: &'a [&'a str],
    pub system: String,
    pub budget: Option<u32>,
    pub cut: Option<Cut>,
    pub with_pictures: bool,
    pub language: Language,
    pub zone: &'a dyn Zone,
}

pub struct Context {
    pub prompt: Prompt,
    pub cut: Option<Cut>,
    /// In tokens, as a budget counts them.
    pub size: u64,
    /// The same, of the text alone.
    pub estimate: u64,
    /// The reading under the previous reply.
    pub previous: Option<Receipt>,
    /// The previous reply, if a CLI wrote it.
    pub resume: Option<Resume>,
    /// The keys of what that session has been reminded of already.
    pub told: Vec<String>,
    /// The key of each thing that rode with a recent turn, and how many messages ago, newest first.
    pub sent: Vec<(String, u32)>,
    /// How many messages the conversation has.
    pub length: u32,
}

/// A message that may be sent, and the tokens from it to the end.
type Counted = (Record<Message>, u64);

impl PromptRequest<'_> {
    pub async fn assemble(self, database: &Database) -> Result<Context> {
        let (history, cut) = self.history(database).await?;
        let note = clock_note(
            database.now(),
            self.zone,
            self.language,
            history.get(1).map(|(before, _)| database.now() - before.value.at),
        );
        let previous = history.iter().find_map(|(message, _)| message.value.receipt.clone());
        let resume =
            history.iter().find(|(message, _)| message.value.role == Role::Assistant).and_then(|(reply, _)| {
                Some(Resume {
                    session: reply.value.receipt.as_ref()?.session.as_ref()?.id.clone(),
                    reply: reply.id.clone(),
                })
            });
        let receipts = history.iter().filter_map(|(message, _)| message.value.receipt.as_ref());
        let in_session = receipts.take_while(|receipt| {
            receipt.session.as_ref().zip(resume.as_ref()).is_some_and(|(session, resume)| session.id == resume.session)
        });
        let told = in_session.take(20).flat_map(|receipt| receipt.recalled.clone()).collect();
        let length = history.first().map_or(0, |(message, _)| depth_of(&message.id) + 1);
        let keys_of = |(message, _): &Counted| {
            let keys = message.value.receipt.iter().flat_map(|receipt| &receipt.recalled);
            keys.map(|key| (key.clone(), length - depth_of(&message.id))).collect::<Vec<_>>()
        };
        let sent = history.iter().take(200).flat_map(keys_of).collect();
        let size = estimate_tokens(&self.system) + history.last().map_or(0, |(_, total)| *total);

        let pictures: usize = history.iter().map(|(message, _)| message.value.pictures.len()).sum();
        let mut unseen = if self.with_pictures {
            pictures.saturating_sub(PICTURE_STEP + 1) / PICTURE_STEP * PICTURE_STEP
        } else {
            pictures
        };

        let estimate = size - self.picture_tokens(pictures);

        let mut turns: Vec<Turn> = Vec::new();
        for (Record { value: message, .. }, _) in history.into_iter().rev() {
            let turn = self.turn(database, message, &mut unseen).await?;
            // Many chat templates insist that the two sides alternate.
            match turns.last_mut().filter(|last| last.role == turn.role) {
                Some(last) => {
                    last.text.extend(["\n\n", &turn.text]);
                    last.pictures.extend(turn.pictures);
                }
                None => turns.push(turn),
            }
        }
        let cue = |english, chinese| Turn {
            text: String::from(self.language.pick::<&str>(english, chinese)),
            ..Turn::default()
        };
        if turns.first().is_none_or(|first| first.role != Role::User) {
            turns.insert(0, cue("(The conversation begins.)", "（对话开始。）"));
        }
        if turns.last().is_some_and(|last| last.role != Role::User) {
            turns.push(cue("(Go on.)", "（请继续。）"));
        }
        Ok(Context {
            prompt: Prompt { system: self.system, turns, note },
            cut,
            size,
            estimate,
            previous,
            resume,
            told,
            sent,
            length,
        })
    }

    /// Newest first, and no further back than the budget needs.
    async fn history(&self, database: &Database) -> Result<(Vec<Counted>, Option<Cut>)> {
        let room =
            self.budget.map_or(u64::MAX, |budget| u64::from(budget).saturating_sub(estimate_tokens(&self.system)));
        let standing = self.cut.filter(|cut| Some(cut.budget) == self.budget);
        let (mut walk, mut history, mut words, mut pictures) = (Walk::back_from(database, self.last), Vec::new(), 0, 0);
        let mut newest = self.newest.cloned();
        if self.budget.is_none() {
            walk = walk.in_long_strides();
        }
        while let Some(slice) = walk.slice().await?.or_else(|| newest.as_ref().map(|_| Vec::new())) {
            let is_sent = |it: &Record<Message>| it.value.is_for_models() && !self.left_out.contains(&&*it.id);
            for message in newest.take().into_iter().chain(slice).filter(is_sent) {
                let is_at_the_cut = standing.is_some_and(|cut| cut.depth == depth_of(&message.id));
                words += estimate_tokens(&message.value.text) + TOKENS_PER_MESSAGE;
                pictures += message.value.pictures.len();
                let total = words + self.picture_tokens(pictures);
                history.push((message, total));
                if total > room {
                    let depth = trim(&mut history, room / 5 * 3);
                    return Ok((history, self.budget.filter(|_| depth > 0).map(|budget| Cut { depth, budget })));
                }
                // After a rewind the old cut may leave next to nothing, and then it is worth a cold cache to move it.
                if is_at_the_cut && total > room / 4 {
                    return Ok((history, standing));
                }
            }
        }
        Ok((history, None))
    }

    fn picture_tokens(&self, pictures: usize) -> u64 {
        if self.with_pictures { pictures.min(2 * PICTURE_STEP) as u64 * TOKENS_PER_PICTURE } else { 0 }
    }

    /// `unseen` counts down the pictures that are only mentioned.
    async fn turn(&self, database: &Database, message: Message, unseen: &mut usize) -> Result<Turn> {
        let mut turn = Turn { role: message.role, text: message.text, pictures: Vec::new() };
        turn.text.extend(message.link.map(|card| card.for_model(self.language)));
        for picture in message.pictures {
            let is_here = *unseen == 0 && !database.awaits_blob(&picture.source).await?;
            let bytes = if is_here {
                Some(database.blob(&picture.source).await?.ok_or(Error::Missing(picture.source))?)
            } else {
                None
            };
            // Only the person's turn may hold a picture, and an imported one may be larger than a provider takes.
            if let Some(bytes) = bytes.filter(|bytes| bytes.len() <= LARGEST_PICTURE && turn.role == Role::User) {
                turn.pictures.push(bytes);
            } else {
                *unseen = unseen.saturating_sub(1);
                turn.text += self.language.pick("\n(A picture, which you cannot see.)", "\n（一张你看不到的图片。）");
            }
        }
        Ok(turn)
    }
}

/// The line in square brackets that ends the newest turn. `pause` is the time since the message before.
pub fn clock_note(now: Millis, zone: &dyn Zone, language: Language, pause: Option<Millis>) -> String {
    let local = zone.local(now);
    let pause = pause.filter(|pause| *pause >= NOTABLE_PAUSE).map(|pause| {
        fill(language.pick(" The message before was {} ago.", "距上一条消息 {}。"), &[&spell_duration(pause, language)])
    });
    fill(
        language.pick("[Now: {}, {}.{}]", "[现在是 {} {}。{}]"),
        &[&spell_day(local.date(), language), &spell_clock(local), &pause.unwrap_or_default()],
    )
}

/// Keeps what fits in `room`, starting on a line of the person's, and always the newest. Returns the first depth kept.
fn trim(history: &mut Vec<Counted>, room: u64) -> u32 {
    let start =
        history.iter().rposition(|(message, total)| *total <= room && message.value.role == Role::User).unwrap_or(0);
    history.truncate(start + 1);
    depth_of(&history[start].0.id)
}

impl Receipt {
    /// Some endpoints, Ollama among them, drop the start of a long prompt and answer as if all were well. The signs
    /// are a count far below ours, or one that has stopped growing with the conversation.
    pub(super) fn suggests_truncation(&self, previous: Option<&Self>) -> bool {
        let Some(read) = self.usage.context.filter(|read| *read > 0 && self.session.is_none()) else { return false };
        let has_stalled = previous.filter(|previous| previous.model == self.model).is_some_and(|previous| {
            self.estimate > previous.estimate + 30 && previous.usage.context.is_some_and(|before| read <= before)
        });
        (read * 3 < self.estimate && self.estimate > read + 300) || (has_stalled && read * 10 < self.estimate * 9)
    }
}
