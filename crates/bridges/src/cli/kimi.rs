//! `kimi acp`. It takes seconds to start and half a gigabyte to keep, so one process serves every turn until it is idle.

use std::{fs, path::PathBuf, sync::Arc, time::Duration};

use llm::{Cause, Ending, Event, Failure, Usage};
use serde_json::{Value, json};
use tokio::{sync::Mutex, time::timeout};

use super::{
    Attempt, Block, Cli, Outcome, make_private_folder,
    process::{Process, is_response},
    refusal,
    speech::Speech,
    text, trouble,
};
use crate::{BadSetting, Environment};

pub(super) const INHERITED: &str = "KIMI_CODE_HOME KIMI_MODEL_* KIMI_DISABLE_TELEMETRY KIMI_CODE_NO_AUTO_UPDATE";
/// It has no way to say "all".
const TOOLS: &str = "Agent AgentSwarm AskUserQuestion Bash CreateGoal CronCreate CronDelete CronList Edit EnterPlanMode \
    ExitPlanMode FetchURL GetGoal Glob Grep Read ReadMediaFile SetGoalBudget Skill TaskList TaskOutput TaskStop TodoList \
    UpdateGoal WebSearch Write";
/// It keeps every session that it has opened in memory.
const TURNS_PER_PROCESS: u32 = 50;
/// Its usage comes just after its answer.
const PATIENCE_FOR_USAGE: Duration = Duration::from_secs(2);

pub(super) struct Kimi {
    pub tools: Vec<String>,
    idle: Duration,
    /// A turn takes the process out, so that dropping the turn ends it.
    warm: Arc<Mutex<Option<Warm>>>,
}

struct Warm {
    process: Process,
    turns: u32,
    /// The session of its last turn, which it need not load again.
    session: String,
    since: tokio::time::Instant,
}

fn result_of(mut response: Value) -> Result<Value, Failure> {
    let Some(error) = response.get("error") else { return Ok(response["result"].take()) };
    let said = error["data"]["details"].as_str().unwrap_or_else(|| text(&error["message"]));
    match (error["code"].as_i64(), text(&error["data"]["code"])) {
        (Some(-32000), _) => Err(Failure::new(Cause::NotLoggedIn, said)),
        (_, "provider.rate_limit") => Err(Failure::new(Cause::RateLimited, said)),
        _ => Err(refusal(None, said)),
    }
}

fn is_allowed(allowed: &[String], tool: &str) -> bool {
    allowed.iter().any(|rule| rule.strip_suffix('*').map_or(rule == tool, |start| tool.starts_with(start)))
}

impl Kimi {
    pub fn configured(environment: &Environment) -> Result<Self, BadSetting> {
        let seconds = environment.get("KIMI_CODE_IDLE_SECONDS").unwrap_or("600").parse::<u32>();
        let seconds = seconds.map_err(|_| BadSetting("KIMI_CODE_IDLE_SECONDS must be a whole number".into()))?;
        let tools = environment.list("KIMI_CODE_ALLOWED_TOOLS");
        match tools.iter().find(|tool| !tool.starts_with("mcp__") && TOOLS.split(' ').all(|known| known != *tool)) {
            Some(tool) => Err(BadSetting(format!(
                "KIMI_CODE_ALLOWED_TOOLS: {tool} is not mcp__<server>__<tool>, nor one of {TOOLS}"
            ))),
            None => Ok(Self { tools, idle: Duration::from_secs(seconds.into()), warm: Arc::default() }),
        }
    }

    /// Over ACP the persona and the tools can only be set by a file in the working directory. That would change the
    /// owner's own Kimi Code there, so it goes in a folder inside.
    fn furnish(&self, cli: &Cli, persona: &str) -> Result<PathBuf, Failure> {
        let room = cli.directory.join("kimi-room");
        // Inside another repository, it would look for the file at that one's root, and find every tool.
        make_private_folder(&room.join(".git"))?;
        make_private_folder(&room.join(".kimi-code/agents"))?;
        // A word joiner keeps the persona from naming the template's variables.
        let (tools, persona) = (json!(self.tools), persona.replace("${", "$\u{2060}{"));
        let agent = format!(
            "---\nname: agent\ndescription: chat\noverride: true\ntools: {tools}\n---\n{persona}\n\n${{agents_md}}\n"
        );
        fs::write(room.join(".kimi-code/agents/agent.md"), agent).map_err(trouble)?;
        Ok(room)
    }

    async fn start(&self, cli: &Cli) -> Result<Process, Failure> {
        let mut closed: Vec<_> = TOOLS.split(' ').filter(|tool| !is_allowed(&self.tools, tool)).collect();
        closed.extend(self.tools.iter().all(|tool| !tool.starts_with("mcp__")).then_some("mcp__*"));
        let limits = [("KIMI_CODE_TOOLS_DISABLED", &*closed.join(",")), ("KIMI_LOOP_MAX_ATTEMPTS_PER_STEP", "3")];
        let mut process = Process::spawn(cli.command()?.arg("acp").envs(limits))?;
        result_of(process.call("initialize", json!({"protocolVersion": 1, "clientCapabilities": {}})).await?)?;
        Ok(process)
    }

    pub async fn is_logged_in(&self, cli: &Cli) -> Result<bool, Failure> {
        match result_of(self.start(cli).await?.call("authenticate", json!({"methodId": "login"})).await?) {
            Err(failure) if failure.cause == Cause::NotLoggedIn => Ok(false),
            other => other.map(|_| true),
        }
    }

    pub async fn run(&self, cli: &Cli, attempt: &Attempt<'_>) -> Result<Outcome, Failure> {
        let mut slot = self.warm.lock().await;
        let alive = slot
            .take()
            .and_then(|mut warm| (warm.turns < TURNS_PER_PROCESS && warm.process.is_running()).then_some(warm));
        let mut warm = match alive {
            Some(warm) => warm,
            None => Warm {
                process: self.start(cli).await?,
                turns: 0,
                session: String::new(),
                since: tokio::time::Instant::now(),
            },
        };
        let outcome = self.converse(cli, attempt, &mut warm).await;
        if !outcome.as_ref().is_err_and(|failure| matches!(failure.cause, Cause::BridgeTrouble | Cause::OutOfRoom)) {
            *slot = Some(Warm { turns: warm.turns + 1, since: tokio::time::Instant::now(), ..warm });
            let (slot, idle) = (self.warm.clone(), self.idle);
            tokio::spawn(async move {
                tokio::time::sleep(idle).await;
                slot.lock().await.take_if(|warm| warm.since.elapsed() >= idle);
            });
        }
        outcome
    }

    async fn converse(&self, cli: &Cli, attempt: &Attempt<'_>, warm: &mut Warm) -> Result<Outcome, Failure> {
        let (process, room) = (&mut warm.process, self.furnish(cli, &attempt.prompt().system)?);
        let session = match attempt.resume.map(|ran| ran.session.clone()) {
            Some(session) if session == warm.session => session,
            Some(session) => match result_of(
                process.call("session/resume", json!({"sessionId": session, "cwd": room, "mcpServers": []})).await?,
            ) {
                Ok(_) => session,
                Err(_) => return Ok(Outcome::SessionLost),
            },
            None => text(
                &result_of(process.call("session/new", json!({"cwd": room, "mcpServers": []})).await?)?["sessionId"],
            )
            .into(),
        };
        warm.session.clone_from(&session);
        if let Some(model) = attempt.model() {
            result_of(
                process
                    .call(
                        "session/set_config_option",
                        json!({"sessionId": session, "configId": "model", "value": model}),
                    )
                    .await?,
            )?;
        }
        attempt.announce(&session)?;

        let block = |block| match block {
            Block::Text(text) => json!({"type": "text", "text": text}),
            Block::Picture((kind, data)) => json!({"type": "image", "mimeType": kind, "data": data}),
        };
        let prompt: Vec<_> = attempt.blocks().into_iter().map(block).collect();
        let id = process.request("session/prompt", json!({"sessionId": session, "prompt": prompt}));
        let mut reader = Reader::new(&session, id, &self.tools);
        while !reader.is_over() {
            let message = match reader.ending {
                None => process.next().await?,
                Some(_) => {
                    let Ok(Ok(message)) = timeout(PATIENCE_FOR_USAGE, process.next()).await else { break };
                    message
                }
            };
            if message["method"] == "session/request_permission" {
                process.send(&self.permission(&message));
            }
            attempt.job.send_all(reader.read(&message)?)?;
        }
        let ending = reader.ending.unwrap_or(Ending::Complete);
        if attempt.request.thread.is_none() {
            process.request("session/delete", json!({"sessionId": session}));
        }
        Ok(Outcome::Finished { session, ending, total_cost: 0.0 })
    }

    fn permission(&self, request: &Value) -> Value {
        let params = &request["params"];
        let once = params["options"].as_array().into_iter().flatten().find(|option| option["kind"] == "allow_once");
        let outcome = match once.filter(|_| is_allowed(&self.tools, text(&params["toolCall"]["title"]))) {
            Some(option) => json!({"outcome": "selected", "optionId": option["optionId"]}),
            None => json!({"outcome": "cancelled"}),
        };
        json!({"jsonrpc": "2.0", "id": request["id"], "result": {"outcome": outcome}})
    }
}

/// Turns one prompt's updates into events.
pub struct Reader<'a> {
    session: &'a str,
    prompt: u64,
    allowed: &'a [String],
    /// The calls that it was not allowed, which must fail.
    forbidden: Vec<String>,
    message: String,
    speech: Speech,
    pub ending: Option<Ending>,
    has_usage: bool,
}

impl<'a> Reader<'a> {
    /// `prompt` is the request's id.
    pub fn new(session: &'a str, prompt: u64, allowed: &'a [String]) -> Self {
        Self {
            session,
            prompt,
            allowed,
            forbidden: Vec::new(),
            message: String::new(),
            speech: Speech::default(),
            ending: None,
            has_usage: false,
        }
    }

    pub fn is_over(&self) -> bool {
        self.has_usage
    }

    pub fn read(&mut self, message: &Value) -> Result<Vec<Event>, Failure> {
        if is_response(message, self.prompt) {
            self.ending = Some(match text(&result_of(message.clone())?["stopReason"]) {
                "max_tokens" | "max_turn_requests" => Ending::OutOfRoom,
                "refusal" => Ending::Refused,
                "cancelled" => return Err(Failure::new(Cause::CutOff, "")),
                _ => Ending::Complete,
            });
        }
        let update = &message["params"]["update"];
        let (words, id) = (text(&update["content"]["text"]), text(&update["toolCallId"]).to_owned());
        let said = text(&update["content"][0]["content"]["text"]);
        Ok(match (text(&update["sessionUpdate"]), text(&update["status"])) {
            _ if message["params"]["sessionId"] != self.session => Vec::new(),
            // Its own notice, which it sends as if the model had said it.
            ("agent_message_chunk", _) if update["messageId"].is_null() && words.contains("failed; retrying") => {
                self.speech.begin();
                Vec::new()
            }
            ("agent_message_chunk", _) => {
                if std::mem::replace(&mut self.message, text(&update["messageId"]).into()) != self.message {
                    self.speech.settle();
                }
                vec![self.speech.say(words)]
            }
            ("agent_thought_chunk", _) => vec![Event::Thinking(words.into())],
            ("tool_call", _) => {
                self.speech.settle();
                let name = text(&update["title"]);
                self.forbidden.extend((!is_allowed(self.allowed, name)).then(|| id.clone()));
                vec![Event::ToolStarted { id, name: name.into() }]
            }
            ("tool_call_update", "completed") if self.forbidden.contains(&id) => {
                return Err(trouble("it was stopped, because it ran a tool that you did not allow"));
            }
            ("tool_call_update", "completed") => vec![Event::ToolEnded { id, error: None }],
            ("tool_call_update", "failed") => vec![Event::ToolEnded { id, error: Some(said.into()) }],
            ("tool_call_update", _) => {
                update.get("rawInput").map(|input| Event::ToolArguments(input.to_string())).into_iter().collect()
            }
            // One before the answer is left from the last turn.
            ("usage_update", _) if self.ending.is_some() => {
                self.has_usage = true;
                vec![Event::Usage(Usage { context: update["used"].as_u64(), ..Usage::default() })]
            }
            _ => Vec::new(),
        })
    }
}
