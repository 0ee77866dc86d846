use std::collections::HashMap;

use chrono::{Days, NaiveDateTime};
use household::{
    Kept,
    calendar::{Event, Rule},
};
use icalendar::parser::{Component, read_calendar_simple, unfold};
use model::{
    time::{MINUTE, Zone, spell_clock},
    words::Sentence,
};
use sync::{Collection, Edit, Record};

use super::{
    OWN_UID,
    zones::{Written, all, clock_of, parameter, parts, split_rule, text},
};
use crate::{
    Mover, decode, digest,
    stop::{Result, damaged, say},
};

const DEEPEST_NESTING: i32 = 8;
/// Ten years, in minutes.
const LONGEST: i64 = 3653 * 1440;
/// A week, in minutes.
const EARLIEST_REMINDER: u32 = 7 * 1440;

/// Before decoding, since a fold may fall inside a character.
fn without_folds(bytes: &[u8]) -> Vec<u8> {
    let mut whole = Vec::with_capacity(bytes.len());
    for line in bytes.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty()) {
        match line {
            [b' ' | b'\t', rest @ ..] => whole.extend(rest),
            _ => whole.extend(b"\r\n".iter().chain(line)),
        }
    }
    whole.split_off(whole.len().min(2))
}

/// `-P1DT2H`, in minutes.
fn minutes_in(duration: &str) -> Option<i64> {
    let (sign, units) = duration
        .trim()
        .to_uppercase()
        .split_once('P')
        .map(|(sign, units)| (if sign == "-" { -1 } else { 1 }, units.replace('T', "")))?;
    let part = |part: &str| {
        let (count, unit) = part.split_at_checked(part.len() - 1)?;
        Some(
            i64::from(count.parse::<u32>().ok()?)
                * [("W", 604_800), ("D", 86_400), ("H", 3600), ("M", 60), ("S", 1)]
                    .iter()
                    .find(|(name, _)| *name == unit)?
                    .1,
        )
    };
    Some(sign * units.split_inclusive(char::is_alphabetic).take(5).map(part).sum::<Option<i64>>()? / 60)
}

struct Reading<'a> {
    calendar: &'a Component<'a>,
    zone: &'a dyn Zone,
}

impl Reading<'_> {
    /// What an event's own clock reads at a time that may be written in another zone.
    fn on_clock_of(&self, event: &Event, written: Written) -> NaiveDateTime {
        let other = clock_of(written.zone, self.calendar, self.zone)
            .filter(|other| !other.zone.is_empty() && !event.zone.is_empty() && other.zone != event.zone);
        other.map_or(written.wall(), |other| event.wall(other.instant(written.wall(), self.zone), self.zone))
    }

    fn days(&self, event: &Event, component: &Component, name: &str) -> Vec<String> {
        let written = all(component, name).flat_map(|property| {
            property.val.as_str().split(',').filter_map(|value| Written::parse(value, parameter(property, "TZID")))
        });
        written.map(|written| self.on_clock_of(event, written).date().to_string()).collect()
    }

    /// With what had to be left out of it, if anything.
    fn event(&self, component: &Component) -> std::result::Result<(Event, Option<Sentence>), Sentence> {
        let start = all(component, "DTSTART").next().and_then(Written::of).ok_or_else(|| {
            say!("Its start, “{}”, is not a date.", "它的开始时间“{}”不是日期。", text(component, "DTSTART"))
        })?;
        let unknown = || {
            say!(
                "Its time zone, {}, is not known, and the file does not define it.",
                "不认识它的时区 {}，文件里也没有定义。",
                start.zone.unwrap_or_default()
            )
        };
        let mut event = clock_of(start.zone, self.calendar, self.zone).ok_or_else(unknown)?;
        [event.title, event.place, event.note] =
            ["SUMMARY", "LOCATION", "DESCRIPTION"].map(|name| text(component, name).into());
        event.time = start.time.map(|_| spell_clock(start.wall())).unwrap_or_default();
        event.is_anniversary = all(component, "CATEGORIES")
            .any(|categories| categories.val.as_str().to_uppercase().contains("ANNIVERSARY"));
        let at = |wall| if start.time.is_some() { event.instant(wall, self.zone) } else { (|_| 0).instant(wall) };
        let until_end = all(component, "DTEND")
            .next()
            .and_then(Written::of)
            .map(|end| (at(self.on_clock_of(&event, end)) - at(start.wall())) / MINUTE);
        let minutes =
            until_end.or_else(|| minutes_in(text(component, "DURATION"))).unwrap_or(0).clamp(0, LONGEST) as u32;
        event.minutes = if start.time.is_none() && minutes <= 1440 { 0 } else { minutes };
        let triggers = parts(component, "VALARM")
            .filter_map(|alarm| all(alarm, "TRIGGER").next())
            .filter(|trigger| parameter(trigger, "RELATED") != Some("END"));
        event.reminder = triggers
            .filter_map(|trigger| u32::try_from(-minutes_in(trigger.val.as_str())?).ok())
            .min()
            .map(|minutes| minutes.min(EARLIEST_REMINDER));

        let (count, until, written_rule) = split_rule(text(component, "RRULE"));
        let rule = Rule::parse(&written_rule);
        let lost = (rule.is_none() && !written_rule.is_empty()).then(|| {
            say!(
                "The rule {} cannot be followed, so only its first day is kept.",
                "无法按规则 {} 重复，只保留了第一天。",
                written_rule
            )
        });
        if let Some(rule) = rule {
            let until = until.map(|until| match self.on_clock_of(&event, until) {
                end if until.time.is_some() && end.time() < start.wall().time() => end.date() - Days::new(1),
                end => end.date(),
            });
            let last = count.and_then(|count| rule.last_of(start.day, count)).into_iter().chain(until).min();
            (event.rule, event.until) =
                (written_rule, last.map(|last| last.max(start.day).to_string()).unwrap_or_default());
        }
        (event.skipped, event.added) = (self.days(&event, component, "EXDATE"), self.days(&event, component, "RDATE"));
        Ok((event.made_on(start.day, self.zone), lost))
    }
}

fn id_of(component: &Component) -> String {
    let uid = text(component, "UID");
    match uid.strip_suffix(OWN_UID).filter(|id| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_alphanumeric())) {
        Some(id) => id.into(),
        None if uid.is_empty() => digest(&[text(component, "SUMMARY"), text(component, "DTSTART")]),
        None => digest(&[uid, text(component, "RECURRENCE-ID")]),
    }
}

async fn take_calendar(
    mover: &mut Mover<'_>,
    calendar: &Component<'_>,
    here: &HashMap<&str, &Record<Event>>,
) -> Result<()> {
    let (reading, mut changed, mut uses) =
        (Reading { calendar, zone: mover.setting.moment.zone }, HashMap::<_, Vec<_>>::new(), HashMap::new());
    let is_change = |component: &Component| !text(component, "RECURRENCE-ID").is_empty();
    parts(calendar, "VEVENT")
        .filter(|component| is_change(component))
        .for_each(|change| changed.entry(text(change, "UID")).or_default().push(change));
    let series: std::collections::HashSet<_> = parts(calendar, "VEVENT")
        .filter(|component| !is_change(component))
        .map(|component| text(component, "UID"))
        .collect();
    for (index, component) in
        calendar.components.iter().enumerate().filter(|(_, part)| !part.name.as_str().eq_ignore_ascii_case("VTIMEZONE"))
    {
        let (what, uid) = (say!("“{}”", "“{}”", text(component, "SUMMARY")), text(component, "UID"));
        mover.share = index as f64 / calendar.components.len() as f64;
        let read = match () {
            () if !component.name.as_str().eq_ignore_ascii_case("VEVENT") => {
                Err(say!("It is a {}, not an event.", "它是 {}，不是日程。", component.name.as_str()))
            }
            () if text(component, "STATUS").eq_ignore_ascii_case("CANCELLED") => {
                Err(say!("It was cancelled.", "它已被取消。"))
            }
            () => reading.event(component),
        };
        let Ok((mut event, lost)) = read.map_err(|why| mover.skip(what.clone(), why)) else { continue };
        lost.into_iter().for_each(|why| mover.skip(what.clone(), why));
        let changes = changed.get(uid).into_iter().flatten().filter(|_| !is_change(component));
        event
            .skipped
            .extend(changes.flat_map(|change| reading.days(&event, change, "RECURRENCE-ID")).collect::<Vec<_>>());
        // Some feeds give every event the same UID.
        let id = id_of(component);
        let id = if *uses.entry(id.clone()).and_modify(|count| *count += 1).or_insert(0) == 0 {
            id
        } else {
            digest(&[&id, &event.title, &event.day, &event.time])
        };
        let counted_as = if is_change(component) && series.contains(uid) { "changed_occurrences" } else { Event::NAME };
        if let Some(known) = here.get(id.trim_start_matches('x')) {
            mover.count(counted_as, false);
            bring_up_to_date(mover, known, &event).await?;
        } else if counted_as == Event::NAME {
            mover.put(id, &event).await?;
        } else if let (id, true) = mover.claim(Event::NAME, counted_as, &id).await? {
            mover.create(Edit::put(&id, &event)?).await?;
        }
    }
    Ok(())
}

/// A later export may have ended a series or moved some of its days, which would otherwise show twice. Any other
/// difference may be the person's own edit.
async fn bring_up_to_date(mover: &mut Mover<'_>, known: &Record<Event>, later: &Event) -> Result<()> {
    let mut event = known.value.clone();
    event.skipped.extend(later.skipped.iter().filter(|day| !known.value.skipped.contains(day)).cloned());
    if !later.until.is_empty() && (event.until.is_empty() || later.until < event.until) && later.until >= event.day {
        event.until.clone_from(&later.until);
        event.refile();
    }
    if !event.deleted && (&event.day, &event.time, &event.until) != (&later.day, &later.time, &later.until) {
        let why =
            say!("It is here already at other times, which are kept.", "这里已经有它了，但时间不同；保留的是这里的。");
        mover.skip(say!("“{}”", "“{}”", later.title), why);
    }
    if event == known.value { Ok(()) } else { mover.amend(&known.id, |known| *known = event).await }
}

pub(crate) async fn take(mover: &mut Mover<'_>, bytes: &[u8]) -> Result<()> {
    let text: String =
        unfold(&decode(&without_folds(bytes))).lines().flat_map(|line| [line.trim_end(), "\r\n"]).collect();
    let is =
        |line: &str, start: &str| i32::from(line.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start)));
    let (depth, deepest) = text
        .lines()
        .fold((0, 0), |(depth, deepest), line| (depth + is(line, "BEGIN:") - is(line, "END:"), deepest.max(depth)));
    if depth != 0 || !(1..=DEEPEST_NESTING).contains(&deepest) {
        return Err(damaged("its BEGIN and END lines do not pair up"));
    }
    let text = format!("{}\r\n", text.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}'));
    let calendars = read_calendar_simple(&text)
        .map_err(|error| damaged(error.input.trim_start().lines().next().unwrap_or_default()))?;
    let in_file: i32 = text.lines().map(|line| is(line, "BEGIN:VEVENT")).sum();
    if calendars.iter().flat_map(|calendar| parts(calendar, "VEVENT")).count() != in_file as usize
        || calendars.is_empty()
    {
        return Err(damaged("it has a line that is not iCalendar"));
    }
    mover.remark(say!("A calendar.", "一份日历。"));
    mover.count(Event::NAME, false);
    let here = mover.setting.database.slices(Event::NAME).all::<Event>().await?;
    // What was once deleted forever came back with an `x` before its id.
    let here = here.iter().map(|event| (event.id.trim_start_matches('x'), event)).collect();
    for calendar in &calendars {
        take_calendar(mover, calendar, &here).await?;
    }
    Ok(())
}
