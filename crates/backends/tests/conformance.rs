//! Each backend against the one suite: real SQLite, real PostgreSQL and pgbouncer, and the browser tests' kimi-core.

use std::{
    cell::Cell,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    rc::Rc,
};

use backends::{Backend, Sqlite};
use serde_json::Value;
use sync::{Error, Log, Store, conformance, log_conformance};

/// A server of the browser tests' own, which stops when its input closes.
struct Service(Child, Value);

impl Service {
    fn start(name: &str) -> Self {
        let mut command = Command::new("node");
        let mut child = command
            .args(["../../end2end/support/service.mjs", name])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().expect("it did not start").unwrap();
        Self(child, serde_json::from_str(&line).unwrap())
    }

    fn fact(&self, name: &str) -> &str {
        self.1[name].as_str().unwrap()
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.0.wait().unwrap();
    }
}

fn backend(settings: &[(&str, &str)]) -> Backend {
    Backend::configured(&settings.iter().copied().collect(), "unused".as_ref()).unwrap()
}

#[tokio::test]
async fn sqlite_conforms_and_keeps_no_trace_of_what_is_forgotten() {
    let (folder, count) = (tempfile::tempdir().unwrap(), Cell::new(0));
    conformance::run(async |case| Rc::new(Sqlite::open(&folder.path().join(case)).unwrap()) as Rc<dyn Store>)
        .await
        .unwrap();
    let kept = std::cell::RefCell::new(Vec::new());
    let fresh = async || {
        let log = Backend::Sqlite(folder.path().join(count.replace(count.get() + 1).to_string())).open().await.unwrap();
        kept.borrow_mut().push(log.clone());
        log
    };
    log_conformance::run(fresh).await.unwrap();
    for file in folder.path().read_dir().unwrap().map(|file| file.unwrap().path()) {
        assert!(!String::from_utf8_lossy(&std::fs::read(&file).unwrap()).contains("SECRET"), "{file:?}");
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o077, 0);
    }
}

#[tokio::test]
async fn postgres_conforms_over_tls_and_behind_a_transaction_pooler() {
    let service = Service::start("postgres");
    let (client, connection) = tokio_postgres::connect(service.fact("url"), tokio_postgres::NoTls).await.unwrap();
    tokio::spawn(connection);
    for url in [service.fact("tlsUrl"), service.fact("pooledUrl")] {
        let fresh = async || {
            client.batch_execute("DROP SCHEMA IF EXISTS kimi_room CASCADE").await.unwrap();
            let backend = backend(&[("DATABASE_URL", url)]);
            // Two servers that start together.
            let (one, other) = tokio::join!(backend.open(), backend.open());
            other.and(one).unwrap()
        };
        log_conformance::run(fresh).await.unwrap();
        let (one, other) = (fresh().await, backend(&[("DATABASE_URL", url)]).open().await.unwrap());
        log_conformance::two_writers(&*one, &*other).await.unwrap();
    }
    assert!(client.query("SELECT FROM pg_tables WHERE schemaname = 'public'", &[]).await.unwrap().is_empty());

    let untrusted = backend(&[("DATABASE_URL", &format!("{}?sslmode=require", service.fact("url")))]).open().await;
    assert!(untrusted.err().unwrap().to_string().contains("certificate"));
    client.batch_execute("INSERT INTO kimi_room.migrations VALUES (999)").await.unwrap();
    assert_eq!(backend(&[("DATABASE_URL", service.fact("url"))]).open().await.err(), Some(Error::Newer));
}

async fn log_on(core: &Service, folder: &std::path::Path) -> Rc<dyn Log> {
    let settings = [("KIMI_ADAPTER", "core"), ("KIMI_CORE_URL", core.fact("url")), ("KIMI_API_KEY", core.fact("key"))];
    Backend::configured(&settings.into_iter().collect(), folder).unwrap().open().await.unwrap()
}

#[tokio::test]
async fn kimi_core_conforms() {
    let (folder, services) = (tempfile::tempdir().unwrap(), std::cell::RefCell::new(Vec::new()));
    let fresh = async || {
        let service = Service::start("core");
        let log = log_on(&service, folder.path()).await;
        services.borrow_mut().push(service);
        log
    };
    log_conformance::run(fresh).await.unwrap();
}

#[tokio::test]
async fn on_kimi_core_a_command_writing_beside_the_server_does_not_outrun_a_forgetting() {
    let (folder, core) = (tempfile::tempdir().unwrap(), Service::start("core"));
    log_conformance::two_writers(&*log_on(&core, folder.path()).await, &*log_on(&core, folder.path()).await)
        .await
        .unwrap();
}
