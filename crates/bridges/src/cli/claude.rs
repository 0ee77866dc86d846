//! `claude -p`, started for each turn.

use std::{io::Write, time::Duration};

use llm::{Cause, Ending, Event, Failure, Usage};
use serde_json::{Value, json};
use tokio::time::timeout;

use super::{Attempt, Block, Cli, Outcome, process::Process, refusal, speech::Speech, text, trouble};
use crate::{BadSetting, Environment};

/// Versions and not aliases, so that an older one can still be chosen.
pub(super) const MODELS: [&str; 7] = [
    "claude-opus-5",
    "claude-opus-4-8",
    "claude-opus-4-7",
    "claude-opus-4-6",
    "claude-sonnet-5",
    "claude-sonnet-4-5",
    "claude-fable-5",
];
pub(super) const INHERITED: &str =
    "ANTHROPIC_* CLAUDE_CONFIG_DIR CLAUDE_CODE_OAUTH_TOKEN CLAUDE_CODE_USE_* CLAUDE_CODE_DISABLE_* DISABLE_*";
/// An earlier one ignores `client_composed`.
pub(super) const OLDEST_VERSION: [u32; 3] = [2, 1, 248];
const FLAGS: &str = "-p --input-format stream-json --output-format stream-json --include-partial-messages --verbose \
    --disable-slash-commands --system-prompt-snapshot off --thinking-display summarized";

pub(super) struct Claude {
    pub tools: Vec<String>,
    pub permission_mode: &'static str,
}

fn server_of(tool: &str) -> Option<&str> {
    tool.strip_prefix("mcp__")?.split("__").next()
}

/// `Bash(git log:*)` is a rule about `Bash`.
fn name_of(rule: &str) -> &str {
    rule.split('(').next().unwrap_or(rule)
}

pub(super) fn version_in(printed: &str) -> Vec<u32> {
    printed.split(' ').next().unwrap_or_default().split('.').map_while(|part| part.parse().ok()).collect()
}

impl Claude {
    pub fn configured(environment: &Environment) -> Result<Self, BadSetting> {
        let modes = ["default", "acceptEdits", "bypassPermissions", "plan", "dontAsk"];
        let (tools, mode) =
            (environment.list("CLAUDE_P_ALLOWED_TOOLS"), environment.choice("CLAUDE_P_PERMISSION_MODE", &modes)?);
        Ok(Self { permission_mode: if tools.is_empty() { "dontAsk" } else { mode }, tools })
    }

    fn tool_flags(&self) -> Vec<String> {
        let built_in: Vec<_> =
            self.tools.iter().filter(|tool| server_of(tool).is_none()).map(|tool| name_of(tool)).collect();
        let servers: Vec<_> =
            self.tools.iter().filter_map(|tool| Some(json!({"serverName": server_of(tool)?}))).collect();
        let settings = json!({"disableAllHooks": true, "allowedMcpServers": servers}).to_string();
        let mut flags =
            ["--tools", &built_in.join(","), "--permission-mode", self.permission_mode, "--settings", &settings]
                .map(String::from)
                .to_vec();
        flags.extend(servers.is_empty().then(|| "--strict-mcp-config".into()));
        flags.extend((!self.tools.is_empty()).then(|| format!("--allowedTools={}", self.tools.join(","))));
        flags
    }

    pub async fn run(&self, cli: &Cli, attempt: &Attempt<'_>) -> Result<Outcome, Failure> {
        let mut command = cli.command()?;
        // In a file, since a long persona does not fit in an argument.
        let mut persona = tempfile::NamedTempFile::new_in(&cli.folder).map_err(trouble)?;
        writeln!(persona, "{}", attempt.prompt().system).map_err(trouble)?;
        command.args(FLAGS.split(' ')).args(self.tool_flags()).arg("--system-prompt-file").arg(persona.path());
        command.args(attempt.model().map(|model| format!("--model={model}")));
        command.args(attempt.resume.map(|ran| format!("--resume={}", ran.session)));
        command.args(attempt.request.thread.is_none().then_some("--no-session-persistence"));
        // Without the first, `@/any/path` in a message is replaced by that file.
        let limits = [("DISABLE_ATTACHMENTS", "1"), ("DISABLE_ENVIRONMENT_INFO", "1"), ("MAX_RETRIES", "2")];
        let mut process =
            Process::spawn(command.envs(limits.map(|(name, value)| (format!("CLAUDE_CODE_{name}"), value))))?;

        let block = |block| match block {
            Block::Text(text) => json!({"type": "text", "text": text}),
            Block::Picture((kind, data)) => {
                json!({"type": "image", "source": {"type": "base64", "media_type": kind, "data": data}})
            }
        };
        let content: Vec<_> = attempt.blocks().into_iter().map(block).collect();
        process
            .send(&json!({"type": "user", "client_composed": true, "message": {"role": "user", "content": content}}));

        let mut reader = Reader::new(&self.tools, attempt.resume.map_or(0.0, |ran| ran.total_cost));
        loop {
            let (message, mut events) = (process.next().await?, Vec::new());
            let read = reader.read(&message, &mut events);
            if message["subtype"] == "init" && read.is_ok() {
                attempt.announce(text(&message["session_id"]))?;
            }
            attempt.job.send_all(events)?;
            if let Some(outcome) = read? {
                // The reply is whole however it ends.
                drop(timeout(Duration::from_secs(3), process.finish()).await);
                return Ok(outcome);
            }
        }
    }
}

/// Turns one turn's messages into events.
pub struct Reader<'a> {
    allowed: &'a [String],
    cost_before: f64,
    usage: Usage,
    speech: Speech,
}

impl<'a> Reader<'a> {
    /// `cost_before` is the session's running total when the turn began.
    pub fn new(allowed: &'a [String], cost_before: f64) -> Self {
        Self { allowed, cost_before, usage: Usage::default(), speech: Speech::default() }
    }

    /// `Some` ends the turn.
    pub fn read(&mut self, message: &Value, events: &mut Vec<Event>) -> Result<Option<Outcome>, Failure> {
        match text(&message["type"]) {
            // A subagent's words are not the reply.
            _ if message["parent_tool_use_id"].is_string() => {}
            "system" if message["subtype"] == "init" => self.check(message)?,
            "stream_event" => self.read_stream(&message["event"], events),
            // It reports a failure in this form too.
            "assistant" if message["message"]["model"] != "<synthetic>" => {
                let blocks = message["message"]["content"].as_array().into_iter().flatten();
                events.extend(blocks.filter_map(|block| self.speech.finish(block["text"].as_str()?)));
            }
            "user" => {
                let blocks = message["message"]["content"].as_array().into_iter().flatten();
                events.extend(blocks.filter(|block| block["type"] == "tool_result").map(|block| {
                    let said = block["content"].as_str().unwrap_or_else(|| text(&block["content"][0]["text"]));
                    Event::ToolEnded {
                        id: text(&block["tool_use_id"]).into(),
                        error: (block["is_error"] == true).then(|| said.into()),
                    }
                }));
            }
            "result" => return self.end(message, events).map(Some),
            _ => {}
        }
        Ok(None)
    }

    /// It says which tools it has before it asks the model, so a version that ignores our flags is stopped in time.
    fn check(&self, init: &Value) -> Result<(), Failure> {
        if *version_in(text(&init["claude_code_version"])) < *OLDEST_VERSION.as_slice() {
            return Err(trouble("this version of Claude Code is too old to be kept from files: update it"));
        }
        let is_allowed = |tool: &str| {
            self.allowed.iter().any(|rule| {
                name_of(rule) == tool || server_of(tool).is_some_and(|server| server_of(rule) == Some(server))
            })
        };
        let tools = init["tools"].as_array().ok_or(trouble("it did not say which tools it has"))?;
        match tools.iter().map(text).find(|tool| !is_allowed(tool)) {
            Some(tool) => Err(trouble(format!("it was stopped, because it has a tool that you did not allow: {tool}"))),
            None => Ok(()),
        }
    }

    fn read_stream(&mut self, event: &Value, events: &mut Vec<Event>) {
        let (block, delta) = (&event["content_block"], &event["delta"]);
        match (text(&event["type"]), text(&block["type"]), text(&delta["type"])) {
            // The result sums every request of a tool loop. The context is what the last one read.
            ("message_start", ..) => {
                let count = |name| event["message"]["usage"][name].as_u64();
                let (cache_read, cache_written) =
                    (count("cache_read_input_tokens"), count("cache_creation_input_tokens"));
                let context =
                    count("input_tokens").map(|fresh| fresh + cache_read.unwrap_or(0) + cache_written.unwrap_or(0));
                self.usage = Usage { context, cache_read, cache_written, ..Usage::default() };
                events.push(Event::Usage(self.usage));
            }
            (_, "tool_use", _) => {
                events.push(Event::ToolStarted { id: text(&block["id"]).into(), name: text(&block["name"]).into() })
            }
            (_, "text", _) => self.speech.begin(),
            (.., "text_delta") => events.push(self.speech.say(text(&delta["text"]))),
            (.., "thinking_delta") => events.push(Event::Thinking(text(&delta["thinking"]).into())),
            (.., "input_json_delta") => events.push(Event::ToolArguments(text(&delta["partial_json"]).into())),
            _ => {}
        }
    }

    fn end(&self, result: &Value, events: &mut Vec<Event>) -> Result<Outcome, Failure> {
        let said = result["result"].as_str().unwrap_or_else(|| text(&result["errors"][0]));
        if result["startup_failure_reason"] == "resume_target_not_found" {
            return Ok(Outcome::SessionLost);
        } else if result["api_error"] == "no_credential" {
            return Err(Failure::new(Cause::NotLoggedIn, said));
        } else if result["is_error"] == true {
            return Err(refusal(result["api_error_status"].as_u64(), said));
        }
        let total = result["total_cost_usd"].as_f64();
        let cost = total.map(|total| if total < self.cost_before { total } else { total - self.cost_before });
        events.push(Event::Usage(Usage { output: result["usage"]["output_tokens"].as_u64(), cost, ..self.usage }));
        events.extend(self.speech.is_empty().then(|| Event::Text(said.into())));
        let ending = match text(&result["stop_reason"]) {
            "max_tokens" | "model_context_window_exceeded" => Ending::OutOfRoom,
            "refusal" => Ending::Refused,
            _ => Ending::Complete,
        };
        Ok(Outcome::Finished { session: text(&result["session_id"]).into(), ending, total_cost: total.unwrap_or(0.0) })
    }
}
