//! Speaking into the composer, where the browser can transcribe.

use leptos::prelude::*;
use ui::{
    IconButton,
    browser::{call, construct, describe, keep_while_shown, listen, logged, property},
    complain, dynamic, language, listed, t,
};
use wasm_bindgen::{JsCast, JsValue};

use crate::draft::Draft;

struct Running(JsValue);

impl Drop for Running {
    fn drop(&mut self) {
        logged(call(&self.0, "abort", &[]));
    }
}

fn refused(why: &str) {
    complain(
        t(
            "Dictation did not work. Check that this site may use the microphone. ({})",
            "听写没有成功。请确认允许这个网站使用麦克风。（{}）",
        )
        .with(&[&why]),
    );
}

/// What a `result` event adds.
fn heard(event: &JsValue) -> Option<String> {
    let (results, first) =
        (js_sys::Array::from(&property(event, "results")?), property(event, "resultIndex")?.as_f64()?);
    results
        .iter()
        .skip(first as usize)
        .map(|result| property(&property(&result, "0")?, "transcript")?.as_string())
        .collect()
}

pub fn dictation() -> impl IntoView {
    let class =
        ["SpeechRecognition", "webkitSpeechRecognition"].into_iter().find(|name| property(&window(), name).is_some());
    listed(class.map(button))
}

fn button(class: &'static str) -> impl IntoView {
    let (draft, is_on, running) = (Draft::current(), RwSignal::new(false), StoredValue::new_local(JsValue::NULL));
    let begin = move || -> Result<_, JsValue> {
        let recognition = construct(class, &[])?;
        js_sys::Reflect::set(&recognition, &"lang".into(), &untrack(language).pick("en-US", "zh-CN").into())?;
        let on = |name, handler: Box<dyn Fn(web_sys::Event)>| listen(recognition.unchecked_ref(), name, handler);
        let add = move |said: String| {
            draft.change(|words| {
                words
                    .text
                    .extend([if words.text.ends_with(|c: char| c.is_ascii_graphic()) { " " } else { "" }, said.trim()])
            });
        };
        let listeners = [
            on("result", Box::new(move |event| heard(&event).into_iter().for_each(add))),
            on(
                "error",
                Box::new(|event| {
                    property(&event, "error")
                        .iter()
                        .map(describe)
                        .filter(|why| why != "no-speech")
                        .for_each(|why| refused(&why))
                }),
            ),
            on("end", Box::new(move |_| is_on.set(false))),
        ];
        call(&recognition, "start", &[])?;
        running.set_value(recognition.clone());
        Ok((listeners, Running(recognition)))
    };
    keep_while_shown(move || {
        is_on.get().then(begin)?.inspect_err(|error| (refused(&describe(error)), is_on.set(false)).1).ok()
    });
    dynamic(move || {
        match is_on.get() {
        // Stopping, unlike aborting, still delivers the last words.
        true => view! { <IconButton icon="stop" label=t("Stop dictating", "停止听写") handle="dictate" on_press=move || drop(logged(call(&running.get_value(), "stop", &[]))) /> }.into_any(),
        false => view! { <IconButton icon="microphone" label=t("Dictate", "听写") handle="dictate" on_press=move || is_on.set(true) /> }.into_any(),
    }
    })
}
