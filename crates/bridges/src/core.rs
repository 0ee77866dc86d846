//! kimi-core, the memory engine: stateless MCP over HTTP, whose failures mostly come with status 200.

use std::time::Duration;

use llm::{Cause, Failure};
use model::{
    remote::{CoreCall, CoreContext, Health},
    words::Sentence,
};
use reqwest::Url;
use serde_json::{Value, json};
use sse_core::{SseDecoder, SseEvent};

use crate::{BadSetting, Environment, Verdict, broken, http};

/// A reply waits for this.
const PATIENCE_FOR_RECALL: Duration = Duration::from_secs(4);
const PATIENCE: Duration = Duration::from_secs(30);
const LARGEST_ANSWER: usize = 32 << 20;
/// kimi-core silently cuts a message at 8,000 UTF-16 units, and a character may take two.
const MESSAGE_PIECE: usize = 4000;
/// Whatever the characters, this many stay under its 100 KiB for a request.
const MEMORY_PIECE: usize = 14_000;
const LONGEST_QUERY: usize = 2000;
const MEMORY_TYPES: [&str; 4] = ["CORE", "STATE", "PREFERENCE", "BOUNDARY"];

#[derive(Clone)]
pub struct Core {
    url: Url,
    key: String,
    pub context: CoreContext,
}

fn start(text: &str, length: usize) -> String {
    text.chars().take(length).collect()
}

fn pieces(text: &str, length: usize) -> Vec<String> {
    text.chars().collect::<Vec<_>>().chunks(length).map(String::from_iter).collect()
}

impl Core {
    pub fn configured(environment: &Environment) -> Result<Option<Self>, BadSetting> {
        let is_on = environment.get("KIMI_BACKEND").is_some_and(|backend| backend.eq_ignore_ascii_case("core"));
        is_on.then(|| Self::at(environment, "KIMI_BACKEND=core")).transpose()
    }

    /// `because` names the setting that asks for it.
    pub fn at(environment: &Environment, because: &str) -> Result<Self, BadSetting> {
        let url = environment.url("KIMI_CORE_URL")?.map(Ok).or_else(|| environment.url("KIMI_GATEWAY").transpose());
        let mut url = url.ok_or_else(|| BadSetting(format!("{because} needs KIMI_CORE_URL too")))??;
        url.set_path(&format!("{}/mcp", url.path().trim_end_matches('/').trim_end_matches("/mcp")));
        let context = match environment.choice("KIMI_CORE_CONTEXT", &["off", "rag", "full"])? {
            "rag" => CoreContext::Rag,
            "full" => CoreContext::Full,
            _ => CoreContext::Off,
        };
        Ok(Self { url, key: environment.required("KIMI_API_KEY", because)?.into(), context })
    }

    /// What was recalled, if the call recalls anything.
    pub async fn answer(&self, call: CoreCall) -> Result<String, Failure> {
        match call {
            CoreCall::Search { query } => {
                let arguments = json!({"query": start(&query, LONGEST_QUERY)});
                let found = self.call("memory_search_safe", arguments, PATIENCE_FOR_RECALL).await?;
                return Ok(if found == "No memories found." { String::new() } else { found });
            }
            CoreCall::Standing { thread } => {
                return self.call("reentry", json!({"tag": format!("room-{thread}")}), PATIENCE_FOR_RECALL).await;
            }
            CoreCall::WriteMessage { id, thread, role, text } => {
                for (index, text) in pieces(&text, MESSAGE_PIECE).into_iter().enumerate() {
                    let arguments =
                        json!({"role": role, "text": text, "threadId": thread, "dedupeKey": format!("{id}/{index}")});
                    self.call("chat_write", arguments, PATIENCE).await?;
                }
            }
            CoreCall::WriteMemory { title, text, kind, importance } => {
                let kind =
                    MEMORY_TYPES.into_iter().find(|known| known.eq_ignore_ascii_case(&kind)).unwrap_or("EPISODE");
                for content in pieces(&text, MEMORY_PIECE) {
                    let arguments = json!({
                        "title": start(&title, 200), "summary": start(&content, 300), "content": content,
                        "memoryType": kind, "importance": importance.clamp(1, 5),
                    });
                    self.call("memory_write", arguments, PATIENCE).await?;
                }
            }
        }
        Ok(String::new())
    }

    /// One operation of the `store` tool. No page can reach this.
    pub async fn store(&self, arguments: Value) -> Result<String, Failure> {
        self.call("store", arguments, PATIENCE).await
    }

    async fn call(&self, tool: &str, arguments: Value, patience: Duration) -> Result<String, Failure> {
        let body = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}});
        let request = http::client()?.post(self.url.clone()).bearer_auth(&self.key).json(&body).timeout(patience);
        let response =
            http::accepted(request.header("accept", "application/json, text/event-stream"), &self.key).await?;
        tool_result(&http::whole(response, LARGEST_ANSWER).await?)
    }

    pub(crate) async fn examine(&self) -> Verdict {
        let host = self.url.origin().ascii_serialization();
        let context = format!("{:?}", self.context).to_lowercase();
        match self.call("chat_threads", json!({"limit": 1}), PATIENCE_FOR_RECALL).await {
            Err(failure) => broken(&format!("{host}: {}", failure.detail), "KIMI_CORE_URL, KIMI_API_KEY"),
            Ok(_) => (
                Health::Works,
                Sentence::new(
                    "{} is sent finished turns and approved memories. KIMI_CORE_CONTEXT is {}.",
                    "完成的对话和已通过的记忆会写回 {}。KIMI_CORE_CONTEXT 为 {}。",
                    &[&host, &context],
                ),
            ),
        }
    }
}

/// The text of a tool's result, from the event stream that answers a call.
pub fn tool_result(mut body: &[u8]) -> Result<String, Failure> {
    let mut decoder = SseDecoder::with_limit(std::num::NonZeroUsize::MAX);
    let message = std::iter::from_fn(|| decoder.next(&mut body)).find_map(|event| match event {
        Ok(SseEvent::Message(message)) => {
            serde_json::from_str::<Value>(&message.data).ok().filter(|json| json["id"] == 1)
        }
        _ => None,
    });
    let message = message.ok_or(Failure::new(Cause::NotAnApi, "that is not kimi-core's answer"))?;
    let text = message["result"]["content"][0]["text"].as_str();
    match text.filter(|text| message["result"]["isError"] != true && !text.starts_with(r#"{"ok":false"#)) {
        Some(text) => Ok(text.into()),
        None => {
            let why = text.or(message["error"]["message"].as_str()).unwrap_or_default();
            // Its database's failures come in the same form, and are worth another try.
            let is_our_fault = why.contains("-32602") || why.contains("must be");
            Err(Failure::new(if is_our_fault { Cause::BadRequest } else { Cause::ProviderTrouble }, start(why, 300)))
        }
    }
}
