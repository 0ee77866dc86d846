//! A child that speaks JSON, a line at a time, and whose whole process group ends when it is dropped.

use std::{process::Stdio, time::Duration};

use futures::StreamExt;
use llm::Failure;
use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    process::{Child, ChildStderr, ChildStdout, Command},
    sync::mpsc,
    task::JoinHandle,
    time::timeout,
};
use tokio_util::codec::{FramedRead, LinesCodec};

use super::trouble;
use crate::jobs::LONGEST_SILENCE;

/// A CLI may echo the whole request.
const LONGEST_LINE: usize = 80 << 20;
const LAST_WORDS: usize = 600;
const PATIENCE_FOR_EXIT: Duration = Duration::from_secs(3);

pub(super) struct Process {
    child: Child,
    group: Option<Pid>,
    /// Written by a task of its own, so that a full pipe in one direction never blocks the other.
    input: Option<mpsc::UnboundedSender<String>>,
    output: FramedRead<ChildStdout, LinesCodec>,
    complaints: JoinHandle<String>,
    last_call: u64,
}

impl Drop for Process {
    fn drop(&mut self) {
        // This fails only if every member has gone already.
        self.group.and_then(|group| kill_process_group(group, Signal::KILL).ok());
    }
}

/// A server that is killed drops nothing, and Claude Code would wait for its model regardless.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the hook makes one system call and allocates nothing, which is safe after a fork")]
fn die_with_us(command: &mut Command) {
    unsafe { command.pre_exec(|| Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?)) };
}

async fn last_words(mut stream: ChildStderr) -> String {
    let mut kept = Vec::new();
    while let Ok(1..) = stream.read_buf(&mut kept).await {
        kept.drain(..kept.len().saturating_sub(LAST_WORDS));
    }
    String::from_utf8_lossy(&kept).trim().into()
}

impl Process {
    pub fn spawn(command: &mut Command) -> Result<Self, Failure> {
        command
            .process_group(0)
            .env("NO_COLOR", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(target_os = "linux")]
        die_with_us(command);
        let mut child = command.spawn().map_err(|error| trouble(format!("it could not be started: {error}")))?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three are piped");
        let (input, mut lines) = mpsc::unbounded_channel::<String>();
        // A write fails when the child has gone, which its output reports.
        tokio::spawn(async move {
            while let Some(line) = lines.recv().await
                && stdin.write_all(line.as_bytes()).await.is_ok()
            {}
        });
        Ok(Self {
            group: child.id().and_then(|id| Pid::from_raw(id.cast_signed())),
            child,
            input: Some(input),
            output: FramedRead::new(stdout, LinesCodec::new_with_max_length(LONGEST_LINE)),
            complaints: tokio::spawn(last_words(stderr)),
            last_call: 0,
        })
    }

    pub fn send(&self, message: &Value) {
        self.input.as_ref().and_then(|input| input.send(format!("{message}\n")).ok());
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    async fn line(&mut self) -> Result<Option<String>, Failure> {
        let silent = |_| trouble(format!("it said nothing for {} minutes", LONGEST_SILENCE.as_secs() / 60));
        timeout(LONGEST_SILENCE, self.output.next()).await.map_err(silent)?.transpose().map_err(trouble)
    }

    /// The next message. Wrappers print notices among them, which are passed over.
    pub async fn next(&mut self) -> Result<Value, Failure> {
        while let Some(line) = self.line().await? {
            if let Ok(message @ Value::Object(_)) = serde_json::from_str(&line) {
                return Ok(message);
            }
        }
        let said = timeout(PATIENCE_FOR_EXIT, &mut self.complaints).await.ok().and_then(Result::ok).unwrap_or_default();
        Err(trouble(format!("it ended early. {said}").trim_end()))
    }

    /// Sends a JSON-RPC request, and returns its id.
    pub fn request(&mut self, method: &str, params: Value) -> u64 {
        self.last_call += 1;
        self.send(&json!({"jsonrpc": "2.0", "id": self.last_call, "method": method, "params": params}));
        self.last_call
    }

    /// The response to a request, which may be an error. What comes before it is dropped.
    pub async fn call(&mut self, method: &str, params: Value) -> Result<Value, Failure> {
        let id = self.request(method, params);
        loop {
            let message = self.next().await?;
            if is_response(&message, id) {
                return Ok(message);
            }
        }
    }

    /// Closes its input, so that it can save its session. Returns what else it printed.
    pub async fn finish(mut self) -> Result<String, Failure> {
        self.input = None;
        let mut printed = String::new();
        while let Some(line) = self.line().await? {
            printed += &line;
        }
        Ok(printed)
    }
}

/// The other side numbers its own requests, and they can have our ids.
pub(super) fn is_response(message: &Value, id: u64) -> bool {
    message["id"] == id && message.get("method").is_none()
}
