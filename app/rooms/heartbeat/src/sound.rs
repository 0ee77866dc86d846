//! The month as a few bars of music: an eighth note to a day, on something like a music box.

use chrono::{Datelike, Timelike};
use leptos::prelude::*;
use model::{
    memory::Mood,
    pulse::{Pitch, Pulse},
    time::Zone,
};
use sync::Record;
use ui::{
    Button, LocalZone,
    browser::{call, construct, describe, keep_while_shown, listen, logged, property},
    complain, dynamic, t,
};
use wasm_bindgen::{JsCast, JsValue};

const SECONDS_PER_DAY: f64 = 0.3;
const RING: f64 = 1.6;

struct Playing(JsValue);

impl Drop for Playing {
    fn drop(&mut self) {
        logged(call(&self.0, "close", &[]));
    }
}

/// Returns the oscillator, which says when it has ended.
fn strike(audio: &JsValue, pulse: &Pulse, start: f64) -> Result<JsValue, JsValue> {
    let (tone, volume) = (call(audio, "createOscillator", &[])?, call(audio, "createGain", &[])?);
    let set = |node: &JsValue, name, how, value: f64, at: f64| {
        call(&property(node, name).unwrap_or_default(), how, &[value.into(), at.into()])
    };
    let shape = if matches!(pulse.mood, Mood::Bright | Mood::Stormy) { "triangle" } else { "sine" };
    js_sys::Reflect::set(&tone, &"type".into(), &shape.into())?;
    // An octave up, since a phone has no bass.
    set(
        &tone,
        "frequency",
        "setValueAtTime",
        2.0 * f64::from(Pitch::of(LocalZone.local(pulse.at).hour(), pulse.arousal).hertz()),
        start,
    )?;
    set(&volume, "gain", "setValueAtTime", 0.0, start)?;
    set(&volume, "gain", "linearRampToValueAtTime", 0.08 + f64::from(pulse.arousal) / 80.0, start + 0.015)?;
    set(&volume, "gain", "exponentialRampToValueAtTime", 0.001, start + RING)?;
    call(&call(&tone, "connect", &[volume])?, "connect", &[property(audio, "destination").unwrap_or_default()])?;
    call(&tone, "start", &[start.into()])?;
    call(&tone, "stop", &[(start + RING).into()]).map(|_| tone)
}

#[component]
pub fn Player(pulses: Signal<Vec<Record<Pulse>>>) -> impl IntoView {
    let is_playing = RwSignal::new(false);
    let play = move || -> Result<_, JsValue> {
        let (playing, pulses) = (Playing(construct("AudioContext", &[])?), pulses.get_untracked());
        let beat = |pulse: &Record<Pulse>| {
            f64::from(LocalZone.local(pulse.value.at).day())
                + f64::from(LocalZone.local(pulse.value.at).hour() / 12) / 2.0
        };
        let start = |pulse| 0.1 + (beat(pulse) - beat(&pulses[0])) * SECONDS_PER_DAY;
        let tones =
            pulses.iter().map(|pulse| strike(&playing.0, &pulse.value, start(pulse))).collect::<Result<Vec<_>, _>>()?;
        Ok((tones.last().map(|last| listen(last.unchecked_ref(), "ended", move |_| is_playing.set(false))), playing))
    };
    keep_while_shown(move || {
        let failed = |error: &JsValue| {
            (
                complain(t("This browser would not play it. ({})", "浏览器没能播放。（{}）").with(&[&describe(error)])),
                is_playing.set(false),
            )
                .1
        };
        is_playing.get().then(|| untrack(play))?.inspect_err(failed).ok()
    });
    let is_silent = Signal::derive(move || pulses.with(Vec::is_empty) && !is_playing.get());
    dynamic(move || {
        let (icon, label) =
            if is_playing.get() { ("stop", t("Stop", "停止")) } else { ("listen", t("Play", "播放")) };
        view! { <Button label icon disabled=is_silent on_press=move || is_playing.update(|is| *is ^= true) /> }
    })
}
