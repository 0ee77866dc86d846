//! The one layer in front of everything under `/api/`.

use std::sync::Arc;

use api::{ApiError, Services, door};
use axum::{
    body::{Body, to_bytes},
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{AppendHeaders, IntoResponse, Response},
};
use leptos::{prelude::provide_context, server_fn::error::FromServerFnError};

const OPEN_PATH: &str = "/api/auth";
const LARGEST_KNOCK: usize = 4 << 10;
const LARGEST_REQUEST: usize = 64 << 20;

fn refusal(status: StatusCode, error: &ApiError) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], error.ser()).into_response()
}

/// A browser says where a request comes from. Over plain HTTP it says so only in `Origin`.
fn is_from_elsewhere(headers: &HeaderMap) -> bool {
    let said = |name| headers.get(name).map(HeaderValue::as_bytes);
    match (said("sec-fetch-site"), said("origin")) {
        (Some(site), _) if site != b"none" => site != b"same-origin",
        (_, Some(origin)) => origin
            .strip_prefix(b"https://")
            .or(origin.strip_prefix(b"http://"))
            .is_none_or(|host| Some(host) != said("host")),
        _ => false,
    }
}

async fn admitted(services: &Services, request: Request) -> Result<Request, Response> {
    let (head, body) = request.into_parts();
    let is_open = head.uri.path() == OPEN_PATH;
    let failed = |error: std::io::Error| {
        eprintln!("kimi-room: {error}");
        refusal(StatusCode::UNAUTHORIZED, &ApiError::SignedOut)
    };
    let is_foreign = is_from_elsewhere(&head.headers);
    if !is_open && !services.admits(&head.headers).map_err(failed)? {
        // Another site's request comes without the cookie, and must not sign the owner out.
        let farewell = (!is_foreign)
            .then(|| AppendHeaders(door::farewell(&head.headers).map(|cookie| (header::SET_COOKIE, cookie))));
        return Err((farewell, refusal(StatusCode::UNAUTHORIZED, &ApiError::SignedOut)).into_response());
    } else if is_foreign {
        return Err(refusal(StatusCode::FORBIDDEN, &ApiError::Refused("the request came from another site".into())));
    }
    let limit = if is_open { LARGEST_KNOCK } else { LARGEST_REQUEST };
    let too_large =
        || refusal(StatusCode::PAYLOAD_TOO_LARGE, &ApiError::Refused(format!("a request may hold {} kB", limit >> 10)));
    let stated =
        head.headers.get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    if stated.is_some_and(|length| length > limit) {
        return Err(too_large());
    }
    Ok(Request::from_parts(head, Body::from(to_bytes(body, limit).await.map_err(|_| too_large())?)))
}

pub async fn guard(State(services): State<Arc<Services>>, request: Request, next: Next) -> Response {
    let mut response = match admitted(&services, request).await {
        Ok(request) => next.run(request).await,
        Err(refusal) => refusal,
    };
    // The last asks nginx to pass a stream on as it comes.
    for (name, value) in
        [("cache-control", "no-store"), ("x-content-type-options", "nosniff"), ("x-accel-buffering", "no")]
    {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

pub async fn call(State(services): State<Arc<Services>>, request: Request) -> impl IntoResponse {
    leptos_axum::handle_server_fns_with_context(move || provide_context(services.clone()), request).await
}
