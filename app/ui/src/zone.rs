//! The person's time zone, by the browser's own rules.

use std::cell::RefCell;

use js_sys::{Array, Date, Function, Intl, Object, Reflect};
use leptos::prelude::*;
use model::time::{MINUTE, Millis, Zone};
use wasm_bindgen::{JsCast, JsValue};

use crate::{
    Shared,
    browser::{keep_while_shown, listen, logged, now, property},
    is_started,
};

thread_local! {
    /// Empty for the device's own.
    pub(crate) static ZONE: Shared<String> = Shared::default();
    static FORMATTERS: RefCell<Vec<(String, Option<Function>)>> = RefCell::default();
}

pub struct LocalZone;

impl Zone for LocalZone {
    fn offset(&self, at: Millis) -> Millis {
        let (name, date) = (ZONE.with(Shared::get), Date::new(&(at as f64).into()));
        // Making a formatter loads the browser's locale data, so the device's own zone goes without.
        let named = (!name.is_empty()).then(|| offset_in(&name, &date)).flatten();
        named.unwrap_or_else(|| (-date.get_timezone_offset() * MINUTE as f64) as Millis)
    }

    fn offset_in(&self, name: &str, at: Millis) -> Option<Millis> {
        if name == "UTC" {
            Some(0)
        } else {
            offset_in(Some(name).filter(|name| !name.is_empty())?, &Date::new(&(at as f64).into()))
        }
    }
}

fn offset_in(name: &str, date: &Date) -> Option<Millis> {
    let format = FORMATTERS.with_borrow_mut(|all| {
        if all.iter().all(|(known, _)| known != name) {
            // An imported file may name any zone, and the caller has a way on without it.
            all.push((name.into(), formatter(name).ok()));
        }
        all.iter().find(|(known, _)| known == name)?.1.clone()
    })?;
    // It ends in "GMT+05:30", or just "GMT".
    let written = logged(format.call1(&JsValue::NULL, date))?.as_string()?;
    let offset = written.rsplit("GMT").next()?;
    let mut parts = offset.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<Millis>().ok());
    let minutes = parts.next().unwrap_or(0) * 60 + parts.next().unwrap_or(0);
    Some(if offset.starts_with('+') { minutes } else { -minutes } * MINUTE)
}

fn intl(name: &str) -> Result<Function, JsValue> {
    Ok(Reflect::get(&Reflect::get(&window(), &"Intl".into())?, &name.into())?.unchecked_into())
}

/// Built by reflection, since the direct binding cannot catch the error for a zone that this browser lacks.
fn formatter(name: &str) -> Result<Function, JsValue> {
    let options = Object::new();
    Reflect::set(&options, &"timeZone".into(), &name.into())?;
    Reflect::set(&options, &"timeZoneName".into(), &"longOffset".into())?;
    let formatter = Reflect::construct(&intl("DateTimeFormat")?, &Array::of2(&"en-US".into(), &options))?;
    Ok(formatter.unchecked_into::<Intl::DateTimeFormat>().format())
}

pub fn device_zone_name() -> String {
    let options = Intl::DateTimeFormat::new(&Array::new(), &Object::new()).resolved_options();
    property(&options, "timeZone").and_then(|name| name.as_string()).unwrap_or_default()
}

pub fn zone_name() -> String {
    Some(String::clone(&ZONE.with(Shared::get))).filter(|name| !name.is_empty()).unwrap_or_else(device_zone_name)
}

pub fn known_zones() -> Vec<String> {
    let names = logged(intl("supportedValuesOf").and_then(|list| list.call1(&JsValue::NULL, &"timeZone".into())));
    names.map_or_else(Vec::new, |names| Array::from(&names).iter().filter_map(|name| name.as_string()).collect())
}

/// The time, to the minute. `None` until the page has started, since the server cannot know it.
pub fn use_now() -> ReadSignal<Option<Millis>> {
    let (time, set_time) = signal(None);
    keep_while_shown(move || {
        let tick = move || set_time.set(Some(now()));
        is_started().then(|| {
            tick();
            let timer = logged(set_interval_with_handle(tick, std::time::Duration::from_secs(60)));
            on_cleanup(move || timer.iter().for_each(IntervalHandle::clear));
            listen(&document(), "visibilitychange", move |_| tick())
        })
    });
    time
}

/// Its date and time, where the person is.
pub fn spell_instant(at: Millis) -> String {
    let local = LocalZone.local(at);
    format!("{} {}", model::time::spell_date(local.date(), crate::language()), model::time::spell_clock(local))
}
