//! Renders each route, and locks its page down.

use anyhow::{Result, ensure};
use app::App;
use axum::{
    body::{Body, to_bytes},
    extract::Request,
};
use base64::{Engine, prelude::BASE64_STANDARD};
use leptos::prelude::*;
use leptos_axum::{generate_route_list, render_app_async};
use sha2::{Digest, Sha256};

use super::{
    NOT_FOUND,
    built::{Build, is_watching},
    document::{POLICY_SLOT, document},
};

/// Each route with its HTML, and then the page for an unknown address.
pub async fn render(build: &Build) -> Result<Vec<(String, String)>> {
    let options = match is_watching() {
        true => get_configuration(None)?.leptos_options,
        false => LeptosOptions::builder().output_name("kimi-room").build(),
    };
    let listed = generate_route_list(App).into_iter().map(|route| format!("/{}", route.path().trim_matches('/')));
    let mut pages = Vec::new();
    for route in listed.chain([NOT_FOUND.into()]) {
        let (build, options, named) = (build.clone(), options.clone(), route.clone());
        let render = render_app_async(move || document(&build, options.clone(), named.clone()));
        let response = render(Request::get(&route).body(Body::empty())?).await;
        let html = String::from_utf8(to_bytes(response.into_body(), usize::MAX).await?.into())?;
        ensure!(html.contains("</html>"), "the page at {route} did not render");
        let html = without_nonces(&html);
        pages.push((route, html.replacen(POLICY_SLOT, &policy(&html), 1)));
    }
    Ok(pages)
}

/// Leptos marks its scripts with a nonce, which means nothing in a page that is rendered once.
fn without_nonces(html: &str) -> String {
    match html.split_once("nonce=\"").and_then(|(_, rest)| rest.split_once('"')) {
        Some((nonce, _)) if !nonce.is_empty() => html.replace(&format!(" nonce=\"{nonce}\""), "").replace(nonce, ""),
        _ => html.into(),
    }
}

/// Only this site's files and this page's own inline scripts may run or load. The page may call any address, because
/// the model is wherever the person says.
fn policy(html: &str) -> String {
    let inline =
        html.split("<script").skip(1).filter_map(|tag| Some(tag.split_once('>')?.1.split_once("</script>")?.0));
    let hashes: String =
        inline.map(|script| format!(" 'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(script)))).collect();
    let players = household::disc::Embed::ORIGINS;
    let reloader = if is_watching() { " ws:" } else { "" };
    format!(
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'{hashes}; img-src 'self' blob: data:; media-src blob:; \
         connect-src 'self' https: http:{reloader}; object-src 'none'; frame-src {players}; base-uri 'none'; form-action 'none'"
    )
}
