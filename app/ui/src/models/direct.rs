//! From this browser straight to the provider.

use futures::{StreamExt, stream};
use js_sys::{Array, JsString, Uint8Array};
use leptos::prelude::window;
use llm::{Cause, Connection, Decoder, Failure, HttpRequest};
use model::{profile::Profile, remote::TurnRequest};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortSignal, Blob, Headers, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestInit, Response,
};

use super::Events;
use crate::browser::{describe, now, settled};

const LARGE_BODY: usize = 1 << 20;

fn connect(profile: &Profile, key: &str) -> Result<Connection, Failure> {
    profile.connection(key).ok_or_else(|| Failure::new(Cause::BadAddress, &profile.endpoint))
}

/// Where the address may be at fault, the failure names the one that was called.
fn naming(url: &str, mut failure: Failure) -> Failure {
    if matches!(failure.cause, Cause::Unreachable | Cause::NotFound | Cause::NotAnApi) {
        failure.detail = format!("{}\n{}", url.split('?').next().unwrap_or(url), failure.detail).trim_end().into();
    }
    failure
}

pub(super) fn send(profile: &Profile, key: &str, turn: TurnRequest, stop: Option<AbortSignal>) -> Events {
    let (format, request) = (
        profile.format,
        connect(profile, key).and_then(|connection| connection.chat(&turn.model, &turn.prompt, &turn.sampling)),
    );
    let url = request.as_ref().map(|request| request.url.clone()).unwrap_or_default();
    let sent = request.and_then(|request| start(request, stop.as_ref()));
    let opened = stream::once(async move { accepted(sent?).await });
    let events = opened.flat_map(move |response| match response {
        Ok(response) => decode(&response, Decoder::new(format)),
        Err(failure) => stream::iter(vec![Err(failure)]).boxed_local(),
    });
    let is_news = move |event: &Result<_, _>| {
        std::future::ready(event.is_ok() || !stop.as_ref().is_some_and(AbortSignal::aborted))
    };
    events.filter(is_news).map(move |event| event.map_err(|failure| naming(&url, failure))).boxed_local()
}

pub async fn list_models(profile: &Profile, key: &str) -> Result<Vec<String>, Failure> {
    let request = connect(profile, key)?.models();
    let url = request.url.clone();
    let listed = async { llm::model_ids(&text_of(&accepted(start(request, None)?).await?).await?) };
    listed.await.map_err(|failure| naming(&url, failure))
}

fn unreachable(error: JsValue) -> Failure {
    Failure::new(Cause::Unreachable, describe(&error))
}

async fn text_of(response: &Response) -> Result<String, Failure> {
    settled::<JsString>(response.text()).await.map(Into::into).map_err(unreachable)
}

fn start(request: HttpRequest, stop: Option<&AbortSignal>) -> Result<JsFuture, Failure> {
    let (options, headers) = (RequestInit::new(), Headers::new().map_err(unreachable)?);
    for (name, value) in &request.headers {
        // The browser's complaint would quote the key.
        let bad_key = crate::t("The key has a character that no key has.", "密钥里有不该出现的字符。");
        headers.append(name, value).map_err(|_| Failure::new(Cause::KeyRefused, bad_key))?;
    }
    options.set_headers(&headers);
    options.set_signal(stop);
    options.set_credentials(web_sys::RequestCredentials::Omit);
    // A redirect would carry Anthropic's key header to wherever it pointed.
    options.set_redirect(web_sys::RequestRedirect::Error);
    if let Some(body) = request.body {
        options.set_method("POST");
        options.set_body(&request_body(&body).map_err(unreachable)?);
    }
    Ok(window().fetch_with_str_and_init(&request.url, &options).into())
}

async fn accepted(sent: JsFuture) -> Result<Response, Failure> {
    let response: Response = sent.await.map_err(unreachable)?.unchecked_into();
    if response.ok() {
        return Ok(response);
    }
    let retry_after =
        response.headers().get("retry-after").map_err(unreachable)?.and_then(|header| seconds_until(&header));
    Err(Failure {
        retry_after_seconds: retry_after,
        ..Failure::from_body(Some(response.status()), &text_of(&response).await?)
    })
}

/// The browser copies a plain body on the page's own thread, and uploads a blob from another.
fn request_body(bytes: &[u8]) -> Result<JsValue, JsValue> {
    let array = Uint8Array::from(bytes);
    if bytes.len() < LARGE_BODY {
        Ok(array.into())
    } else {
        Blob::new_with_u8_array_sequence(&Array::of1(&array)).map(Into::into)
    }
}

/// `Retry-After` is either a number of seconds or a date.
fn seconds_until(header: &str) -> Option<u32> {
    let seconds = header.trim().parse().unwrap_or_else(|_| (js_sys::Date::parse(header) - now() as f64) / 1000.0);
    (seconds > 0.0).then(|| seconds.ceil() as u32)
}

fn decode(response: &Response, decoder: Decoder) -> Events {
    let reader = response.body().map(|body| body.get_reader().unchecked_into::<ReadableStreamDefaultReader>());
    let chunks = stream::unfold(Some((reader, decoder)), async |state| {
        let (reader, mut decoder) = state?;
        // A broken connection ends the body as a clean one does, and the decoder tells whether the reply was whole.
        let read = match &reader {
            Some(reader) if !decoder.is_over() => settled::<ReadableStreamReadResult>(Ok(reader.read())).await.ok(),
            _ => None,
        };
        let mut events = Vec::new();
        let (outcome, next) = match read.filter(|read| read.get_done() != Some(true)) {
            Some(read) => (
                decoder.push(&read.get_value().unchecked_into::<Uint8Array>().to_vec(), &mut events),
                Some((reader, decoder)),
            ),
            None => (decoder.finish(&mut events), None),
        };
        let next = next.filter(|_| outcome.is_ok());
        Some((stream::iter(events.into_iter().map(Ok).chain(outcome.err().map(Err))), next))
    });
    chunks.flatten().boxed_local()
}
