//! Half a month on a grand staff. The list under it is the way in for a keyboard.

use std::ops::RangeInclusive;

use chrono::{Datelike, Timelike};
use leptos::prelude::*;
use model::{
    pulse::{Pitch, Pulse},
    time::Zone,
};
use sync::Record;
use ui::{LocalZone, listed};

use crate::styles::STAVES;

/// The lowest line of the treble staff and of the bass, and the distance between lines.
const FLOORS: [i32; 2] = [72, 156];
const GAP: i32 = 10;
const FIRST_BAR: i32 = 52;
const END: i32 = 396;
const HEAD: &str = "m-6 2.2c-1.4-3.4 2.4-7 6.6-7.2 5.6-.3 7.4 4.4 2.4 8.2-3.4 2.4-7.9 2-9-1z";
const HEART: &str = "m0 6c-9-6-8-11.5-3.8-11.5 2 0 3.2 1.2 3.8 2.8.6-1.6 1.8-2.8 3.8-2.8 4.2 0 5.2 5.5-3.8 11.5z";

pub fn system(days: RangeInclusive<u32>, pulses: &[Record<Pulse>], open: RwSignal<Option<Record<Pulse>>>) -> AnyView {
    let (first, count) = (*days.start() as i32, days.clone().count() as i32);
    let across = move |day: u32, hour: u32| {
        FIRST_BAR + (END - FIRST_BAR - 6) * ((day as i32 - first) * 24 + 6 + hour as i32 / 2) / (count * 24)
    };
    let lines =
        FLOORS.into_iter().flat_map(|floor| (0..5).map(move |line| format!("M14 {}H{END}", floor - line * GAP)));
    let bars = days.clone().step_by(4).skip(1).map(|day| across(day, 0) - 6).chain([14, END - 4, END]);
    let staves: String = lines.chain(bars.map(|x| format!("M{x} {}V{}", FLOORS[0] - 4 * GAP, FLOORS[1]))).collect();
    let number = |day: u32| view! { class=STAVES, <text x=across(day, 12) y="186">{day}</text> };
    let note = |record: &Record<Pulse>| {
        let (Pulse { arousal, mood, is_companions, at, .. }, record) = (record.value.clone(), record.clone());
        let local = Some(LocalZone.local(at)).filter(|local| days.contains(&local.day()))?;
        let Pitch { is_bass, step } = Pitch::of(local.hour(), arousal);
        let (x, y) = (across(local.day(), local.hour()), FLOORS[usize::from(is_bass)] - step * GAP / 2);
        let stem = if step < 4 { "m5.8-2v-28" } else { "m-5.8 2v28" };
        Some(view! { class=STAVES,
            <g class="note" class:theirs=is_companions data-mood=mood.name() data-testid="note" on:click=move |_| open.set(Some(record.clone()))>
                <path class="reach" d=format!("M{} {}h24v40h-24z", x - 12, y - 20) />
                <path d=format!("M{x} {y}{}M{x} {y}{stem}", if is_companions { HEART } else { HEAD }) />
            </g>
        })
    };
    view! { class=STAVES,
        <div class="system" aria-hidden="true">
            <span class="brace"></span>
            <span class="clef treble"></span>
            <span class="clef bass"></span>
            <svg viewBox="0 0 400 200">
                <path class="staves" d=staves />
                {listed(days.clone().map(number))}
                {listed(pulses.iter().filter_map(note))}
            </svg>
        </div>
    }
    .into_any()
}
