//! Whether there is a reason to do anything now. Nothing is owed from before, so a server that was away has no backlog.

use std::ops::Range;

use chrono::{Days, NaiveTime, Timelike};
use household::{
    calendar::{Event, occurrences},
    days,
    vigil::{Promise, Reason, Run, Terms},
};
use model::{
    chat::{Message, Page, Role, Thread},
    time::{DAY, HOUR, MINUTE, Millis, spell_duration},
};
use sync::{Collection, Database, Presence, Record, Result, Window, record_key};

use crate::{outside::Whereabouts, press::years_together};

pub const NIGHT_HOUR: u32 = 4;
pub const LINES_SEARCHED_FOR_PROMISES: u32 = 60;
/// For what belongs to a whole day.
const MORNING_HOUR: u32 = 9;
/// A conversation that has paused for less is still going on.
const LULL: Millis = 30 * MINUTE;
/// The least time since the last first word, by how many have gone unanswered. After these, it waits to be spoken to.
const PAUSES: [Millis; 3] = [3 * HOUR, DAY, 4 * DAY];
const SILENCES: [Millis; 2] = [2 * DAY, 8 * DAY];
/// With nobody about for this long, the nights rest too.
const ABSENCE: Millis = 7 * DAY;
const BEFORE_AN_EVENT: Range<Millis> = 15 * MINUTE..2 * HOUR;
const PROMISE_HOLDS: Millis = 2 * DAY;
/// Worth asking a model about. The night finds the promises that these miss.
const PROMISING: &str = "i'll ask|i will ask|i'll check|i will check|i'll remind|i will remind|i'll write|tell me how|let me know how|\
    我会问|我再问|再来问|我来问|提醒你|来找你|记得告诉我|跟我说说";

pub struct Occasion {
    /// Of its run.
    pub id: String,
    pub reason: Reason,
    /// For the model.
    pub about: String,
    /// The key of what it rests on, which a model must be allowed to see.
    pub source: Option<String>,
}

/// How things stand between the two.
pub struct Standing {
    /// The newest thread that is on the record.
    pub thread: Option<Record<Thread>>,
    /// The last messages of those that have gone on in the past half day.
    lately: Vec<Record<Message>>,
    /// Of any thread. Only the time is read of one that is off the record.
    last_activity: Millis,
    pub last_spoke: Option<Millis>,
}

impl Standing {
    pub async fn read(database: &Database) -> Result<Self> {
        let mut standing = Self { thread: None, lately: Vec::new(), last_activity: 0, last_spoke: None };
        for thread in database.list::<Thread>(&Window::last(20)).await? {
            standing.last_activity = standing.last_activity.max(thread.value.updated);
            let is_current = standing.thread.is_none() && thread.value.is_for_recall();
            let is_recent = thread.value.is_for_recall() && database.now() - thread.value.updated < DAY / 2;
            if is_current || is_recent || standing.last_spoke < Some(thread.value.updated) {
                let length = if is_recent { LINES_SEARCHED_FOR_PROMISES } else { 12 };
                let page = Page::read(database, &thread, thread.value.head.as_deref(), length).await?;
                let tail: Vec<_> = page.lines.into_iter().map(|line| line.message).collect();
                let spoke =
                    tail.iter().rfind(|message| message.value.role == Role::User).map(|message| message.value.at);
                standing.last_spoke = standing.last_spoke.max(spoke);
                standing.lately.extend(tail.into_iter().filter(|_| is_recent));
                if is_current {
                    standing.thread = Some(thread);
                }
            }
        }
        Ok(standing)
    }

    /// `runs` are the latest, newest first.
    fn may_write(&self, runs: &[Record<Run>], now: Millis) -> bool {
        let sent: Vec<_> = runs.iter().map(|run| &run.value).filter(|run| run.message().is_some()).collect();
        let unanswered = sent.iter().take_while(|run| Some(run.at) > self.last_spoke).count();
        PAUSES.get(unanswered).is_some_and(|pause| sent.first().is_none_or(|last| now - last.at >= *pause))
    }
}

/// The first of what is due and has not run. `runs` are the latest, newest first.
pub async fn next(
    here: &Whereabouts<'_>,
    terms: &Terms,
    runs: &[Record<Run>],
    has_messages_left: bool,
) -> Result<Option<Occasion>> {
    let (database, moment) = (here.database(), here.moment());
    let (now, local, standing) = (moment.now, moment.zone.local(moment.now), Standing::read(database).await?);
    let (mut due, is_lull) = (Vec::new(), now - standing.last_activity >= LULL);

    let is_about = standing.last_spoke.is_some_and(|at| now - at < ABSENCE)
        || years_together(&here.settings, local.date()).is_some();
    if terms.works_at_night && local.hour() >= NIGHT_HOUR && is_about {
        due.push(Occasion {
            id: format!("night/{}", local.date()),
            reason: Reason::Night,
            about: String::new(),
            source: None,
        });
    }
    let promises = |message: &&Record<Message>| {
        let (Message { role, at, text, .. }, is_loops) =
            (&message.value, runs.iter().any(|run| run.value.message() == Some(&message.id)));
        let text = text.to_lowercase().replace('’', "'");
        *role == Role::Assistant
            && now - at < DAY / 2
            && !is_loops
            && PROMISING.split('|').any(|words| text.contains(words))
    };
    let promise = standing.lately.iter().filter(promises).max_by_key(|message| message.value.at);
    if let Some(message) = promise.filter(|_| is_lull && terms.messages > 0) {
        let source = Some(record_key(Message::NAME, &message.id));
        due.push(Occasion {
            id: format!("promise/{}", message.id),
            reason: Reason::Promise,
            about: String::new(),
            source,
        });
    }
    if has_messages_left && is_lull && !terms.is_quiet(local.time()) && standing.may_write(runs, now) {
        due.extend(reasons_to_write(here, &standing).await?);
    }

    let keys: Vec<_> = due.iter().map(|occasion| record_key(Run::NAME, &occasion.id)).collect();
    for (occasion, presence) in due.into_iter().zip(database.presences(&keys).await?) {
        let is_seen = async |key| sync::Result::Ok(here.outside.library().await?.is_visible(key));
        if (presence == Presence::Absent || runs.iter().any(|run| run.id == occasion.id && run.value.was_put_off()))
            && (occasion.source.is_none() || is_seen(occasion.source.as_deref().unwrap_or_default()).await?)
        {
            return Ok(Some(occasion));
        }
    }
    Ok(None)
}

/// The most pressing first.
async fn reasons_to_write(here: &Whereabouts<'_>, standing: &Standing) -> Result<Vec<Occasion>> {
    let (database, moment, mut due) = (here.database(), here.moment(), Vec::new());
    let (now, today, is_morning_past) =
        (moment.now, moment.today(), moment.zone.local(moment.now).hour() >= MORNING_HOUR);
    if let Some(years) = years_together(&here.settings, today).filter(|_| is_morning_past) {
        let about = format!("It is {years} years today since you met.");
        due.push(Occasion { id: format!("anniversary/{today}"), reason: Reason::Anniversary, about, source: None });
    }
    for Record { id, value: promise, .. } in database.list::<Promise>(&days(today - Days::new(3), today)).await? {
        if (0..PROMISE_HOLDS).contains(&(now - promise.at)) {
            let source = Some(record_key(Message::NAME, &promise.message.unwrap_or_default()));
            let about = format!("You meant to come back to this: {}", promise.text);
            due.push(Occasion { id: format!("follow-up/{id}"), reason: Reason::FollowUp, about, source });
        }
    }
    for it in occurrences(database, today, today, moment.zone).await? {
        let (event, ahead) = (&it.event.value, |time: NaiveTime| moment.zone.instant(today.and_time(time)) - now);
        let is_near = it.time.map_or(is_morning_past, |time| BEFORE_AN_EVENT.contains(&ahead(time)));
        // What comes every week is no news, and most of what fills a whole day is a subscribed holiday.
        if it.is_first_day && is_near && (event.is_anniversary || (event.rule.is_empty() && it.time.is_some())) {
            due.push(Occasion {
                id: format!("event/{}/{}", it.event.id, it.own_day),
                reason: if event.is_anniversary { Reason::Anniversary } else { Reason::Event },
                about: format!("In their calendar today: {}", it.described(moment.language)),
                source: Some(record_key(Event::NAME, &it.event.id)),
            });
        }
    }
    if let Some(since) = standing.last_spoke.filter(|_| is_morning_past)
        && let Some(step) = SILENCES.iter().rposition(|silence| now - since >= *silence)
    {
        let about =
            format!("You have not talked for {}.", spell_duration(now - since, model::words::Language::English));
        due.push(Occasion { id: format!("silence/{since}/{step}"), reason: Reason::Silence, about, source: None });
    }
    Ok(due)
}
