use serde::Serialize;

use crate::{Prompt, Role, Sampling, Turn};

/// The API insists on a limit. This one leaves room for thinking and a long reply.
const DEFAULT_MAX_TOKENS: u32 = 8192;
const SMALLEST_THINKING_BUDGET: u32 = 1024;
/// Models up to 4.5 take a thinking budget; later ones refuse it.
const BUDGETED_MODELS: [&str; 5] = ["-3-7", "-4-0", "-4-1", "-4-20", "-4-5"];

#[derive(Serialize)]
struct Body<'a> {
    model: &'a str,
    stream: bool,
    max_tokens: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    temperature: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    top_p: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    thinking: Option<Thinking>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    system: Vec<Block<'a>>,
    messages: Vec<Message<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Thinking {
    Adaptive { display: &'static str },
    Enabled { budget_tokens: u32 },
}

#[derive(Serialize)]
struct Message<'a> {
    role: Role,
    content: Vec<Block<'a>>,
}

#[derive(Default, Serialize)]
struct Block<'a> {
    r#type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cache_control: Option<CacheControl>,
}

#[derive(Serialize)]
struct Source {
    r#type: &'static str,
    media_type: &'static str,
    data: String,
}

#[derive(Serialize)]
struct CacheControl {
    r#type: &'static str,
}

pub(crate) fn headers() -> Vec<(&'static str, String)> {
    vec![("anthropic-version", "2023-06-01".into()), ("anthropic-dangerous-direct-browser-access", "true".into())]
}

pub(crate) fn body(model: &str, prompt: &Prompt, sampling: &Sampling) -> serde_json::Result<Vec<u8>> {
    let mut system = Vec::from_iter(text_block(&prompt.system));
    cache_up_to_the_end(&mut system);
    let mut messages: Vec<_> = prompt.turns.iter().map(message).collect();
    if let Some(newest) = messages.last_mut() {
        cache_up_to_the_end(&mut newest.content);
        newest.content.extend(text_block(&prompt.note));
    }
    let max_tokens = sampling.max_tokens.unwrap_or(DEFAULT_MAX_TOKENS);
    let thinking = sampling.thinking.then(|| match BUDGETED_MODELS.iter().any(|version| model.contains(version)) {
        true => Thinking::Enabled { budget_tokens: (max_tokens / 2).max(SMALLEST_THINKING_BUDGET) },
        false => Thinking::Adaptive { display: "summarized" },
    });
    let Sampling { temperature, top_p, .. } = *sampling;
    serde_json::to_vec(&Body { model, stream: true, max_tokens, temperature, top_p, thinking, system, messages })
}

fn message(turn: &Turn) -> Message<'_> {
    let source = |bytes: &Vec<u8>| {
        let (media_type, data) = crate::encode_picture(bytes);
        Source { r#type: "base64", media_type, data }
    };
    let pictures =
        turn.pictures.iter().map(|jpeg| Block { r#type: "image", source: Some(source(jpeg)), ..Block::default() });
    Message { role: turn.role, content: pictures.chain(text_block(&turn.text)).collect() }
}

/// The API refuses a blank text block.
fn text_block(text: &str) -> Option<Block<'_>> {
    (!text.trim().is_empty()).then(|| Block { r#type: "text", text: Some(text), ..Block::default() })
}

fn cache_up_to_the_end(blocks: &mut [Block]) {
    if let Some(last) = blocks.last_mut() {
        last.cache_control = Some(CacheControl { r#type: "ephemeral" });
    }
}
