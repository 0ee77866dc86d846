use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    Ending, Event, Failure,
    decoder::{Progress, parse},
};

#[derive(Deserialize)]
struct Frame {
    r#type: String,
    message: Option<Opening>,
    content_block: Option<Piece>,
    delta: Option<Piece>,
    usage: Option<Counts>,
}

#[derive(Deserialize)]
struct Opening {
    usage: Option<Counts>,
}

/// The start of a block, or more of one.
#[derive(Deserialize)]
struct Piece {
    text: Option<String>,
    thinking: Option<String>,
    id: Option<String>,
    name: Option<String>,
    partial_json: Option<String>,
    tool_use_id: Option<String>,
    is_error: Option<bool>,
    content: Option<Box<RawValue>>,
    stop_reason: Option<String>,
}

/// The three input counts do not overlap. A later frame may repeat them, or hold nulls.
#[derive(Deserialize)]
struct Counts {
    input_tokens: Option<u64>,
    cache_read_input_tokens: Option<u64>,
    cache_creation_input_tokens: Option<u64>,
    output_tokens: Option<u64>,
}

pub(crate) fn read(data: &str, progress: &mut Progress) -> Result<(), Failure> {
    let frame: Frame = parse(data)?;
    match &*frame.r#type {
        "error" => return Err(Failure::from_body(None, data)),
        "message_stop" => progress.is_over = true,
        _ => {}
    }
    if let Some(piece) = frame.content_block.or(frame.delta) {
        read_piece(piece, progress);
    }
    // The opening's output count is a placeholder, which would pass for the real one if the reply were stopped.
    let opening =
        frame.message.and_then(|message| message.usage).map(|counts| Counts { output_tokens: None, ..counts });
    if let Some(counts) = frame.usage.or(opening) {
        let usage = &mut progress.usage;
        let fresh = counts.input_tokens.or(usage.fresh());
        usage.cache_read = counts.cache_read_input_tokens.or(usage.cache_read);
        usage.cache_written = counts.cache_creation_input_tokens.or(usage.cache_written);
        usage.context = fresh.map(|fresh| fresh + usage.cache_read.unwrap_or(0) + usage.cache_written.unwrap_or(0));
        usage.output = counts.output_tokens.or(usage.output);
        progress.events.push(Event::Usage(*usage));
    }
    Ok(())
}

fn read_piece(piece: Piece, progress: &mut Progress) {
    progress.think(piece.thinking);
    progress.say(piece.text.as_deref());
    progress.events.extend(piece.id.zip(piece.name).map(|(id, name)| Event::ToolStarted { id, name }));
    progress.events.extend(piece.partial_json.map(Event::ToolArguments));
    if let Some(id) = piece.tool_use_id {
        #[derive(Deserialize)]
        struct ToolError {
            error_code: String,
        }
        let content = piece.content.as_deref().map_or("", RawValue::get);
        let code = serde_json::from_str(content).ok().map(|error: ToolError| error.error_code);
        let error = code.or_else(|| (piece.is_error == Some(true)).then(|| content.into()));
        progress.events.push(Event::ToolEnded { id, error });
    }
    progress.ending = match piece.stop_reason.as_deref() {
        None => progress.ending,
        Some("max_tokens" | "model_context_window_exceeded") => Some(Ending::OutOfRoom),
        Some("refusal") => Some(Ending::Refused),
        Some(_) => Some(Ending::Complete),
    };
}
