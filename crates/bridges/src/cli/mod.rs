//! Claude Code, Codex and Kimi Code, on one runner. Unless the owner opens tools, a chat can only talk.

pub mod claude;
pub mod codex;
mod examine;
pub mod kimi;
mod ledger;
mod message;
mod process;
mod speech;

use std::{
    fs::DirBuilder,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
};

use llm::{Cause, Ending, Event, Failure, Prompt, Session};
use model::remote::{OWN_MODEL, Resume, Route, TurnRequest};
use tokio::process::Command;

use self::{
    claude::Claude,
    codex::Codex,
    kimi::Kimi,
    ledger::{Ledger, Ran},
    message::{Block, blocks},
};
use crate::{BadSetting, Environment, jobs::Job};

/// Each with what its settings begin with.
pub(crate) const ROUTES: [(Route, &str); 3] =
    [(Route::Claude, "CLAUDE_P"), (Route::Codex, "CODEX"), (Route::Kimi, "KIMI_CODE")];

/// What any program needs in order to run, find its login and reach the network. A `*` stands for any ending.
const INHERITED: &str = "PATH HOME USER LOGNAME SHELL LANG LC_* TZ TMPDIR XDG_* DBUS_SESSION_BUS_ADDRESS SSL_CERT_* \
    NODE_EXTRA_CA_CERTS HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY http_proxy https_proxy all_proxy no_proxy DO_NOT_TRACK";

enum Dialect {
    Claude(Claude),
    Codex(Codex),
    Kimi(Box<Kimi>),
}

pub struct Cli {
    pub route: Route,
    pub models: Vec<String>,
    prefix: &'static str,
    program: String,
    /// Ours alone. It holds the working directory, unless the owner has named another.
    folder: PathBuf,
    directory: PathBuf,
    environment: Vec<(String, String)>,
    is_plan: bool,
    dialect: Dialect,
    ledger: Ledger,
}

/// One try at a turn.
struct Attempt<'a> {
    request: &'a TurnRequest,
    resume: Option<&'a Ran>,
    job: &'a Job,
    is_plan: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    /// `total_cost` is the session's running total, where the CLI keeps one.
    Finished {
        session: String,
        ending: Ending,
        total_cost: f64,
    },
    SessionLost,
}

impl Attempt<'_> {
    fn prompt(&self) -> &Prompt {
        &self.request.prompt
    }

    fn model(&self) -> Option<&str> {
        Some(&*self.request.model).filter(|model| *model != OWN_MODEL)
    }

    fn blocks(&self) -> Vec<Block> {
        let note =
            self.request.note_if_resumed.as_ref().filter(|_| self.resume.is_some()).unwrap_or(&self.prompt().note);
        blocks(&self.prompt().turns, note, self.resume.is_some())
    }

    fn announce(&self, id: &str) -> Result<(), Failure> {
        let is_resumed = self.resume.is_some_and(|ran| ran.session == id);
        self.job.send(Event::Session(Session { id: id.into(), is_resumed, is_plan: self.is_plan }))
    }
}

fn trouble(detail: impl ToString) -> Failure {
    Failure::new(Cause::BridgeTrouble, detail.to_string())
}

fn text(value: &serde_json::Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A model's refusal, as a CLI passes it on. The remedy for a refused key is on the server.
fn refusal(status: Option<u64>, message: &str) -> Failure {
    let failure = Failure::from_body(status.and_then(|status| status.try_into().ok()), message);
    Failure { cause: if failure.cause == Cause::KeyRefused { Cause::NotLoggedIn } else { failure.cause }, ..failure }
}

fn make_private_folder(path: &Path) -> Result<(), Failure> {
    DirBuilder::new()
        .mode(0o700)
        .recursive(true)
        .create(path)
        .map_err(|error| trouble(format!("{}: {error}", path.display())))
}

pub(crate) fn configured(environment: &Environment, folder: &Path) -> Result<Vec<Cli>, BadSetting> {
    let mut clis = Vec::new();
    for (route, prefix) in ROUTES {
        let name = |ending| format!("{prefix}_{ending}");
        if !environment.is_on(&name("ENABLED"))? {
            continue;
        }
        let (dialect, program, models, inherited): (_, _, &[&str], _) = match route {
            Route::Claude => {
                (Dialect::Claude(Claude::configured(environment)?), "claude", &claude::MODELS, claude::INHERITED)
            }
            Route::Codex => (Dialect::Codex(Codex::configured(environment)?), "codex", &[OWN_MODEL], codex::INHERITED),
            Route::Kimi => {
                (Dialect::Kimi(Kimi::configured(environment)?.into()), "kimi", &[OWN_MODEL], kimi::INHERITED)
            }
            Route::Gateway => continue,
        };
        let named = environment.list(&name("ENV"));
        let patterns = INHERITED.split(' ').chain(inherited.split(' ')).chain(named.iter().map(String::as_str));
        let is_inherited = |variable: &str| {
            patterns.clone().any(|pattern| {
                pattern.strip_suffix('*').map_or(variable == pattern, |start| variable.starts_with(start))
            })
        };
        let folder = folder.join(program);
        let directory = environment.get(&name("CWD")).map_or_else(|| folder.join("room"), PathBuf::from);
        let listed = environment.list(&name("MODELS"));
        clis.push(Cli {
            route,
            models: if listed.is_empty() { models.iter().map(ToString::to_string).collect() } else { listed },
            prefix,
            program: environment.get(&name("BIN")).unwrap_or(program).into(),
            directory: std::path::absolute(directory)
                .map_err(|error| BadSetting(format!("{}: {error}", name("CWD"))))?,
            environment: environment
                .all()
                .filter(|(name, _)| is_inherited(name))
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
            is_plan: environment.choice(&name("BILLING"), &["plan", "api"])? == "plan",
            dialect,
            ledger: Ledger::at(folder.join("sessions.json")),
            folder,
        });
    }
    Ok(clis)
}

impl Cli {
    fn variable(&self, name: &str) -> Option<&str> {
        self.environment.iter().find(|(known, _)| known == name).map(|(_, value)| &**value)
    }

    fn binary(&self) -> Result<PathBuf, Failure> {
        let found = which::which_in(&self.program, self.variable("PATH"), std::env::current_dir().map_err(trouble)?);
        found.map_err(|_| trouble(format!("{} was not found", self.program)))
    }

    pub(crate) fn is_installed(&self) -> bool {
        self.binary().is_ok()
    }

    fn command(&self) -> Result<Command, Failure> {
        make_private_folder(&self.folder.join("room"))?;
        if !self.directory.is_dir() {
            return Err(trouble(format!("{}_CWD is not a folder", self.prefix)));
        }
        let mut command = Command::new(self.binary()?);
        command.env_clear().envs(self.environment.iter().cloned()).current_dir(&self.directory);
        Ok(command)
    }

    pub(crate) fn check_resume(&self, resume: Option<&Resume>) -> Result<(), Failure> {
        let prefix = if self.route == Route::Kimi { "session_" } else { "" };
        let is_uuid = |id: &str| {
            id.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && id.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
        };
        match resume.is_none_or(|resume| resume.session.strip_prefix(prefix).is_some_and(is_uuid)) {
            true => Ok(()),
            false => {
                Err(Failure::new(Cause::BadRequest, format!("that is not the id of a {} session", self.route.name())))
            }
        }
    }

    pub(crate) async fn turn(&self, request: TurnRequest, job: &Job) -> Result<Ending, Failure> {
        let resumable = self.ledger.take(&request)?;
        let mut attempt = Attempt { request: &request, resume: resumable.as_ref(), job, is_plan: self.is_plan };
        loop {
            let outcome = match &self.dialect {
                Dialect::Claude(claude) => claude.run(self, &attempt).await?,
                Dialect::Codex(codex) => codex.run(self, &attempt).await?,
                Dialect::Kimi(kimi) => kimi.run(self, &attempt).await?,
            };
            match outcome {
                Outcome::Finished { session, ending, total_cost } => {
                    self.ledger.note(&request, session, total_cost)?;
                    return Ok(ending);
                }
                Outcome::SessionLost if attempt.resume.take().is_some() => {}
                Outcome::SessionLost => return Err(trouble("a new session could not be started")),
            }
        }
    }
}
