//! Who may use the server: one password, and the sessions that it has opened. Only hashes are stored.

mod attempts;
mod guests;
mod keyring;

use std::{io, net::IpAddr, path::Path};

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use model::{
    remote::{Finding, Health},
    time::{DAY, Millis},
    words::Sentence,
};

use self::{
    attempts::{Attempts, Caller},
    keyring::{Keyring, Keys, Ticket},
};

pub const SESSION_LIFE: Millis = 30 * DAY;
pub const DEVICE_LIFE: Millis = 400 * DAY;
const LINK_LIFE: Millis = DAY;
pub const SHORTEST_PASSWORD: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Refusal {
    NoPasswordYet,
    WrongPassword,
    TooSoon { seconds: u64 },
    SpentLink,
    ShortPassword,
    Storage(String),
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::Storage(error.to_string())
    }
}

/// What a browser is given when it signs in.
#[derive(Debug)]
pub struct Admission {
    pub session: String,
    /// Outlasts the session, and gives this browser a limit on attempts that nobody else can use up.
    pub device: String,
}

pub struct Lock {
    keyring: Keyring,
    /// The password comes from the server's settings, so no link can change it.
    pub is_fixed: bool,
    attempts: Attempts,
}

fn hash(password: &str) -> io::Result<String> {
    Argon2::default()
        .hash_password(password.as_bytes())
        .map(|hash| hash.to_string())
        .map_err(|error| io::Error::other(error.to_string()))
}

fn matches(hash: &str, password: &str) -> bool {
    Argon2::default().verify_password(password.as_bytes(), hash).is_ok()
}

impl Lock {
    /// Changes nothing, so a command can use it beside a running server.
    pub fn at(folder: &Path, is_fixed: bool) -> Self {
        Self { keyring: Keyring::at(folder), is_fixed, attempts: Attempts::default() }
    }

    /// Takes the password of the server's settings. If it is a new one, everyone is signed out.
    pub fn fix(&self, password: &str) -> io::Result<()> {
        if self.keyring.read()?.password.is_some_and(|known| matches(&known, password)) {
            return Ok(());
        }
        let password = Some(hash(password)?);
        self.keyring.change(|keys| keys.start_afresh(password))
    }

    pub fn has_password(&self) -> io::Result<bool> {
        Ok(self.keyring.read()?.password.is_some())
    }

    pub fn admits(&self, session: &str, now: Millis) -> io::Result<bool> {
        Ok(self.keyring.read()?.sessions.iter().any(|ticket| ticket.is(session, now)))
    }

    /// This is slow on purpose, and takes 19 MB: call it off the async threads, one at a time.
    pub fn sign_in(
        &self,
        password: &str,
        from: IpAddr,
        device: Option<&str>,
        now: Millis,
    ) -> Result<Admission, Refusal> {
        let keys = self.keyring.read()?;
        let known = keys.password.ok_or(Refusal::NoPasswordYet)?;
        let device = device.filter(|device| keys.devices.iter().any(|ticket| ticket.is(device, now)));
        self.attempts.take(device.map_or(Caller::at(from), |device| Caller::Device(device.into())))?;
        if !matches(&known, password) {
            return Err(Refusal::WrongPassword);
        }
        self.keyring.change(|keys| admit(keys, device, now))?
    }

    /// A secret that signs in once, within a day. Unless the password is fixed, whoever uses it chooses a new one.
    pub fn new_link(&self, now: Millis) -> io::Result<String> {
        self.keyring.change(|keys| Ticket::issue(&mut keys.links, now, LINK_LIFE))?
    }

    pub fn use_link(&self, link: &str, new_password: &str, now: Millis) -> Result<Admission, Refusal> {
        self.keyring.change(|keys| {
            if !keys.links.iter().any(|ticket| ticket.is(link, now)) {
                return Err(Refusal::SpentLink);
            } else if self.is_fixed {
                keys.links.clear();
            } else if new_password.chars().count() < SHORTEST_PASSWORD {
                return Err(Refusal::ShortPassword);
            } else {
                keys.start_afresh(Some(hash(new_password)?));
            }
            admit(keys, None, now)
        })?
    }

    pub fn sign_out(&self, session: &str, device: &str, is_everywhere: bool, now: Millis) -> io::Result<()> {
        self.keyring.change(|keys| {
            if keys.sessions.iter().any(|ticket| ticket.is(session, now)) {
                keys.sessions.retain(|ticket| !is_everywhere && !ticket.is(session, now));
                keys.push
                    .subscribers
                    .retain(|known| !is_everywhere && known.device != sync::blob_key(device.as_bytes()));
            }
        })
    }

    pub fn examine(&self) -> Finding {
        let (health, says) = match self.has_password().map(|has_one| has_one || self.is_fixed) {
            Ok(true) => (Health::Works, Sentence::new("A password is set.", "已设置密码。", &[])),
            Ok(false) => (
                Health::Notable,
                Sentence::new(
                    "There is no password, so every server feature is shut. Open the link that `kimi-room link` prints, or set KIMI_OWNER_PASSWORD.",
                    "还没有密码，服务器的功能都关着。请打开 `kimi-room link` 打印的链接，或设置 KIMI_OWNER_PASSWORD。",
                    &[],
                ),
            ),
            Err(error) => (
                Health::Broken,
                Sentence::new("{}. Remove that file to start again.", "{}。删掉这个文件即可重新设置。", &[&error]),
            ),
        };
        Finding { part: Sentence::new("Owner lock", "主人锁", &[]), health, says }
    }
}

fn admit(keys: &mut Keys, device: Option<&str>, now: Millis) -> Result<Admission, Refusal> {
    keys.devices.retain(|ticket| device.is_none_or(|device| !ticket.is(device, now)));
    Ok(Admission {
        session: Ticket::issue(&mut keys.sessions, now, SESSION_LIFE)?,
        device: Ticket::issue(&mut keys.devices, now, DEVICE_LIFE)?,
    })
}
