use std::{net::SocketAddr, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use axum::{
    Router,
    extract::State,
    http::{HeaderMap, HeaderName, StatusCode, Uri, header},
    middleware::from_fn_with_state,
    response::{IntoResponse, Response},
    routing::{any, get},
    serve::ListenerExt,
};
use percent_encoding::percent_decode_str;
use tokio::{
    net::TcpListener,
    signal::unix::{SignalKind, signal},
};

use crate::{
    guard,
    home::{Home, PASSWORD},
    resident::Resident,
    site::{Host, NOT_FOUND, SECURITY_HEADERS, Site, cache_control},
};

/// How long requests in flight get to finish once the server is told to stop.
const GRACE: Duration = Duration::from_millis(500);

pub async fn serve(address: &str, home: &Home) -> Result<()> {
    crate::memory::return_large_blocks_at_once();
    let ((services, nudges), resident) = (home.services()?, Resident::of(home)?);
    let services = Arc::new(services);
    let listener = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}; choose another with --addr"))?;
    home.environment.get(PASSWORD).map(|password| services.lock.fix(password)).transpose()?;

    crate::exporting::keep_snapshots(home.backend()?, home.folder.join("snapshots"));

    let api = ["/api", "/api/", "/api/{*rest}"]
        .into_iter()
        .fold(Router::new(), |router, path| router.route(path, any(guard::call)));
    // The guard has the limit.
    let api = api
        .layer(axum::extract::DefaultBodyLimit::disable())
        .route_layer(from_fn_with_state(services.clone(), guard::guard))
        .with_state(services.clone());
    let site = Arc::new(Site::render(Host::Server).await?);
    let router = Router::new()
        .route("/healthz", get("ok"))
        .fallback(get(answer))
        .with_state(site)
        .merge(api)
        .merge(crate::mcp::router(resident.clone(), services.clone()));
    tokio::spawn(crate::watch::keep(resident, services.clone(), nudges));

    let (mut terminated, mut interrupted) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let origin = format!("http://{}", listener.local_addr()?);
    let invitation = match services.lock.has_password()? {
        true => String::new(),
        false => format!("\nTo use the server's own features, choose a password at {}", home.link(&origin)?),
    };
    println!("kimi-room is at {origin}{invitation}");

    let listener =
        listener.tap_io(|stream| stream.set_nodelay(true).unwrap_or_else(|error| eprintln!("kimi-room: {error}")));
    let (stop, stopping) = tokio::sync::oneshot::channel::<()>();
    let server = axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>());
    let server =
        tokio::spawn(server.with_graceful_shutdown(async { stopping.await.unwrap_or_default() }).into_future());
    tokio::select! { _ = terminated.recv() => {}, _ = interrupted.recv() => {} }
    drop(stop);
    // Whatever is still running is dropped with the runtime, which ends each job's processes.
    tokio::time::timeout(GRACE, server).await.map_or(Ok(()), |finished| Ok(finished??))
}

async fn answer(State(site): State<Arc<Site>>, uri: Uri, request: HeaderMap) -> Response {
    let asked = |name: HeaderName| request.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let accepted = asked(header::ACCEPT_ENCODING).split(',').map(str::trim).filter(|coding| !coding.ends_with("q=0"));
    let codings: Vec<_> = accepted.filter_map(|coding| coding.split(';').next()).collect();
    let path = percent_decode_str(uri.path()).decode_utf8_lossy();
    let (status, path, file) = match (site.find(&path, &codings), site.find(NOT_FOUND, &codings)) {
        (Some(file), _) => (StatusCode::OK, &*path, file),
        (None, Some(page)) => (StatusCode::NOT_FOUND, NOT_FOUND, page),
        (None, None) => return StatusCode::NOT_FOUND.into_response(),
    };
    // Only a document can be framed or refer to another, and a first load is many small files.
    let is_document = ["text/html", "image/svg"].iter().any(|kind| file.media_type.starts_with(kind));
    let headers = [
        (header::CONTENT_TYPE, file.media_type),
        (header::CACHE_CONTROL, cache_control(path).into()),
        (header::VARY, "accept-encoding".into()),
        (header::ETAG, file.tag.clone()),
    ];
    if status == StatusCode::OK && asked(header::IF_NONE_MATCH).contains(&file.tag) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    (
        status,
        headers,
        is_document.then_some(SECURITY_HEADERS),
        file.coding.map(|coding| [(header::CONTENT_ENCODING, coding)]),
        file.bytes,
    )
        .into_response()
}
