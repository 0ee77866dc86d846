use leptos::{html, prelude::*, task::spawn_local};
use leptos_router::{
    NavigateOptions,
    hooks::{use_navigate, use_query_map},
};
use ui::{
    browser::{files_of, keep_while_shown, listen, logged, next_frame},
    screen_title, setting, t,
};

use crate::{
    composer::Composer, cost_bar::CostBar, draft::Draft, header::Header, later, scenery::Scenery, session::Session,
    styles::SCREEN, thread::ThreadView,
};

#[component]
pub fn ChatScreen() -> impl IntoView {
    screen_title(t("Chat", "聊天"));
    let (query, navigate) = (use_query_map(), use_navigate());
    let session = Session::new(query.get_untracked().get("thread"));
    let draft = Draft::new(session);
    provide_context(session);
    provide_context(draft);
    later::fetch_once_ready();
    Effect::new(move || {
        // A link is followed once. After that the address is plain `/chat`, which is whichever thread is open.
        let query = query.get();
        if let Some(thread) = query.get("thread") {
            session.open(thread.clone());
            query.get("message").into_iter().for_each(|message| later::reveal(session, thread.clone(), message));
            let navigate = navigate.clone();
            spawn_local(async move {
                // Not before the router has made this page's own entry in the browser's history.
                next_frame().await;
                if !session.stretch.is_disposed() {
                    navigate("/chat", NavigateOptions { replace: true, scroll: false, ..NavigateOptions::default() });
                }
            });
        }
    });

    let root = NodeRef::<html::Main>::new();
    fit_above_keyboard(root);
    let text_size = setting(|settings| settings.text_size);
    let take_drop = move |event: web_sys::DragEvent| {
        let files = files_of(event.data_transfer().and_then(|transfer| transfer.files()));
        if !files.is_empty() {
            event.prevent_default();
            later::attach_files(draft, files);
        }
    };
    view! { class=SCREEN,
        <main class="chat" node_ref=root data-text-size=move || text_size.get() on:dragover=|event| event.prevent_default() on:drop=take_drop>
            <Scenery />
            <div class="top">
                <Header />
                <CostBar />
            </div>
            <ThreadView />
            <Composer />
        </main>
    }
}

/// iOS lays its keyboard over the page and leaves the page's height alone.
fn fit_above_keyboard(root: NodeRef<html::Main>) {
    keep_while_shown(move || {
        let (root, viewport) = (root.get()?, window().visual_viewport()?);
        let measured = viewport.clone();
        let fit =
            move |_| {
                let whole = document().document_element().map_or(0, |page| page.client_height());
                let is_covered = measured.scale() <= 1.01 && measured.height() < f64::from(whole - 80);
                let style = web_sys::HtmlElement::style(&root);
                for (property, pixels) in
                    [("height", measured.height()), ("top", measured.offset_top()), ("--safe-bottom", 0.0)]
                {
                    logged(style.set_property(
                        property,
                        &if is_covered { format!("{}px", pixels as i32) } else { String::new() },
                    ));
                }
            };
        Some(["resize", "scroll"].map(|name| listen(&viewport, name, fit.clone())))
    });
}
