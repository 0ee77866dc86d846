//! Reading a reply aloud: in the server's voice, or else the browser's own.

use std::cell::RefCell;

use js_sys::Array;
use leptos::{prelude::*, task::spawn_local};
use model::{
    profile::offers,
    speech::{keep_recording, passages, recording_key},
};
use ui::{
    Shared,
    browser::{Listener, ObjectUrl, call, construct, describe, listen, logged, property, settled},
    commit, complain, database,
    server::{describe_error, is_signed_in, signed_in},
    t,
};
use wasm_bindgen::{JsCast, JsValue};

/// Chrome's own voices fall silent part-way through a long utterance.
const LONGEST_UTTERANCE: usize = 180;

thread_local! {
    /// The message that is being fetched or read.
    pub static HEARD: Shared<Option<String>> = Shared::default();
    static PLAYING: RefCell<Option<Playing>> = const { RefCell::new(None) };
}

/// It falls silent when dropped.
struct Playing {
    player: JsValue,
    stop: &'static str,
    _listeners: Vec<Listener>,
    _source: Option<ObjectUrl>,
}

impl Drop for Playing {
    fn drop(&mut self) {
        logged(call(&self.player, self.stop, &[]));
    }
}

fn is_wanted(id: &str) -> bool {
    HEARD.with(Shared::peek).as_deref() == Some(id)
}

fn finish(id: &str, failure: Option<String>) {
    if is_wanted(id) {
        HEARD.with(|heard| heard.set(None));
        failure.iter().for_each(|why| complain(t("It could not be read aloud. {}", "没能朗读。{}").with(&[why])));
    }
}

/// Starts reading a message, or stops if it is the one being read.
pub fn toggle(id: String, markdown: &str) {
    let text = markdown::plain(markdown, usize::MAX);
    PLAYING.take();
    HEARD.with(|heard| heard.set((!is_wanted(&id)).then(|| id.clone())));
    if is_wanted(&id) {
        spawn_local(async move {
            if let Err(why) = read(&id, text).await {
                finish(&id, Some(why));
            }
        });
    }
}

async fn read(id: &str, text: String) -> Result<(), String> {
    let (database, told) = (database(), |error: sync::Error| error.to_string());
    let voice = offers(&database).await.map_err(told)?.speech.filter(|_| is_signed_in());
    let Some(key) = voice.map(|voice| recording_key(id, &voice)) else {
        return speak(id, &text).map_err(|error| describe(&error));
    };
    let audio = match database.blob(&key).await.map_err(told)? {
        Some(kept) => kept,
        None => {
            let audio = signed_in(async { api::whole(api::speak(text).await?).await }).await.map_err(describe_error)?;
            commit(&keep_recording(&database, key, audio.clone()).await.map_err(told)?).await.map_err(told)?;
            audio
        }
    };
    if is_wanted(id) { play(id, &audio).await.map_err(|error| describe(&error)) } else { Ok(()) }
}

fn on_end(target: &JsValue, name: &'static str, id: &str) -> Listener {
    let id = id.to_owned();
    listen(target.unchecked_ref(), name, move |event| {
        finish(
            &id,
            (name == "error").then(|| property(&event, "error").map(|error| describe(&error)).unwrap_or_default()),
        );
    })
}

async fn play(id: &str, audio: &[u8]) -> Result<(), JsValue> {
    let source = ObjectUrl::of_bytes(audio, "audio/mpeg")?;
    let player = construct("Audio", &[(&source.0).into()])?;
    let (started, listeners) = (call(&player, "play", &[]), vec![on_end(&player, "ended", id)]);
    PLAYING.set(Some(Playing { player, stop: "pause", _listeners: listeners, _source: Some(source) }));
    settled::<JsValue>(started.map(JsCast::unchecked_into)).await.map(drop)
}

fn speak(id: &str, text: &str) -> Result<(), JsValue> {
    let player = property(&window(), "speechSynthesis")
        .ok_or(t("This browser has no voice.", "这个浏览器没有朗读功能。").get())?;
    let (utterances, mut listeners) = (Array::new(), Vec::new());
    for passage in passages(text, LONGEST_UTTERANCE) {
        let utterance = construct("SpeechSynthesisUtterance", &[passage.into()])?;
        let is_chinese = passage.contains(|c| ('\u{4E00}'..='\u{9FFF}').contains(&c));
        js_sys::Reflect::set(&utterance, &"lang".into(), &if is_chinese { "zh-CN" } else { "en" }.into())?;
        listeners.push(on_end(&utterance, "error", id));
        utterances.push(&utterance);
        call(&player, "speak", &[utterance])?;
    }
    match utterances.iter().next_back() {
        Some(last) => listeners.push(on_end(&last, "end", id)),
        None => finish(id, None),
    }
    PLAYING.set(Some(Playing { player, stop: "cancel", _listeners: listeners, _source: None }));
    Ok(())
}
