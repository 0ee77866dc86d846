//! `DATABASE_URL`, as Supabase, Neon and Prisma write it.

use std::{path::PathBuf, sync::Arc, time::Duration};

use rustls::{
    ClientConfig,
    pki_types::{CertificateDer, pem::PemObject},
};
use rustls_platform_verifier::Verifier;
use tokio_postgres::{
    Config,
    config::{Host, SslMode},
};
use tokio_postgres_rustls::MakeRustlsConnect;

/// Settings of other clients, which PostgreSQL would refuse.
const IGNORED: [&str; 6] = ["pgbouncer", "schema", "connection_limit", "pool_timeout", "supa", "uselibpqcompat"];

#[derive(Clone)]
pub struct Address {
    pub(super) config: Config,
    root_certificate: Option<PathBuf>,
}

impl Address {
    /// A database on another machine must prove who it is, unless `sslmode=disable` says otherwise.
    pub(crate) fn parse(url: &str) -> Result<Self, String> {
        let (place, query) = url.split_once('?').unwrap_or((url, ""));
        let (mut mode, mut root_certificate, mut kept) = (None, None, Vec::new());
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            match pair.split_once('=').unwrap_or((pair, "")) {
                ("sslmode", value) => mode = Some(value),
                ("sslrootcert", file) => {
                    root_certificate = (file != "system")
                        .then(|| percent_encoding::percent_decode_str(file).decode_utf8_lossy().into_owned().into())
                }
                (name, _) if IGNORED.contains(&name) => {}
                _ => kept.push(pair),
            }
        }
        if !place.starts_with("postgres://") && !place.starts_with("postgresql://") {
            return Err("it must start with postgres://".into());
        }
        let mut config: Config =
            format!("{place}?{}", kept.join("&")).parse().map_err(|error| super::describe(&error))?;
        let is_here = config.get_hosts().iter().all(|host| match host {
            Host::Tcp(name) => {
                name == "localhost" || name.parse().is_ok_and(|address: std::net::IpAddr| address.is_loopback())
            }
            Host::Unix(_) => true,
        });
        config.ssl_mode(match mode {
            Some("disable") => SslMode::Disable,
            None | Some("allow" | "prefer") if is_here && root_certificate.is_none() => SslMode::Disable,
            _ => SslMode::Require,
        });
        config.application_name("kimi-room").connect_timeout(Duration::from_secs(10));
        Ok(Self { config, root_certificate })
    }

    pub(super) fn tls(&self) -> Result<MakeRustlsConnect, Box<dyn std::error::Error>> {
        let builder = ClientConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into())
            .with_safe_default_protocol_versions()?;
        let config = match &self.root_certificate {
            None if self.config.get_ssl_mode() != SslMode::Disable => {
                let verifier = Verifier::new(builder.crypto_provider().clone())?;
                builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier))
            }
            file => {
                let mut roots = rustls::RootCertStore::empty();
                for certificate in
                    file.iter().map(CertificateDer::pem_file_iter).next().transpose()?.into_iter().flatten()
                {
                    roots.add(certificate?)?;
                }
                builder.with_root_certificates(roots)
            }
        };
        Ok(MakeRustlsConnect::new(config.with_no_client_auth()))
    }
}
