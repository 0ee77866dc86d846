//! Replays of what the real programs printed.

use bridges::{
    cli::{Outcome, claude, codex, kimi},
    core::tool_result,
};
use llm::{Cause, Ending, Event, Failure, Usage};
use serde_json::Value;

const GREETING: &str = "Good evening, 你好。";

fn transcript(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(format!("tests/transcripts/{name}.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The words, the reasoning, the last usage, and how each tool ended.
#[derive(Debug, Default, PartialEq)]
struct Heard(String, String, Usage, Vec<Option<String>>);

fn heard(events: Vec<Event>) -> Heard {
    let mut heard = Heard::default();
    for event in events {
        match event {
            Event::Text(more) => heard.0 += &more,
            Event::Thinking(more) => heard.1 += &more,
            Event::Usage(usage) => heard.2 = usage,
            Event::ToolEnded { error, .. } => heard.3.push(error),
            _ => {}
        }
    }
    heard
}

fn claude(name: &str, allowed: &[String], cost_before: f64) -> Result<(Outcome, Heard), Failure> {
    let (mut reader, mut events) = (claude::Reader::new(allowed, cost_before), Vec::new());
    let outcome = transcript(name).iter().find_map(|line| reader.read(line, &mut events).transpose()).unwrap()?;
    Ok((outcome, heard(events)))
}

#[test]
fn claude_reports_this_turn_and_not_the_running_total() {
    let usage = Usage {
        context: Some(1210),
        cache_read: Some(1000),
        cache_written: Some(200),
        output: Some(7),
        cost: Some(0.00079),
    };
    let (Outcome::Finished { total_cost, .. }, first) = claude("claude-basic", &[], 0.0).unwrap() else { panic!() };
    assert_eq!(first, Heard(GREETING.into(), "Let me think.".into(), usage, vec![]));
    assert_eq!(claude("claude-resume", &[], total_cost).unwrap().1.2, usage);
    assert_eq!(claude("claude-resume-unknown", &[], 0.0).unwrap().0, Outcome::SessionLost);
}

#[test]
fn claudes_tool_loop_has_the_context_of_its_last_request() {
    let tools = transcript("claude-tool-denied")[0]["tools"].clone();
    let Heard(text, _, usage, tools) =
        claude("claude-tool-denied", &serde_json::from_value::<Vec<_>>(tools).unwrap(), 0.0).unwrap().1;
    assert_eq!((&*text, usage.context, usage.output), (GREETING, Some(1210), Some(14)));
    assert!(tools[0].as_ref().unwrap().contains("needs approval"));
    assert!(claude("claude-tool-refused-text-only", &[], 0.0).unwrap().1.3.iter().all(Option::is_some));
}

#[test]
fn claudes_failures_are_told_apart() {
    for (name, cause) in [
        ("claude-error-401", Cause::NotLoggedIn),
        ("claude-error-no-login", Cause::NotLoggedIn),
        ("claude-error-429", Cause::RateLimited),
        ("claude-error-unknown-model", Cause::NotFound),
        ("claude-tool-read-default-flags", Cause::BridgeTrouble),
    ] {
        assert_eq!(claude(name, &[], 0.0).unwrap_err().cause, cause, "{name}");
    }
}

fn codex(name: &str, turn: &str) -> Result<Heard, Failure> {
    let (mut reader, mut events) = (codex::Reader::new(turn, false), Vec::new());
    transcript(name).iter().find_map(|line| reader.read(line, &mut events).transpose()).unwrap()?;
    Ok(heard(events))
}

#[test]
fn codex_reports_this_turn_and_outlasts_its_retries() {
    let usage =
        Usage { context: Some(1210), cache_read: Some(1000), cache_written: Some(0), output: Some(7), cost: None };
    let second = codex("codex-app-server-image-interrupt", "01a2d518-c213-7631-b29d-fa7daf049dc1").unwrap();
    assert_eq!(second, Heard(GREETING.into(), String::new(), usage, vec![]));
    let first = codex("codex-app-server-image-interrupt", "01a2d518-c09c-7162-ac07-2a6d64008204").unwrap();
    assert_eq!(first.1, "Let me think.");
    let refused = codex("codex-app-server-errors", "01a2d518-c42e-7a70-aa30-61bebfa0220f").unwrap_err();
    assert_eq!(refused.cause, Cause::NotLoggedIn);
}

fn kimi(name: &str, prompt: u64, allowed: &[String]) -> Result<Heard, Failure> {
    let mut reader = kimi::Reader::new("session_4e649dfd-bc08-470c-ac93-9d576e529ffe", prompt, allowed);
    let mut events = Vec::new();
    for line in transcript(name) {
        events.extend(reader.read(&line)?);
        if reader.is_over() {
            break;
        }
    }
    assert_eq!(reader.ending, Some(Ending::Complete));
    Ok(heard(events))
}

#[test]
fn kimi_waits_for_its_usage_and_is_stopped_at_a_forbidden_tool() {
    let usage = Usage { context: Some(1217), ..Usage::default() };
    assert_eq!(
        kimi("kimi-acp-image-cancel", 3, &[]).unwrap(),
        Heard(GREETING.into(), "Let me think.".into(), usage, vec![])
    );
    assert_eq!(
        kimi("kimi-acp-tools-default", 6, &["Read".into()]).unwrap(),
        Heard(GREETING.into(), String::new(), usage, vec![None])
    );
    assert_eq!(kimi("kimi-acp-tools-default", 6, &[]).unwrap_err().cause, Cause::BridgeTrouble);
    assert_eq!(kimi("kimi-acp-errors", 13, &[]).unwrap_err().cause, Cause::NotLoggedIn);
}

#[test]
fn kimi_cores_failures_are_found_inside_its_successes() {
    let calls = transcript("kimi-core-mcp").into_iter().filter(|line| line["request"]["method"] == "tools/call");
    let results: Vec<_> = calls.map(|line| tool_result(line["body"].as_str().unwrap().as_bytes())).collect();
    let failed: Vec<_> =
        results.iter().filter_map(|result| result.as_ref().err()).map(|failure| &*failure.detail).collect();
    let signs = ["memory_write", "threadId must be", "chat_read", "already exists", "paper_list not found"];
    assert!(
        failed.len() == signs.len() && failed.iter().zip(signs).all(|(detail, sign)| detail.contains(sign)),
        "{failed:?}"
    );
    let is_final = results.iter().filter_map(|result| Some(result.as_ref().err()?.cause == Cause::BadRequest));
    assert_eq!(is_final.collect::<Vec<_>>(), [true, true, true, false, true]);
    assert!(results.contains(&Ok("[PREFERENCE] Tea (imp:3, score:0.53)\nLikes jasmine tea 茉莉花茶".into())));
}
