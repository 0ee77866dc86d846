//! The HTML around the app.

use app::{App, Broken, ICONS};
use leptos::{WasmSplitManifest, prelude::*};
use leptos_meta::{MetaTags, provide_meta_context};

use super::{
    Host,
    built::{Build, is_watching},
};

const BOOT: &str = include_str!("boot.js");
/// A change to the document alone is a new version too.
pub const SOURCE: &str = concat!(include_str!("document.rs"), include_str!("pages.rs"), include_str!("boot.js"));
/// Stands where the policy will go, which cannot be written until every script in the page is known.
pub const POLICY_SLOT: &str = "content-security-policy-slot";

/// `route` tells the browser which address this page may be hydrated at.
pub fn document(build: &Build, options: LeptosOptions, route: String) -> impl IntoView + use<> {
    provide_meta_context();
    // With this, Leptos adds a preload for each chunk that the route needs.
    let loader = build.chunk_loader.trim_start_matches("/pkg/").to_owned();
    provide_context(WasmSplitManifest(ArcStoredValue::new(("/pkg".into(), build.chunks.clone(), loader))));
    let Build { script, wasm, .. } = build.clone();
    let start = format!(
        "const parsed = new Promise((done) => document.readyState === 'loading' ? addEventListener('DOMContentLoaded', done) : done());\
         import({script:?}).then(async (app) => {{ await app.default({{ module_or_path: {wasm:?} }}); await parsed; await app.hydrate(); }})\
         .catch((error) => {{ document.documentElement.dataset.broken = ''; throw error; }});"
    );
    view! {
        <!DOCTYPE html>
        <html lang="en" data-theme="night">
            <head>
                <meta charset="utf-8" />
                <meta http-equiv="content-security-policy" content=POLICY_SLOT />
                <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content" />
                <title>"kimi-room"</title>
                <meta name="description" content="A home for one person and their AI companion" />
                <meta name="referrer" content="no-referrer" />
                <meta name="theme-color" content="#0c0a08" />
                <meta name="apple-mobile-web-app-status-bar-style" content="black" />
                <meta name="version" content=(!is_watching()).then(|| build.version.clone()) />
                <meta name="host" content=if build.host == Host::Static { "static" } else { "server" } />
                <meta name="site-pictures" content=build.pictures() />
                // Asked for before the script below, which holds up the parser.
                <link rel="preload" href=build.global_css.clone() r#as="style" />
                <link rel="preload" href=build.component_css.clone() r#as="style" />
                <link rel="modulepreload" href=script />
                <link rel="preload" href=wasm r#as="fetch" r#type="application/wasm" crossorigin="" />
                <link rel="preload" href="/fonts/cormorant-garamond-basic-500-normal.woff2" r#as="font" r#type="font/woff2" crossorigin="" />
                <MetaTags />
                <script inner_html=BOOT></script>
                <script r#type="module" r#async inner_html=start></script>
                <link rel="stylesheet" id="leptos" href=build.global_css.clone() />
                <link rel="stylesheet" href=build.component_css.clone() />
                // A frame painted half-parsed would move when the rest arrived.
                <link rel="expect" href="#icons" blocking="render" />
                // It becomes a stylesheet once the page is usable.
                <link id="cjk-fonts" href="/fonts/cjk.css" />
                <link rel="manifest" href="/manifest.webmanifest" />
                <link rel="icon" href="/icons/icon.svg" r#type="image/svg+xml" />
                <link rel="apple-touch-icon" href="/icons/apple-touch-icon.png" />
                <AutoReload options />
            </head>
            <body>
                <div id="house" data-route=route><App /></div>
                <Broken />
                <div id="icons" hidden inner_html=ICONS></div>
                <noscript>"kimi-room needs JavaScript and WebAssembly. 需要启用 JavaScript 和 WebAssembly。"</noscript>
            </body>
        </html>
    }
}
