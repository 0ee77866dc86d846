//! Keeps a link from reaching the server's own machine or network.

use std::{
    io,
    net::{IpAddr, SocketAddr},
    sync::LazyLock,
};

use futures::future::BoxFuture;
use ipnet::IpNet;
use reqwest::Url;

/// IANA's special-purpose ranges and multicast. Those of IPv6 are the ones inside global unicast.
const RESERVED: &str = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 \
    192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3 \
    2001::/23 2001:db8::/32 2002::/16 3fff::/20";

pub fn is_public(address: IpAddr) -> bool {
    static RANGES: LazyLock<Vec<IpNet>> =
        LazyLock::new(|| RESERVED.split(' ').map(|range| range.parse().expect("it is a range")).collect());
    let is_global_unicast = match address {
        IpAddr::V4(_) => true,
        IpAddr::V6(address) => address.segments()[0] >> 13 == 1,
    };
    is_global_unicast && !RANGES.iter().any(|range| range.contains(&address))
}

/// Tests stand in for the resolver, and pass off one loopback port as public.
pub trait Network: Send + Sync {
    fn resolve<'a>(&'a self, name: &'a str) -> BoxFuture<'a, io::Result<Vec<IpAddr>>>;

    fn permits(&self, address: SocketAddr) -> bool {
        is_public(address.ip())
    }
}

pub struct Internet;

impl Network for Internet {
    fn resolve<'a>(&'a self, name: &'a str) -> BoxFuture<'a, io::Result<Vec<IpAddr>>> {
        Box::pin(async move { Ok(tokio::net::lookup_host((name, 0)).await?.map(|address| address.ip()).collect()) })
    }
}

/// Where to connect for `url`. One address that is not public refuses the whole name.
pub(super) async fn checked_addresses(network: &dyn Network, url: &Url) -> Result<Vec<SocketAddr>, String> {
    let is_plain = matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none();
    let (host, port) =
        url.host_str().zip(url.port_or_known_default()).filter(|_| is_plain).ok_or("it is not a plain web address")?;
    let addresses = match host.trim_matches(['[', ']']).parse() {
        Ok(literal) => vec![literal],
        Err(_) => network.resolve(host).await.map_err(|error| error.to_string())?,
    };
    let addresses: Vec<_> = addresses.into_iter().map(|address| SocketAddr::new(address, port)).collect();
    let is_allowed = !addresses.is_empty() && addresses.iter().all(|address| network.permits(*address));
    is_allowed.then_some(addresses).ok_or_else(|| "it is not a public address".into())
}
