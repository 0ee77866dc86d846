//! `codex app-server`, started for each turn. It has no switch for "text only", so each kind of tool is turned off.

use llm::{Cause, Ending, Event, Failure, Usage};
use serde_json::{Map, Value, json};

use super::{Attempt, Block, Cli, Outcome, process::Process, refusal, speech::Speech, text, trouble};
use crate::{BadSetting, Environment};

pub(super) const INHERITED: &str = "CODEX_HOME CODEX_API_KEY CODEX_CA_CERTIFICATE OPENAI_*";
/// It exits on a name that it does not know, so a new version fails closed.
const FEATURES: &str = "shell_tool unified_exec view_image code_mode_host multi_agent goals apps plugins image_generation \
    browser_use computer_use sleep_tool hooks tool_suggest";
const SETTINGS: &str = "web_search=\"disabled\" agents.enabled=false skills.include_instructions=false \
    include_environment_context=false include_permissions_instructions=false";
const CLOSED: &str = "read-only";
const TOOL_ITEMS: [&str; 6] =
    ["commandExecution", "fileChange", "mcpToolCall", "dynamicToolCall", "webSearch", "imageView"];

pub(super) struct Codex {
    pub sandbox: &'static str,
}

fn result_of(mut response: Value) -> Result<Value, Failure> {
    match response.get("error") {
        Some(error) => Err(trouble(text(&error["message"]))),
        None => Ok(response["result"].take()),
    }
}

impl Codex {
    pub fn configured(environment: &Environment) -> Result<Self, BadSetting> {
        Ok(Self { sandbox: environment.choice("CODEX_SANDBOX", &[CLOSED, "workspace-write", "danger-full-access"])? })
    }

    pub fn is_open(&self) -> bool {
        self.sandbox != CLOSED
    }

    async fn start(&self, cli: &Cli) -> Result<Process, Failure> {
        let mut command = cli.command()?;
        let closing =
            FEATURES.split(' ').map(|name| format!("features.{name}=false")).chain(SETTINGS.split(' ').map(Into::into));
        command.arg("app-server").args(closing.filter(|_| !self.is_open()).flat_map(|setting| ["-c".into(), setting]));
        let mut process = Process::spawn(&mut command)?;
        let client = json!({"name": "kimi-room", "version": env!("CARGO_PKG_VERSION")});
        result_of(
            process
                .call("initialize", json!({"clientInfo": client, "capabilities": {"experimentalApi": true}}))
                .await?,
        )?;
        process.send(&json!({"method": "initialized"}));
        Ok(process)
    }

    pub async fn is_logged_in(&self, cli: &Cli) -> Result<bool, Failure> {
        let account = result_of(self.start(cli).await?.call("account/read", json!({})).await?)?;
        Ok(account["requiresOpenaiAuth"] == false || !account["account"].is_null())
    }

    /// The owner's MCP servers can be turned off only one by one.
    async fn overrides(&self, cli: &Cli, process: &mut Process) -> Result<Value, Failure> {
        if self.is_open() {
            return Ok(json!({}));
        }
        let settings = result_of(process.call("config/read", json!({"cwd": cli.directory})).await?)?;
        let servers = settings["config"]["mcp_servers"].as_object().into_iter().flat_map(Map::keys);
        Ok(json!({"mcp_servers": servers.map(|name| (name.clone(), json!({"enabled": false}))).collect::<Map<_, _>>()}))
    }

    pub async fn run(&self, cli: &Cli, attempt: &Attempt<'_>) -> Result<Outcome, Failure> {
        let mut process = self.start(cli).await?;
        let mut thread = json!({
            "cwd": cli.directory, "sandbox": self.sandbox, "approvalPolicy": "never", "model": attempt.model(),
            "baseInstructions": format!("{}\n", attempt.prompt().system), "config": self.overrides(cli, &mut process).await?,
        });
        let opened = match attempt.resume {
            Some(ran) => {
                (thread["threadId"], thread["excludeTurns"]) = (json!(ran.session), json!(true));
                let Ok(resumed) = result_of(process.call("thread/resume", thread).await?) else {
                    return Ok(Outcome::SessionLost);
                };
                resumed
            }
            None => {
                thread["ephemeral"] = json!(attempt.request.thread.is_none());
                result_of(process.call("thread/start", thread).await?)?
            }
        };
        let session = text(&opened["thread"]["id"]);
        attempt.announce(session)?;

        let block = |block| match block {
            Block::Text(text) => json!({"type": "text", "text": text}),
            Block::Picture((kind, data)) => json!({"type": "image", "url": format!("data:{kind};base64,{data}")}),
        };
        let mut turn = json!({"threadId": session, "summary": "auto", "input": attempt.blocks().into_iter().map(block).collect::<Vec<_>>()});
        if !self.is_open() {
            // With no environment there is nowhere to run or patch. A resumed thread forgets this.
            turn["environments"] = json!([]);
        }
        let started = result_of(process.call("turn/start", turn).await?)?;
        let mut reader = Reader::new(text(&started["turn"]["id"]), self.is_open());
        loop {
            let (message, mut events) = (process.next().await?, Vec::new());
            if let Some(id) = message.get("method").and(message.get("id")) {
                process.send(&json!({"id": id, "error": {"code": -32601, "message": "Nobody is here to answer."}}));
            }
            let read = reader.read(&message, &mut events);
            attempt.job.send_all(events)?;
            if let Some(ending) = read? {
                return Ok(Outcome::Finished { session: session.into(), ending, total_cost: 0.0 });
            }
        }
    }
}

/// Turns one turn's notifications into events.
pub struct Reader<'a> {
    turn: &'a str,
    has_tools: bool,
    /// The thread's running total of output when the turn began.
    output_before: Option<u64>,
    speech: Speech,
}

impl<'a> Reader<'a> {
    pub fn new(turn: &'a str, has_tools: bool) -> Self {
        Self { turn, has_tools, output_before: None, speech: Speech::default() }
    }

    /// `Some` ends the turn.
    pub fn read(&mut self, message: &Value, events: &mut Vec<Event>) -> Result<Option<Ending>, Failure> {
        let params = &message["params"];
        let (item, delta) = (&params["item"], text(&params["delta"]).to_owned());
        let (kind, id) = (text(&item["type"]), text(&item["id"]).to_owned());
        match text(&message["method"]) {
            "mcpServer/startupStatus/updated" if !self.has_tools && params["status"] == "ready" => {
                return Err(trouble(format!("it was stopped, because it started the MCP server {}", params["name"])));
            }
            _ if params["turnId"] != self.turn && params["turn"]["id"] != self.turn => {}
            "item/agentMessage/delta" => events.push(self.speech.say(&delta)),
            "item/reasoning/summaryTextDelta" => events.push(Event::Thinking(delta)),
            "item/reasoning/summaryPartAdded" if params["summaryIndex"] != 0 => {
                events.push(Event::Thinking("\n\n".into()))
            }
            "item/started" if kind == "agentMessage" => self.speech.begin(),
            "item/completed" if kind == "agentMessage" => events.extend(self.speech.finish(text(&item["text"]))),
            "item/started" if TOOL_ITEMS.contains(&kind) => {
                if !self.has_tools {
                    return Err(trouble(format!("it was stopped, because it began to use a tool: {kind}")));
                }
                let arguments =
                    ["command", "arguments", "changes", "query", "path"].iter().find_map(|name| item.get(name));
                events.push(Event::ToolStarted { id, name: item["tool"].as_str().unwrap_or(kind).into() });
                events.extend(arguments.map(|arguments| Event::ToolArguments(arguments.to_string())));
            }
            "item/completed" if TOOL_ITEMS.contains(&kind) => {
                let said = [&item["error"]["message"], &item["aggregatedOutput"], &item["status"]]
                    .into_iter()
                    .find_map(Value::as_str);
                events.push(Event::ToolEnded {
                    id,
                    error: said.filter(|_| matches!(text(&item["status"]), "failed" | "declined")).map(Into::into),
                });
            }
            "thread/tokenUsage/updated" => events.push(Event::Usage(self.usage(&params["tokenUsage"]))),
            "turn/completed" => return end(&params["turn"]).map(Some),
            _ => {}
        }
        Ok(None)
    }

    fn usage(&mut self, counts: &Value) -> Usage {
        let (last, total) = (|name| counts["last"][name].as_u64(), counts["total"]["outputTokens"].as_u64());
        let before =
            *self.output_before.get_or_insert(total.unwrap_or(0).saturating_sub(last("outputTokens").unwrap_or(0)));
        Usage {
            context: last("inputTokens"),
            cache_read: last("cachedInputTokens"),
            cache_written: last("cacheWriteInputTokens"),
            output: total.map(|total| total.saturating_sub(before)),
            cost: None,
        }
    }
}

fn end(turn: &Value) -> Result<Ending, Failure> {
    let (message, kind) = (text(&turn["error"]["message"]), &turn["error"]["codexErrorInfo"]);
    let status = kind.as_object().and_then(|kinds| kinds.values().next()?["httpStatusCode"].as_u64());
    match (text(&turn["status"]), text(kind)) {
        ("completed", _) => Ok(Ending::Complete),
        ("interrupted", _) => Err(Failure::new(Cause::CutOff, "")),
        (_, "contextWindowExceeded") => Err(Failure::new(Cause::ContextTooLong, message)),
        (_, "usageLimitExceeded" | "rateLimitExceeded") => Err(Failure::new(Cause::RateLimited, message)),
        (_, "unauthorized") => Err(Failure::new(Cause::NotLoggedIn, message)),
        _ => Err(refusal(status, message)),
    }
}
