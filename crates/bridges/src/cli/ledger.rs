//! The last turn that each thread's session ran. It holds ids and a hash, and nothing that was said.
//!
//! A session is resumed only if it belongs to this thread and this persona, and the previous reply on this path was its
//! last turn. Forking, rewinding, regenerating and switching backends all follow from that.

use std::{
    fs, io,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use llm::Failure;
use model::remote::TurnRequest;
use serde::{Deserialize, Serialize};

use super::{make_private_folder, trouble};

const MOST_THREADS: usize = 100;

#[derive(Serialize, Deserialize)]
pub(super) struct Ran {
    thread: String,
    persona: String,
    reply: String,
    pub session: String,
    pub total_cost: f64,
}

pub(super) struct Ledger(Mutex<PathBuf>);

fn persona_of(request: &TurnRequest) -> String {
    sync::blob_key(request.prompt.system.as_bytes())
}

impl Ledger {
    pub fn at(file: PathBuf) -> Self {
        Self(file.into())
    }

    /// Striking the entry out first means that a turn which is stopped or fails leaves a session that nobody resumes.
    pub fn take(&self, request: &TurnRequest) -> Result<Option<Ran>, Failure> {
        let Some((thread, resume)) = request.thread.as_ref().zip(request.resume.as_ref()) else { return Ok(None) };
        let fits = |ran: &Ran| {
            (&ran.thread, &ran.reply, &ran.session) == (thread, &resume.reply, &resume.session)
                && ran.persona == persona_of(request)
        };
        self.change(|all| all.iter().position(fits).map(|index| all.remove(index)))
    }

    pub fn note(&self, request: &TurnRequest, session: String, total_cost: f64) -> Result<(), Failure> {
        let Some(thread) = request.thread.clone() else { return Ok(()) };
        self.change(|all| {
            all.retain(|ran| ran.thread != thread);
            all.insert(
                0,
                Ran { thread, persona: persona_of(request), reply: request.job.clone(), session, total_cost },
            );
            all.truncate(MOST_THREADS);
        })
    }

    fn change<T>(&self, change: impl FnOnce(&mut Vec<Ran>) -> T) -> Result<T, Failure> {
        let file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let failed = |error: io::Error| trouble(format!("{}: {error}", file.display()));
        let mut all = match fs::read(&*file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            // One that a crash left half-written costs each thread a replay, and nothing else.
            read => serde_json::from_slice(&read.map_err(failed)?).unwrap_or_default(),
        };
        let found = change(&mut all);
        file.parent().map(make_private_folder).transpose()?;
        fs::write(&*file, serde_json::to_vec(&all).map_err(trouble)?).map_err(failed)?;
        Ok(found)
    }
}
