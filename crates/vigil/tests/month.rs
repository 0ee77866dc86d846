//! Thirty days on two servers, with restarts, crashes, downtime, a clock that is set back, and the change to summer time.

mod world;

use std::collections::{BTreeMap, BTreeSet};

use chrono::{Datelike, Timelike};
use household::{
    Kept,
    calendar::Event,
    ephemera::Paper,
    vigil::{Ending, Reason, Run, Terms},
};
use model::{
    chat::Role,
    time::{DAY, HOUR, MINUTE, Zone},
};
use pollster::block_on;
use world::{DOLLARS_A_CALL, World, at, zone};

/// The person talks on every day but the 9th to the 20th, and has three appointments a day.
fn live(terms: Terms) -> Vec<Run> {
    let world = World::at("2027-03-01 00:00", terms.clone());
    for (day, time) in (1..=30).flat_map(|day| ["10:00", "15:00", "20:00"].map(|time| (day, time))) {
        let event = Event { title: "An appointment".into(), time: time.into(), ..Event::default() };
        world.put(&format!("{day}-{time}"), &event.made_at(at(&format!("2027-03-{day:02} {time}")), &zone()));
    }
    let (mut servers, mut was_set_back) = ([world.server(), world.server()], false);
    for tick in 0.. {
        world.clock.0.update(|now| now + 30 * MINUTE);
        let now = zone().local(world.clock.0.get());
        match (now.day(), now.hour(), now.minute()) {
            (31, ..) => break,
            (24 | 25, ..) => continue,
            (5, 5, 0) if !std::mem::replace(&mut was_set_back, true) => world.clock.0.update(|now| now - 9 * HOUR),
            (..9 | 21.., 7 | 11 | 16, 0) => world.say("talk", Role::User, "Hello again."),
            _ => {}
        }
        if tick % 149 == 0 {
            servers[tick % 2] = world.server();
        }
        if now.day() == 3 && now.hour() == 4 {
            // It stops between its claim and its work.
            drop(block_on(vigil::begin(&servers[0], None)).unwrap());
        }
        while block_on(futures::future::join(servers[0].look(), servers[1].look())) != (None, None) {}
    }

    let (runs, prompts) = (world.all::<Run>(), world.prompts.borrow());
    assert!(runs.iter().all(|run| run.other_versions::<u64>("at").unwrap().is_empty()), "two servers claimed one run");
    assert_eq!(
        runs.iter().map(|run| run.value.calls as usize).sum::<usize>(),
        prompts.len(),
        "every call belongs to one run"
    );
    let mut days = BTreeMap::<_, (u32, u64)>::new();
    for (at, prompt) in prompts.iter() {
        let day = days.entry(zone().local(*at).date()).or_default();
        *day = (day.0 + 1, day.1 + prompt.len() as u64 / 4 + 900);
    }
    for (day, (calls, tokens)) in days {
        let sent = runs.iter().filter(|run| run.value.day() == day && run.value.message().is_some()).count();
        assert!(calls <= terms.calls && tokens <= terms.tokens.into() && sent <= terms.messages as usize, "{day}");
        assert!(f64::from(calls) * DOLLARS_A_CALL * 100.0 <= f64::from(terms.cents) + 1e-9, "{day}");
    }
    let papers = world.all::<Paper>();
    assert_eq!(
        papers.iter().map(|paper| &paper.value.day).collect::<BTreeSet<_>>().len(),
        papers.len(),
        "one paper a day"
    );
    runs.into_iter().map(|run| run.value).collect()
}

fn sent(runs: &[Run]) -> Vec<i64> {
    runs.iter().filter(|run| run.message().is_some()).map(|run| run.at).collect()
}

#[test]
fn nothing_runs_twice_or_floods_or_pesters() {
    let runs = live(Terms { is_on: true, ..Terms::default() });
    let nights: Vec<_> =
        runs.iter().filter(|run| run.reason == Reason::Night).map(|run| (run.day().day(), run.ending)).collect();
    let expected =
        (1..=15).chain(21..=23).chain(26..=30).map(|day| (day, if day == 3 { Ending::Running } else { Ending::Done }));
    assert_eq!(nights, expected.collect::<Vec<_>>(), "it rests after a week alone, and owes nothing for days off");
    assert!(
        runs.iter().any(|run| run.reason == Reason::Night && run.at == at("2027-03-14 04:00")),
        "four o'clock in summer time"
    );

    let sent = sent(&runs);
    assert!(sent.iter().all(|at| (8..22).contains(&zone().local(*at).hour())));
    assert!(sent.windows(2).all(|pair| pair[1] - pair[0] >= 3 * HOUR));
    assert_eq!(sent.iter().filter(|sent| zone().local(**sent).day() == 2).count(), 2, "the cap is reached");
    let unanswered: Vec<_> =
        sent.into_iter().filter(|sent| (at("2027-03-08 16:00")..at("2027-03-21 07:00")).contains(sent)).collect();
    assert!(matches!(unanswered[..], [a, b, c] if b - a >= DAY && c - b >= 4 * DAY), "{unanswered:?}");
}

#[test]
fn each_cap_holds_by_itself() {
    let generous = Terms { is_on: true, messages: 9, ..Terms::default() };
    let caps = [
        Terms { calls: 3, ..generous.clone() },
        Terms { tokens: 8000, ..generous.clone() },
        Terms { cents: 7, ..generous.clone() },
    ];
    let most = |runs: &[Run]| {
        (2..9)
            .map(|day| runs.iter().filter(|run| run.day().day() == day).map(|run| run.calls).sum::<u32>())
            .max()
            .unwrap()
    };
    assert!(most(&live(generous)) >= 5, "without the caps it would do more");
    for terms in caps {
        assert!((1..=3).contains(&most(&live(terms))));
    }
}

#[test]
fn it_is_off_until_it_is_turned_on() {
    assert_eq!(live(Terms::default()), []);
}
