//! What is worth a notification. It is read from the records, so each server tells its own subscribers, whichever one wrote.

use household::{
    calendar::reminders,
    ephemera::Paper,
    vigil::{Ending, Run, Terms},
};
use model::{
    chat::Message,
    remote::Told,
    time::{DAY, Millis},
    words::Language,
};
use serde_json::{Value, json};
use sync::{Collection, Result, Window};

use crate::{Outside, occasion::Standing, outside::Whereabouts};

const STALE_AFTER: Millis = DAY * 3 / 4;
/// In characters. A push holds 4 kB.
const LONGEST_TEXT: usize = 300;

#[derive(Debug, Clone, PartialEq)]
pub struct Notice {
    /// The screen that it opens.
    pub address: String,
    /// What it says unless the person allows more.
    pub hint: &'static str,
    pub sender: String,
    pub text: String,
    pub is_silent: bool,
}

impl Notice {
    /// As `sw.js` reads it.
    pub fn payload(&self, shows_text: bool) -> Value {
        let short = |text| markdown::plain(text, LONGEST_TEXT);
        let (title, body) =
            if shows_text { (short(&self.sender), short(&self.text)) } else { ("kimi-room".into(), self.hint.into()) };
        json!({"title": title, "body": body, "address": self.address, "silent": self.is_silent})
    }

    pub fn trial(language: Language) -> Self {
        let hint = language.pick("Notifications reach this device.", "通知可以送达这台设备。");
        Self {
            address: "/backstage/loop".into(),
            hint,
            sender: "kimi-room".into(),
            text: hint.into(),
            is_silent: false,
        }
    }
}

/// What has happened since `told`, which is moved on. Only a reminder comes in the quiet hours, as the person set its time.
pub async fn news(outside: &dyn Outside, told: &mut Told) -> Result<Vec<Notice>> {
    let here = Whereabouts::of(outside).await?;
    let (database, moment, mut notices) = (here.database(), here.moment(), Vec::new());
    let (language, sender) = (moment.language, here.settings.companion());
    let notice = |address, hint, text, is_silent| Notice { address, hint, sender: sender.into(), text, is_silent };

    for (_, reminder) in reminders(database, told.reminders, moment).await? {
        let (hint, id) = (
            language.pick("You have a reminder.", "你有一条提醒。"),
            reminder.key.split_once('/').unwrap_or_default().1,
        );
        notices.push(notice(format!("/room/calendar?open={}&in=events", encoded(id)), hint, reminder.line, false));
        told.reminders = moment.now;
    }
    if database.get_or_default::<Terms>(Terms::ID).await?.value.is_quiet(moment.zone.local(moment.now).time()) {
        return Ok(notices);
    }
    for run in database.list::<Run>(&Window::last(10)).await?.into_iter().rev().map(|run| run.value) {
        if run.ending == Ending::Running || run.ended <= told.runs.max(moment.now - STALE_AFTER) {
            continue;
        }
        told.runs = run.ended;
        for (collection, id) in run.wrote.iter().filter_map(|key| key.split_once('/')) {
            if collection == Paper::NAME
                && let Some(paper) = database.get::<Paper>(id).await?.filter(|paper| !paper.value.deleted)
            {
                let hint = language.pick("Today’s paper has come.", "今天的小报到了。");
                notices.push(notice(format!("/room/ephemera?d={}", paper.value.day), hint, paper.value.title, true));
            } else if collection == Message::NAME
                && let Some(message) = database.get::<Message>(id).await?
                && Standing::read(database).await?.last_spoke < Some(message.value.at)
            {
                let hint = language.pick("A message is waiting.", "有一条消息在等你。");
                notices.push(notice(
                    format!("/chat?thread={}", encoded(&message.value.thread)),
                    hint,
                    message.value.text,
                    false,
                ));
            }
        }
    }
    Ok(notices)
}

fn encoded(id: &str) -> String {
    percent_encoding::utf8_percent_encode(id, percent_encoding::NON_ALPHANUMERIC).to_string()
}
