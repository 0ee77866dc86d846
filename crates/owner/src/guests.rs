//! Whom the owner has let in besides a signed-in browser: programs that hold a token, and browsers that take notifications.

use std::io;

use model::{
    remote::{Subscription, Told},
    time::{DAY, Millis},
};
use serde::{Deserialize, Serialize};

use crate::{
    Lock,
    keyring::{Ticket, new_secret},
};

/// A token lasts until it is revoked.
const TOKEN_LIFE: Millis = 36_500 * DAY;
const MOST_SUBSCRIBERS: usize = 20;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Subscriber {
    pub subscription: Subscription,
    /// The hash of its browser's device ticket, which outlasts a session. Signing out there ends it.
    pub(crate) device: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Push {
    /// The VAPID key. Empty until it is first needed.
    pub secret: String,
    pub subscribers: Vec<Subscriber>,
    pub told: Told,
}

impl Lock {
    pub fn new_token(&self, now: Millis) -> io::Result<String> {
        self.keyring.change(|keys| Ticket::issue(&mut keys.tokens, now, TOKEN_LIFE))?
    }

    pub fn admits_token(&self, token: &str, now: Millis) -> io::Result<bool> {
        Ok(self.keyring.read()?.tokens.iter().any(|ticket| ticket.is(token, now)))
    }

    /// When each was made, which also names it.
    pub fn tokens(&self) -> io::Result<Vec<Millis>> {
        Ok(self.keyring.read()?.tokens.iter().map(|ticket| ticket.expires - TOKEN_LIFE).collect())
    }

    /// The one made at that time, or else all.
    pub fn revoke_tokens(&self, made: Option<Millis>) -> io::Result<()> {
        self.keyring
            .change(|keys| keys.tokens.retain(|ticket| made.is_some_and(|made| ticket.expires - TOKEN_LIFE != made)))
    }

    pub fn push(&self) -> io::Result<Push> {
        Ok(self.keyring.read()?.push)
    }

    pub fn push_secret(&self) -> io::Result<String> {
        let fresh = new_secret()?;
        self.keyring.change(|keys| {
            if keys.push.secret.is_empty() {
                keys.push.secret = fresh;
            }
            keys.push.secret.clone()
        })
    }

    pub fn subscribe(&self, subscription: Subscription, device: &str, now: Millis) -> io::Result<()> {
        self.keyring.change(|keys| {
            let Push { subscribers, told, .. } = &mut keys.push;
            if subscribers.is_empty() {
                *told = Told { runs: now, reminders: now };
            }
            subscribers.retain(|known| known.subscription.endpoint != subscription.endpoint);
            subscribers.insert(0, Subscriber { subscription, device: sync::blob_key(device.as_bytes()) });
            subscribers.truncate(MOST_SUBSCRIBERS);
        })
    }

    /// Each signing in gives a browser a new device ticket.
    pub fn carry_over(&self, old: &str, new: &str) -> io::Result<()> {
        let [old, new] = [old, new].map(|device| sync::blob_key(device.as_bytes()));
        self.keyring.change(|keys| {
            let own = keys.push.subscribers.iter_mut().filter(|known| known.device == old);
            own.for_each(|known| known.device.clone_from(&new));
        })
    }

    pub fn unsubscribe(&self, endpoint: &str) -> io::Result<()> {
        self.keyring.change(|keys| keys.push.subscribers.retain(|known| known.subscription.endpoint != endpoint))
    }

    pub fn note_told(&self, told: Told) -> io::Result<()> {
        self.keyring.change(|keys| keys.push.told = told)
    }
}
