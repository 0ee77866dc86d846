//! Every field may be missing or null in some provider's stream.

use serde::{Deserialize, de::IgnoredAny};

use crate::{
    Ending, Event, Failure, Usage,
    decoder::{Progress, parse},
};

#[derive(Deserialize)]
struct Chunk {
    choices: Option<Vec<Choice>>,
    usage: Option<Counts>,
    error: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Choice {
    delta: Option<Delta>,
    message: Option<Delta>,
    finish_reason: Option<String>,
    /// Moonshot puts it here.
    usage: Option<Counts>,
}

#[derive(Deserialize)]
struct Delta {
    content: Option<String>,
    refusal: Option<String>,
    reasoning_content: Option<String>,
    reasoning: Option<String>,
    tool_calls: Option<Vec<ToolCall>>,
}

#[derive(Deserialize)]
struct ToolCall {
    id: Option<String>,
    function: Option<Function>,
}

#[derive(Deserialize)]
struct Function {
    name: Option<String>,
    arguments: Option<String>,
}

#[derive(Deserialize)]
struct Counts {
    prompt_tokens: Option<u64>,
    completion_tokens: Option<u64>,
    prompt_tokens_details: Option<CacheCounts>,
    prompt_cache_hit_tokens: Option<u64>,
    cached_tokens: Option<u64>,
    cost: Option<f64>,
}

#[derive(Default, Deserialize)]
struct CacheCounts {
    cached_tokens: Option<u64>,
    cache_write_tokens: Option<u64>,
}

pub(crate) fn read(data: &str, progress: &mut Progress) -> Result<(), Failure> {
    if data.trim() == "[DONE]" {
        progress.is_over = true;
        return Ok(());
    }
    let Chunk { choices, mut usage, error } = parse(data)?;
    let mut has_failed = error.is_some();
    if let Some(choice) = choices.and_then(|choices| choices.into_iter().next()) {
        usage = usage.or(choice.usage);
        if let Some(delta) = choice.delta.or(choice.message) {
            read_delta(delta, progress);
        }
        match choice.finish_reason.as_deref() {
            None | Some("") => {}
            Some("error" | "insufficient_system_resource") => has_failed = true,
            Some("length") => progress.ending = Some(Ending::OutOfRoom),
            Some("content_filter") => progress.ending = Some(Ending::Refused),
            Some(_) => progress.ending = Some(Ending::Complete),
        }
    }
    if let Some(counts) = usage {
        let cache = counts.prompt_tokens_details.unwrap_or_default();
        progress.events.push(Event::Usage(Usage {
            context: counts.prompt_tokens,
            cache_read: cache.cached_tokens.or(counts.prompt_cache_hit_tokens).or(counts.cached_tokens),
            cache_written: cache.cache_write_tokens,
            output: counts.completion_tokens,
            cost: counts.cost,
        }));
    }
    if has_failed { Err(Failure::from_body(None, data)) } else { Ok(()) }
}

fn read_delta(delta: Delta, progress: &mut Progress) {
    progress.think(delta.reasoning_content.filter(|thought| !thought.is_empty()).or(delta.reasoning));
    progress.say(delta.content.as_deref());
    progress.say(delta.refusal.as_deref());
    for ToolCall { id, function } in delta.tool_calls.unwrap_or_default() {
        let Some(Function { name, arguments }) = function else { continue };
        let name = name.filter(|name| !name.is_empty());
        progress.events.extend(name.map(|name| Event::ToolStarted { id: id.unwrap_or_default(), name }));
        progress.events.extend(arguments.map(Event::ToolArguments));
    }
}
