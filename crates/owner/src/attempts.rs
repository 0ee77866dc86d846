//! The limit on guesses. It is counted for each caller and refills with time, so a stranger cannot lock the owner out.

use std::{net::IpAddr, num::NonZeroU32};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};

use crate::Refusal;

const AT_ONCE: NonZeroU32 = NonZeroU32::new(10).unwrap();
const EACH_MINUTE: NonZeroU32 = NonZeroU32::new(2).unwrap();

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Caller {
    Address(IpAddr),
    /// A browser that has signed in before.
    Device(String),
}

impl Caller {
    /// Whoever has one IPv6 address has the whole /64.
    pub fn at(address: IpAddr) -> Self {
        Self::Address(match address.to_canonical() {
            IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
            address => address,
        })
    }
}

pub struct Attempts(DefaultKeyedRateLimiter<Caller>);

impl Default for Attempts {
    fn default() -> Self {
        Self(RateLimiter::keyed(Quota::per_minute(EACH_MINUTE).allow_burst(AT_ONCE)))
    }
}

impl Attempts {
    pub fn take(&self, caller: Caller) -> Result<(), Refusal> {
        self.0.retain_recent();
        self.0
            .check_key(&caller)
            .map_err(|until| Refusal::TooSoon { seconds: until.wait_time_from(self.0.clock().now()).as_secs() + 1 })
    }
}
