//! From an endpoint as people paste it to the URLs that are called.

use crate::Format;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Address {
    /// Scheme, host and port: what a key is bound to.
    pub origin: String,
    base: String,
    query: String,
    format: Format,
}

impl Address {
    /// `None` unless `endpoint` is an HTTP address with no user name in it.
    pub fn parse(endpoint: &str, format: Format) -> Option<Self> {
        let endpoint = endpoint.trim().split('#').next()?;
        let (location, query) = endpoint.split_at(endpoint.find('?').unwrap_or(endpoint.len()));
        let (scheme, rest) = location.split_once("://").map_or((None, location), |(scheme, rest)| (Some(scheme), rest));
        let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let host = host.to_ascii_lowercase();
        let scheme = scheme.map_or(if is_nearby(&host) { "http" } else { "https" }.into(), str::to_ascii_lowercase);
        let is_host = host.starts_with(|c: char| c.is_alphanumeric() || c == '[')
            && host.chars().all(|c| c.is_alphanumeric() || "-._:[]".contains(c));
        if !is_host || !matches!(&*scheme, "http" | "https") || location.contains(char::is_whitespace) {
            return None;
        }

        let path = path.trim_end_matches('/');
        let stated_base = ["/chat/completions", "/messages", "/models"].iter().find_map(|call| path.strip_suffix(call));
        let base = match (stated_base, format) {
            (Some(base), _) => base.into(),
            (None, Format::OpenAi) if !path.is_empty() => path.into(),
            (None, _) => format!("{}/v1", path.strip_suffix("/v1").unwrap_or(path)),
        };
        Some(Self { origin: format!("{scheme}://{host}"), base, query: query.into(), format })
    }

    pub fn host(&self) -> &str {
        self.origin.rsplit('/').next().unwrap_or_default()
    }

    pub fn chat(&self) -> String {
        let call = if self.format == Format::Anthropic { "messages" } else { "chat/completions" };
        format!("{}{}/{call}{}", self.origin, self.base, self.query)
    }

    pub fn models(&self) -> String {
        // Anthropic lists 20 models unless asked for more.
        let query = if self.format == Format::Anthropic && self.query.is_empty() { "?limit=1000" } else { &self.query };
        format!("{}{}/models{query}", self.origin, self.base)
    }
}

/// Servers on this computer or this network seldom have a certificate.
fn is_nearby(host: &str) -> bool {
    let name = host.split(':').next().unwrap_or_default();
    let is_private = name.parse().is_ok_and(|ip: std::net::Ipv4Addr| ip.is_loopback() || ip.is_private());
    is_private || name == "localhost" || host.starts_with("[::1]")
}
