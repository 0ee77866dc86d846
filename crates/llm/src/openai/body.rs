use std::borrow::Cow;

use serde::Serialize;

use crate::{Address, Prompt, Role, Sampling, Turn};

#[derive(Serialize)]
struct Body<'a> {
    model: &'a str,
    stream: bool,
    stream_options: StreamOptions,
    #[serde(skip_serializing_if = "Option::is_none")]
    temperature: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    top_p: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_tokens: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_completion_tokens: Option<u32>,
    messages: Vec<Message<'a>>,
}

#[derive(Serialize)]
struct StreamOptions {
    include_usage: bool,
}

#[derive(Serialize)]
struct Message<'a> {
    role: &'static str,
    content: Content<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content<'a> {
    Text(Cow<'a, str>),
    Parts(Vec<Part<'a>>),
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Part<'a> {
    Text { text: Cow<'a, str> },
    ImageUrl { image_url: Link },
}

#[derive(Serialize)]
struct Link {
    url: String,
}

pub(crate) fn body(
    address: &Address,
    model: &str,
    prompt: &Prompt,
    sampling: &Sampling,
) -> serde_json::Result<Vec<u8>> {
    let system = Message { role: "system", content: Content::Text(prompt.system.as_str().into()) };
    let mut messages = Vec::from_iter((!prompt.system.is_empty()).then_some(system));
    for (index, turn) in prompt.turns.iter().enumerate() {
        messages.push(message(turn, if index + 1 == prompt.turns.len() { &prompt.note } else { "" }));
    }
    // OpenAI's reasoning models refuse the old name for the limit; Ollama ignores the new one.
    let is_openai = address.host() == "api.openai.com" || address.host().ends_with(".openai.azure.com");
    serde_json::to_vec(&Body {
        model,
        stream: true,
        stream_options: StreamOptions { include_usage: true },
        temperature: sampling.temperature,
        top_p: sampling.top_p,
        max_tokens: sampling.max_tokens.filter(|_| !is_openai),
        max_completion_tokens: sampling.max_tokens.filter(|_| is_openai),
        messages,
    })
}

fn message<'a>(turn: &'a Turn, note: &'a str) -> Message<'a> {
    let text: Cow<str> = match (&*turn.text, note) {
        (only, "") | ("", only) => only.into(),
        (text, note) => format!("{text}\n\n{note}").into(),
    };
    let content = if turn.pictures.is_empty() {
        Content::Text(text)
    } else {
        let link = |bytes: &Vec<u8>| {
            let (media_type, data) = crate::encode_picture(bytes);
            Link { url: format!("data:{media_type};base64,{data}") }
        };
        let pictures = turn.pictures.iter().map(|jpeg| Part::ImageUrl { image_url: link(jpeg) });
        Content::Parts(pictures.chain((!text.is_empty()).then_some(Part::Text { text })).collect())
    };
    Message { role: if turn.role == Role::User { "user" } else { "assistant" }, content }
}
