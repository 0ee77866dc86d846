//! The page that most screens stand in, and the blocks that they are laid out with.

use std::cell::RefCell;

use leptos::prelude::*;

use crate::{
    Icon, IconLink, Ornament, Text,
    browser::{call, construct, logged, property},
    is_started, listed, maybe, screen_title,
    styles::FRAME,
    t,
};

/// Children that the server never draws, and so is not built with.
pub struct InBrowser(Option<ChildrenFn>);

impl<F: Fn() -> V + Send + Sync + 'static, V: IntoAny> ToChildren<F> for InBrowser {
    fn to_children(children: F) -> Self {
        Self(if cfg!(target_family = "wasm") { Some(std::sync::Arc::new(move || children().into_any())) } else { None })
    }
}

/// The server draws the heading. `children` are drawn once the page has started, so they may use the store freely.
#[component]
pub fn Frame(
    title: Text,
    latin: &'static str,
    back: &'static str,
    #[prop(optional)] wide: bool,
    /// A room's own scoped sheets.
    #[prop(optional)]
    sheet: &'static str,
    children: InBrowser,
) -> impl IntoView {
    screen_title(title);
    view! { class=FRAME,
        <main class="frame" data-wide=wide>
            <header>
                <span class="back">
                    <IconLink icon="back" label=t("Back", "返回") href=back />
                </span>
                <Ornament name="crest" />
                <h1>{title}</h1>
                <p class="latin" aria-hidden="true">{latin}</p>
            </header>
            {maybe(move || is_started().then(|| untrack(|| (adopt_sheet(sheet), listed(children.0.as_ref().map(|children| children()))).1)))}
        </main>
    }
}

/// A sheet made in code is outside the page's policy on styles, and costs no request.
pub fn adopt_sheet(css: &'static str) {
    thread_local! {
        static ADOPTED: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
    }
    if !css.is_empty() && !ADOPTED.with_borrow(|adopted| adopted.contains(&css)) {
        ADOPTED.with_borrow_mut(|adopted| adopted.push(css));
        logged(construct("CSSStyleSheet", &[]).and_then(|sheet| {
            call(&sheet, "replaceSync", &[css.into()])?;
            call(&property(&document(), "adoptedStyleSheets").unwrap_or_default(), "push", &[sheet])
        }));
    }
}

#[component]
pub fn Card(title: Text, #[prop(optional)] id: Option<&'static str>, children: Children) -> impl IntoView {
    view! { class=FRAME,
        <section class="card" id=id aria-label=title>
            <span class="corner"><Ornament name="corner" /></span>
            <span class="corner mirrored"><Ornament name="corner" /></span>
            <h2>{title}</h2>
            {children()}
        </section>
    }
}

/// Controls side by side, wrapping where there is no room.
#[component]
pub fn Row(children: Children) -> impl IntoView {
    view! { class=FRAME, <div class="row">{children()}</div> }
}

#[component]
pub fn Hint(children: Children) -> impl IntoView {
    view! { class=FRAME, <p class="hint">{children()}</p> }
}

/// What happened, what to do about it, and the exact words of whatever failed. `children` are the remedies.
#[component]
pub fn Notice(
    title: Text,
    advice: Text,
    #[prop(optional)] detail: String,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! { class=FRAME,
        <div class="notice" role="alert">
            <strong><Icon name="warning" />{title}</strong>
            <p>{advice}</p>
            <p class="detail" hidden=detail.is_empty()>{detail.clone()}</p>
            {children.map(|children| view! { <Row>{children()}</Row> })}
        </div>
    }
}

/// A place with nothing in it yet says what it is for, and offers the first action.
#[component]
pub fn Empty(title: Text, body: Text, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    view! { class=FRAME,
        <div class="empty">
            <div class="emblem">
                <Ornament name="halo" />
                <span class="fox"><Ornament name="fox" /></span>
            </div>
            <h2>{title}</h2>
            <p class="hint">{body}</p>
            {children.map(|children| children())}
        </div>
    }
}
