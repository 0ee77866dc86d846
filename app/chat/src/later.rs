//! What the first sight of the chat does not need: sending, menus, dialogs and the handling of failures. It is one
//! chunk, fetched once the page is usable, or sooner if it is called for.

use leptos::{
    prelude::*,
    task::spawn_local,
    wasm_split::{SplitLoaderError, wasm_split},
};
use model::{
    chat::{LinkCard, Message, ToolCall},
    picture::Picture,
};
use sync::Record;
use ui::{Shared, complain, is_ready, t};
use web_sys::File;

use crate::{
    attaching, cost_details, dictation,
    draft::Draft,
    drawer,
    engine::{self, Line},
    rename,
    session::Session,
    switcher,
    thread::{self, Actions},
};

/// Gives each function a stand-in of the same name. An action waits for the chunk; a view appears when it is here.
macro_rules! deferred {
    (actions { $($action:ident($($a:ident: $a_type:ty),*) => $act:expr;)* } views { $($view:ident($($v:ident: $v_type:ty),*) => $draw:path;)* }) => {
        #[derive(Clone, Copy)]
        struct Chunk {
            $($action: fn($($a_type),*),)*
            $($view: fn($($v_type),*) -> AnyView,)*
        }

        static WHOLE: Chunk = Chunk { $($action: $act,)* $($view: |$($v),*| $draw($($v),*).into_any(),)* };

        $(pub fn $action($($a: $a_type),*) {
            once_loaded(Box::new(move |chunk| (chunk.$action)($($a),*)));
        })*

        $(pub fn $view($($v: $v_type),*) -> AnyView {
            if_loaded().map_or_else(|| ().into_any(), |chunk| untrack(|| (chunk.$view)($($v),*)))
        })*
    };
}

deferred! {
    actions {
        say(thread: String, line: Line, on_stored: Box<dyn FnOnce()>) => engine::say;
        reveal(session: Session, thread: String, message: String) => thread::reveal;
        copy(actions: Actions) => |actions| actions.if_still_shown(Actions::copy);
        listen(actions: Actions) => |actions| actions.if_still_shown(Actions::listen);
        keep(actions: Actions) => |actions| actions.if_still_shown(Actions::keep);
        greet_server() => || ui::attempt(ui::server::refresh_offers());
        regenerate(actions: Actions) => |actions| actions.if_still_shown(Actions::regenerate);
        fork(actions: Actions) => |actions| actions.if_still_shown(Actions::fork);
        turn(actions: Actions, step: i32) => |actions, step| actions.if_still_shown(|actions| actions.turn(step));
        attach_files(draft: Draft, files: Vec<File>) => attaching::attach_files;
    }
    views {
        drawer(open: RwSignal<bool>) => drawer::drawer;
        rename(open: RwSignal<bool>) => rename::rename_open_thread;
        cost_details(open: RwSignal<bool>) => cost_details::cost_details;
        picture_picker(open: RwSignal<bool>) => attaching::picker;
        attachments(pictures: Memo<Vec<Picture>>) => attaching::attachments;
        editor(message: Record<Message>, open: RwSignal<bool>) => thread::editor;
        confirm_rewind(actions: Actions, open: RwSignal<bool>) => thread::confirm_rewind;
        dictation() => dictation::dictation;
        link_card(url: String, card: LinkCard) => thread::link_card;
        sync_status() => ui::server::SyncStatus;
        recalled(keys: Vec<String>, open: RwSignal<bool>) => thread::recalled;
        model_list() => switcher::model_list;
        notices() => thread::notices;
        tool_row(tool: ToolCall) => thread::tool_row;
        incoming() => thread::incoming;
    }
}

#[wasm_split(later, wasm_split_path = ::leptos::wasm_split, fallible)]
fn load() -> Result<Chunk, SplitLoaderError> {
    Ok(ui::in_browser(|| WHOLE))
}

/// Makes the calling chunk share all of this one.
pub fn take_in_later() {
    std::hint::black_box(&WHOLE);
}

thread_local! {
    static CHUNK: Shared<Option<Chunk>> = Shared::default();
}

pub fn fetch_once_ready() {
    Effect::new(|| {
        if is_ready() {
            greet_server();
        }
    });
}

fn once_loaded(then: Box<dyn FnOnce(Chunk)>) {
    match *CHUNK.with(Shared::peek) {
        Some(chunk) => then(chunk),
        None => spawn_local(async {
            let Ok(chunk) = load().await else {
                let message = t(
                    "Part of the chat could not be fetched, so it cannot send yet. Check your connection and try again.",
                    "聊天的一部分没能下载，暂时还不能发送。请检查网络后重试。",
                );
                return complain(message);
            };
            CHUNK.with(|kept| kept.peek().is_none().then(|| kept.set(Some(chunk))));
            then(chunk);
        }),
    }
}

fn if_loaded() -> Option<Chunk> {
    *CHUNK.with(Shared::get)
}
