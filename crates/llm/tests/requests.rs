use llm::{Address, Cause, Connection, Failure, Format, Prompt, Role, Sampling, Turn, model_ids};
use serde_json::{Value, json};

#[test]
fn endpoints_as_people_paste_them() {
    let chat = |endpoint, format| Address::parse(endpoint, format).map(|address| address.chat());
    for endpoint in [
        "https://a.test/v1",
        " https://a.test/v1/ ",
        "https://a.test/v1/chat/completions",
        "HTTPS://A.test",
        "a.test/v1/models",
    ] {
        assert_eq!(chat(endpoint, Format::OpenAi).unwrap(), "https://a.test/v1/chat/completions");
    }
    for (endpoint, format, url) in [
        ("https://a.test/api/paas/v4", Format::OpenAi, "https://a.test/api/paas/v4/chat/completions"),
        ("https://a.test/chat/completions?v=1", Format::OpenAi, "https://a.test/chat/completions?v=1"),
        ("localhost:11434", Format::OpenAi, "http://localhost:11434/v1/chat/completions"),
        ("https://a.test/anthropic", Format::Anthropic, "https://a.test/anthropic/v1/messages"),
        ("https://a.test/v1/", Format::Anthropic, "https://a.test/v1/messages"),
        ("https://a.test/v1/messages", Format::Anthropic, "https://a.test/v1/messages"),
    ] {
        assert_eq!(chat(endpoint, format).unwrap(), url);
    }
    for endpoint in ["", "/v1", "two words", "ftp://a.test", "https://a.test@b.test", "https://a.test\\b"] {
        assert_eq!(chat(endpoint, Format::OpenAi), None, "{endpoint}");
    }
}

fn connection(endpoint: &str, format: Format, key: &str) -> Connection {
    Connection { format, address: Address::parse(endpoint, format).unwrap(), key: key.into() }
}

fn body(endpoint: &str, format: Format, model: &str, sampling: Sampling) -> Value {
    let turn = |role, text: &str, pictures| Turn { role, text: text.into(), pictures };
    let turns =
        vec![turn(Role::User, "", vec![vec![1]]), turn(Role::Assistant, "b", vec![]), turn(Role::User, "c", vec![])];
    let prompt = Prompt { system: "s".into(), turns, note: "now".into() };
    serde_json::from_slice(&connection(endpoint, format, "").chat(model, &prompt, &sampling).unwrap().body.unwrap())
        .unwrap()
}

#[test]
fn openai_gets_only_what_was_set() {
    let picture = json!([{"type": "image_url", "image_url": {"url": "data:image/jpeg;base64,AQ=="}}]);
    let messages = json!([
        {"role": "system", "content": "s"}, {"role": "user", "content": picture},
        {"role": "assistant", "content": "b"}, {"role": "user", "content": "c\n\nnow"},
    ]);
    let expected =
        json!({"model": "m", "stream": true, "stream_options": {"include_usage": true}, "messages": messages});
    assert_eq!(body("a.test", Format::OpenAi, "m", Sampling::default()), expected);

    let set = Sampling { temperature: Some(0.0), max_tokens: Some(9), ..Sampling::default() };
    assert_eq!(body("a.test", Format::OpenAi, "m", set)["temperature"], 0.0);
    assert_eq!(body("a.test", Format::OpenAi, "m", set)["max_tokens"], 9);
    assert_eq!(body("api.openai.com", Format::OpenAi, "m", set)["max_completion_tokens"], 9);
}

#[test]
fn anthropic_caches_everything_before_the_note() {
    let cached = |text| json!({"type": "text", "text": text, "cache_control": {"type": "ephemeral"}});
    let picture = json!({"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": "AQ=="}});
    let messages = json!([
        {"role": "user", "content": [picture]},
        {"role": "assistant", "content": [{"type": "text", "text": "b"}]},
        {"role": "user", "content": [cached("c"), {"type": "text", "text": "now"}]},
    ]);
    let expected =
        json!({"model": "m", "stream": true, "max_tokens": 8192, "system": [cached("s")], "messages": messages});
    assert_eq!(body("a.test", Format::Anthropic, "m", Sampling::default()), expected);

    let thinking = |model| {
        body("a.test", Format::Anthropic, model, Sampling { thinking: true, ..Sampling::default() })["thinking"].clone()
    };
    assert_eq!(thinking("claude-opus-4-7"), json!({"type": "adaptive", "display": "summarized"}));
    assert_eq!(thinking("claude-sonnet-4-5"), json!({"type": "enabled", "budget_tokens": 4096}));
}

#[test]
fn a_key_is_sent_only_if_there_is_one() {
    assert_eq!(connection("a.test", Format::OpenAi, "").models().headers, []);
    assert_eq!(connection("a.test", Format::OpenAi, "k").models().headers, [("authorization", "Bearer k".to_owned())]);
    assert!(connection("a.test", Format::Anthropic, "k").models().headers.contains(&("x-api-key", "k".into())));
}

#[test]
fn model_lists() {
    assert_eq!(model_ids(r#"{"data":[{"id":"a"},{"id":"b"}]}"#).unwrap(), ["a", "b"]);
    assert_eq!(model_ids(r#"{"object":"list","data":null}"#).unwrap(), [""; 0]);
    assert_eq!(model_ids("<html>").unwrap_err().cause, Cause::NotAnApi);
}

#[test]
fn error_responses_name_their_cause() {
    for (status, body, cause, detail) in [
        (401, r#"{"error":{"message":"no"}}"#, Cause::KeyRefused, "no"),
        (
            401,
            r#"{"error":"CORS requests are not allowed for this Organization"}"#,
            Cause::BrowserRefused,
            "Organization",
        ),
        (400, r#"[{"error":{"message":"API key not valid"}}]"#, Cause::KeyRefused, ": API key not valid"),
        (429, r#"{"error":{"message":"pay","code":"insufficient_quota"}}"#, Cause::NoCredit, "pay"),
        (429, "slow down", Cause::RateLimited, "slow down"),
        (400, r#"{"error":{"message":"x","type":"exceed_context_size_error"}}"#, Cause::ContextTooLong, "x"),
        (500, r#"{"error":{"message":"image input is not supported"}}"#, Cause::PicturesRefused, "supported"),
        (500, r#"{"detail":"not provisioned"}"#, Cause::ProviderTrouble, ": not provisioned"),
        (404, r#"{"error":{"message":"no a-vision","code":"model_not_found"}}"#, Cause::NotFound, "a-vision"),
        (404, "<html><img></html>", Cause::NotAnApi, "HTTP 404"),
    ] {
        let failure = Failure::from_body(Some(status), body);
        assert!(failure.cause == cause && failure.detail.ends_with(detail), "{body}: {failure:?}");
    }
}
