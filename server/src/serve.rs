use std::{fs::DirBuilder, path::Path, sync::Arc};

use anyhow::{Context, Result};
use axum::{
    Router,
    extract::State,
    http::{HeaderMap, HeaderName, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
    serve::ListenerExt,
};
use percent_encoding::percent_decode_str;
use tokio::net::TcpListener;

use crate::site::{Host, NOT_FOUND, SECURITY_HEADERS, Site, cache_control};

pub async fn serve(address: &str, data: Option<&Path>) -> Result<()> {
    if let Some(data) = data {
        make_private_folder(data).with_context(|| format!("cannot make the data folder {}", data.display()))?;
    }
    let site = Arc::new(Site::render(Host::Server).await?);
    let router = Router::new().route("/healthz", get("ok")).fallback(get(answer)).with_state(site);
    let listener = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}; choose another with --addr"))?;
    println!("kimi-room is at http://{}", listener.local_addr()?);
    let listener =
        listener.tap_io(|stream| stream.set_nodelay(true).unwrap_or_else(|error| eprintln!("kimi-room: {error}")));
    Ok(axum::serve(listener, router).await?)
}

fn make_private_folder(path: &Path) -> std::io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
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
