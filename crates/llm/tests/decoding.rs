//! Each stream is decoded whole, cut in two at every byte, and a byte at a time; all must agree.

use llm::{Cause, Decoder, Ending, Event, Format, Usage};

#[derive(Debug, Default, PartialEq)]
struct Reply {
    text: String,
    thinking: String,
    tools: String,
    usage: Usage,
    ending: Option<Ending>,
    failure: Option<(Cause, String)>,
}

fn decode_chunks<'a>(format: Format, mut chunks: impl Iterator<Item = &'a [u8]>) -> Reply {
    let (mut decoder, mut events) = (Decoder::new(format), Vec::new());
    let outcome =
        chunks.try_for_each(|chunk| decoder.push(chunk, &mut events)).and_then(|()| decoder.finish(&mut events));
    let mut reply = Reply { failure: outcome.err().map(|failure| (failure.cause, failure.detail)), ..Reply::default() };
    for event in events {
        match event {
            Event::Text(text) => reply.text += &text,
            Event::Thinking(text) => reply.thinking += &text,
            Event::TextAnew(text) => reply.text = text,
            Event::TextWasThinking => reply.thinking += &std::mem::take(&mut reply.text),
            Event::ToolStarted { id, name } => reply.tools += &format!("{id}:{name}"),
            Event::ToolArguments(text) => reply.tools += &text,
            Event::ToolEnded { id, error } => reply.tools += &format!("{id}={error:?}"),
            Event::Usage(usage) => reply.usage = usage,
            Event::Session(_) => unreachable!("an endpoint has no session"),
            Event::Done(ending) => reply.ending = Some(ending),
        }
    }
    reply
}

fn decode(format: Format, stream: &str) -> Reply {
    let bytes = stream.as_bytes();
    let whole = decode_chunks(format, [bytes].into_iter());
    for cut in 0..bytes.len() {
        assert_eq!(decode_chunks(format, <[_; 2]>::from(bytes.split_at(cut)).into_iter()), whole, "cut at {cut}");
    }
    assert_eq!(decode_chunks(format, bytes.chunks(1)), whole);
    whole
}

fn events(data: &[&str]) -> String {
    data.iter().map(|data| format!("data: {data}\n\n")).collect()
}

fn saying(pieces: impl Iterator<Item = String>) -> Reply {
    let delta = |content| format!("data: {}\n\n", serde_json::json!({"choices": [{"delta": {"content": content}}]}));
    let stream = pieces.map(delta).collect::<String>() + "data: [DONE]\n\n";
    decode_chunks(Format::OpenAi, [stream.as_bytes()].into_iter())
}

const RECORDINGS: [(Format, &str); 3] = [
    (Format::OpenAi, include_str!("streams/llama-cpp.sse")),
    (Format::OpenAi, include_str!("streams/ollama.sse")),
    (Format::Anthropic, include_str!("streams/anthropic.sse")),
];

#[test]
fn recorded_streams() {
    let [llama, ollama, anthropic] = RECORDINGS.map(|(format, stream)| decode(format, stream));
    assert_eq!((&*llama.text, llama.ending), ("Good evening.", Some(Ending::Complete)));
    assert_eq!(llama.usage, Usage { context: Some(34), cache_read: Some(33), output: Some(4), ..Usage::default() });
    assert_eq!((&*ollama.text, ollama.ending), ("Good evening, I hope you", Some(Ending::OutOfRoom)));
    assert_eq!(ollama.usage, Usage { context: Some(13), output: Some(6), ..Usage::default() });
    assert_eq!((&*anthropic.thinking, &*anthropic.text), ("Let me think.", "Good evening, 你好。"));
    let usage =
        Usage { context: Some(1210), cache_read: Some(1000), cache_written: Some(200), output: Some(7), cost: None };
    assert_eq!((anthropic.usage, anthropic.usage.fresh()), (usage, Some(10)));
}

#[test]
fn a_stream_that_dies_at_any_byte_keeps_its_words_and_is_cut_off() {
    for (format, stream) in RECORDINGS {
        let whole = decode_chunks(format, [stream.as_bytes()].into_iter());
        for end in 0..stream.len() {
            let part = decode_chunks(format, [&stream.as_bytes()[..end]].into_iter());
            assert!(whole.text.starts_with(&part.text));
            match part.failure {
                None => assert_eq!(part.text, whole.text),
                Some((cause, _)) => assert_eq!(cause, Cause::CutOff, "at {end}"),
            }
        }
    }
}

#[test]
fn crlf_comments_no_space_and_empty_choices() {
    let stream = ": hello\r\n\r\ndata:{\"choices\":[{\"delta\":{\"content\":\"你好\"}}]}\r\n\r\ndata:{\"choices\":[]}\r\n\r\ndata:[DONE]";
    assert_eq!(
        decode(Format::OpenAi, stream),
        Reply { text: "你好".into(), ending: Some(Ending::Complete), ..Reply::default() }
    );
}

#[test]
fn reasoning_tags_however_the_text_is_cut() {
    for (whole, thinking, text) in [
        ("<think>hm</think>Hello", "hm", "Hello"),
        ("<thought>a < b</thought>好 <3", "a < b", "好 <3"),
        ("She sounds tired.</think>Sleep well.", "She sounds tired.", "Sleep well."),
        ("Close it with `</think>`.", "", "Close it with `</think>`."),
        ("<think>a</think>b</think>c", "a", "b</think>c"),
        ("She paused. <thought>Why?</thought>", "", "She paused. <thought>Why?</thought>"),
        ("ends in <thi", "", "ends in <thi"),
    ] {
        let cuts = whole.char_indices().map(|(at, _)| vec![whole[..at].to_owned(), whole[at..].to_owned()]);
        for pieces in cuts.chain([whole.chars().map(String::from).collect()]) {
            let reply = saying(pieces.into_iter());
            assert_eq!((&*reply.thinking, &*reply.text), (thinking, text));
        }
        assert_eq!(llm::split_thinking(whole), (thinking.into(), text.into()));
    }
}

#[test]
fn each_providers_reasoning_and_usage() {
    let usage = |data| decode(Format::OpenAi, &events(&[data, "[DONE]"])).usage;
    assert_eq!(usage(r#"{"usage":{"prompt_tokens":9,"prompt_cache_hit_tokens":4}}"#).fresh(), Some(5));
    assert_eq!(usage(r#"{"choices":[{"usage":{"prompt_tokens":9,"cached_tokens":3}}]}"#).cache_read, Some(3));
    assert_eq!(usage(r#"{"usage":{"cost":0.25,"prompt_tokens_details":null}}"#).cost, Some(0.25));
    assert_eq!(usage(r#"{"choices":null,"usage":null,"error":null}"#), Usage::default());
    let thoughts =
        [r#"{"choices":[{"delta":{"reasoning_content":"a"}}]}"#, r#"{"choices":[{"delta":{"reasoning":"b"}}]}"#];
    assert_eq!(decode(Format::OpenAi, &events(&thoughts)).thinking, "ab");
}

#[test]
fn an_error_inside_a_stream_keeps_what_came_before() {
    let stream =
        events(&[r#"{"choices":[{"delta":{"content":"so <"}}]}"#, r#"{"error":{"message":"broke","code":502}}"#]);
    let reply = decode(Format::OpenAi, &stream);
    assert_eq!((&*reply.text, reply.failure), ("so <", Some((Cause::ProviderTrouble, "broke".into()))));
    let overloaded = events(&[
        r#"{"type":"ping"}"#,
        r#"{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}"#,
    ]);
    assert_eq!(decode(Format::Anthropic, &overloaded).failure, Some((Cause::ProviderTrouble, "Overloaded".into())));
}

#[test]
fn an_answer_that_is_not_a_stream() {
    let page = decode(Format::OpenAi, "<!doctype html>\n<title>Welcome</title>\n");
    assert_eq!(page.failure, Some((Cause::NotAnApi, String::new())));
    let error = decode(Format::OpenAi, r#"{"code":401,"msg":"bad token"}"#);
    assert_eq!(error.failure, Some((Cause::KeyRefused, "bad token".into())));
    let whole = decode(Format::OpenAi, r#"{"choices":[{"message":{"content":"Hi"},"finish_reason":"stop"}]}"#);
    assert_eq!((&*whole.text, whole.ending), ("Hi", Some(Ending::Complete)));
}

#[test]
fn tool_calls() {
    let calls = events(&[
        r#"{"choices":[{"delta":{"tool_calls":[{"id":"1","function":{"name":"look","arguments":"{"}}]}}]}"#,
        r#"{"choices":[{"delta":{"tool_calls":[{"function":{"arguments":"}"}}]}}]}"#,
    ]);
    assert_eq!(decode(Format::OpenAi, &calls).tools, "1:look{}");
    let blocks = events(&[
        r#"{"type":"content_block_start","content_block":{"type":"server_tool_use","id":"1","name":"web_search"}}"#,
        r#"{"type":"content_block_delta","delta":{"type":"input_json_delta","partial_json":"{}"}}"#,
        r#"{"type":"content_block_start","content_block":{"tool_use_id":"1","content":{"error_code":"unavailable"}}}"#,
    ]);
    assert_eq!(decode(Format::Anthropic, &blocks).tools, r#"1:web_search{}1=Some("unavailable")"#);
}
