//! The calendar's four maps of days, its hidden store of events, and sleep.

use chrono::NaiveDate;
use household::{
    Kept,
    calendar::{Dose, Event, Note, cycle::Flow},
    wellbeing::Night,
};
use model::{
    numbers::parse_dose,
    time::{Zone, parse_date, spell_clock},
    words::joined,
};
use serde_json::Value;

use super::{Backup, ITS_OFFSET, id_of};
use crate::{
    Mover, digest,
    json::Loose,
    stop::{Result, say},
};

fn day_of(mover: &mut Mover, written: &str) -> Option<NaiveDate> {
    let day = parse_date(written).filter(|day| (1000..3000).contains(&chrono::Datelike::year(day)));
    if day.is_none() {
        mover.skip(
            say!("An entry of the calendar", "日历里的一条记录"),
            say!("“{}” is not a date.", "“{}”不是日期。", written),
        );
    }
    day
}

fn days<'a>(mover: &mut Mover, map: &'a Value) -> Vec<(NaiveDate, &'a Value)> {
    let filled = map
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, value)| value.truth() != Some(false) && *value != "" && !value.is_null());
    filled.filter_map(|(day, value)| Some((day_of(mover, day)?, value))).collect()
}

async fn put<T: Kept>(mover: &mut Mover<'_>, day: NaiveDate, words: &str, record: T) -> Result<()> {
    mover.put(digest(&[&day.to_string(), words]), &record.made_on(day, mover.setting.moment.zone)).await
}

pub(super) async fn take(mover: &mut Mover<'_>, backup: &Backup<'_>) -> Result<()> {
    let kept = &backup.kept;
    for (day, title) in days(mover, &kept["kimi-web:cal:events"]) {
        put(mover, day, &title.spelled(), Event { title: title.spelled(), ..Event::default() }).await?;
    }
    for (day, text) in days(mover, &kept["kimi-web:cal:notes"]) {
        put(mover, day, &text.spelled(), Note { text: text.spelled(), ..Note::default() }).await?;
    }
    // The second map is older, and has no levels.
    for (day, level) in [days(mover, &kept["kimi-web:cal:cycle"]), days(mover, &kept["kimi-web:cycle:marked"])].concat()
    {
        put(
            mover,
            day,
            "",
            Flow { level: level.number().map_or(2, |level| level.clamp(1.0, 3.0) as u8), ..Flow::default() },
        )
        .await?;
    }
    for (day, taken) in days(mover, &kept["kimi-web:cal:meds"]) {
        for item in taken.text().split(['/', '、']).map(str::trim).filter(|item| !item.is_empty()) {
            let (name, amount) = item
                .rsplit_once(char::is_whitespace)
                .and_then(|(name, amount)| Some((name.trim(), parse_dose(amount).ok()?)))
                .unwrap_or((item, "1".into()));
            put(mover, day, item, Dose { name: name.into(), amount, ..Dose::default() }).await?;
        }
    }
    for record in backup.records("calendar") {
        let Some(day) = day_of(mover, record["date"].text()) else { continue };
        // Its amount has no currency, so it is no transaction.
        let note = joined(
            "\n",
            [record["body"].text(), &joined(" ", [record["financeCategory"].text(), &record["amount"].spelled()])],
        );
        put(
            mover,
            day,
            &id_of("calendar", record),
            Event {
                title: record["title"].text().into(),
                place: record["location"].text().into(),
                note,
                ..Event::default()
            },
        )
        .await?;
    }
    for record in backup.records("sleep") {
        let Some(day) = day_of(mover, record.any(&["date", "id"]).text()) else { continue };
        let bedtime =
            record["startISO"].time(&|_| 0).map(|at| spell_clock((|_| ITS_OFFSET).local(at))).unwrap_or_default();
        put(
            mover,
            day,
            "",
            Night {
                bedtime,
                minutes: (record["durationHrs"].number().unwrap_or(0.0).min(24.0) * 60.0).round() as u32,
                ..Night::default()
            },
        )
        .await?;
    }
    let captions =
        say!("They are captions with no dates, and not transactions.", "它们只是没有日期的标签，不是交易记录。");
    for (key, what, why) in [
        ("kimi-finance-cats", say!("Its finance categories", "它的收支类别"), captions.clone()),
        ("kimi-finance-envs", say!("Its envelopes", "它的信封"), captions),
        (
            "kimi-web:medication:taken",
            say!("Its weekly ticks for medication", "它每周的用药勾选"),
            say!("They name no medicine.", "里面没有药名。"),
        ),
    ] {
        if !kept[key].is_null() {
            mover.skip(what, why);
        }
    }
    Ok(())
}
