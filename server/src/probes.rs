//! What the browser tests need of the server. No release has this.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
};

use bridges::{Environment, links::Network};
use futures::future::BoxFuture;

/// Every name is loopback, where one port stands for the public internet.
pub struct Loopback(Option<u16>);

impl Loopback {
    pub fn configured(environment: &Environment) -> Self {
        Self(environment.get("PROBE_PUBLIC_PORT").and_then(|port| port.parse().ok()))
    }
}

impl Network for Loopback {
    fn resolve<'a>(&'a self, _: &'a str) -> BoxFuture<'a, io::Result<Vec<IpAddr>>> {
        Box::pin(async { Ok(vec![Ipv4Addr::LOCALHOST.into()]) })
    }

    fn permits(&self, address: SocketAddr) -> bool {
        address.ip().is_loopback() && Some(address.port()) == self.0
    }
}
