//! `owner.json`. The server and the command line both change it, so it is read for each question.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use model::time::Millis;
use serde::{Deserialize, Serialize};

const MOST_TICKETS: usize = 50;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Keys {
    /// Argon2id, as a PHC string.
    pub password: Option<String>,
    pub sessions: Vec<Ticket>,
    pub devices: Vec<Ticket>,
    pub links: Vec<Ticket>,
    pub tokens: Vec<Ticket>,
    pub push: crate::guests::Push,
}

impl Keys {
    /// A changed password shuts everyone out. The first one leaves any token that the command line has made.
    pub fn start_afresh(&mut self, password: Option<String>) {
        let tokens = if self.password.is_none() { std::mem::take(&mut self.tokens) } else { Vec::new() };
        *self = Self { password, tokens, ..Self::default() };
    }
}

pub fn new_secret() -> io::Result<String> {
    let mut random = [0; 32];
    getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(random))
}

/// The SHA-256 of a random secret that someone holds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    hash: String,
    pub expires: Millis,
}

impl Ticket {
    /// Adds one to `tickets`, and returns its secret.
    pub fn issue(tickets: &mut Vec<Self>, now: Millis, life: Millis) -> io::Result<String> {
        let secret = new_secret()?;
        tickets.retain(|ticket| ticket.expires > now);
        tickets.insert(0, Self { hash: sync::blob_key(secret.as_bytes()), expires: now + life });
        tickets.truncate(MOST_TICKETS);
        Ok(secret)
    }

    pub fn is(&self, secret: &str, now: Millis) -> bool {
        self.expires > now && self.hash == sync::blob_key(secret.as_bytes())
    }
}

pub struct Keyring {
    folder: PathBuf,
    file: PathBuf,
}

impl Keyring {
    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.into(), file: folder.join("owner.json") }
    }

    fn naming(&self, error: impl std::fmt::Display) -> io::Error {
        io::Error::other(format!("{}: {error}", self.file.display()))
    }

    pub fn read(&self) -> io::Result<Keys> {
        match fs::read(&self.file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Keys::default()),
            read => {
                serde_json::from_slice(&read.map_err(|error| self.naming(error))?).map_err(|error| self.naming(error))
            }
        }
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Keys) -> T) -> io::Result<T> {
        let turn = File::open(&self.folder)?;
        turn.lock()?;
        let before = self.read()?;
        let mut keys = before.clone();
        let outcome = change(&mut keys);
        if keys != before {
            let write = || {
                let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
                file.write_all(&serde_json::to_vec(&keys)?)?;
                file.persist(&self.file)?.sync_all()
            };
            write().map_err(|error| self.naming(error))?;
        }
        Ok(outcome)
    }
}
