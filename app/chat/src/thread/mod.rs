//! The scrolling conversation.

mod actions;
mod bubble;
mod card;
mod editor;
mod incoming;
mod line;
mod notices;
mod recalled;
mod scroller;
mod troubles;

use leptos::{html, prelude::*};
use ui::{Empty, IconButton, LinkButton, ReadError, Tone, keyed_list, maybe, setting, t};

pub use self::{
    actions::{Actions, confirm_rewind, reveal},
    bubble::tool_row,
    card::link_card,
    editor::editor,
    incoming::incoming,
    notices::notices,
    recalled::recalled,
};
use self::{line::LineView, scroller::Scroller};
use crate::{later, session::Session, styles::THREAD_LIST, switcher::SET_UP};

#[component]
pub fn ThreadView() -> impl IntoView {
    let session = Session::current();
    let (frame, content) = (NodeRef::<html::Div>::new(), NodeRef::<html::Div>::new());
    let scroller = Scroller::new(session, frame, content);
    let shows_avatars = setting(|settings| settings.shows_avatars);
    let keys = move || {
        let key = |line: &model::chat::Line| {
            (
                line.message.id.clone(),
                line.candidates.len(),
                line.message.value.text.len() + usize::from(line.message.value.link.is_some()),
            )
        };
        session.shown.map(|shown| shown.page.lines.iter().map(key).collect::<Vec<_>>()).unwrap_or_default()
    };
    let line = move |(id, ..): (String, usize, usize)| {
        let line =
            session.shown.peek(|shown| shown.page.lines.iter().find(|line| line.message.id == id).cloned()).flatten();
        line.map_or_else(|| ().into_any(), |line| view! { <LineView line /> }.into_any())
    };
    let is_empty = Memo::new(move |_| {
        session.profiles.map(|_| ()).is_some()
            && !session.is_busy.get()
            && session.shown.map(|shown| shown.page.lines.is_empty()) == Some(true)
    });
    let is_at_end = Memo::new(move |_| session.shown.map(|shown| shown.is_at_end) == Some(true));
    view! { class=THREAD_LIST,
        <div class="view">
            <div class="scroller" node_ref=frame data-testid="thread" role="region" aria-label=t("Conversation", "对话") tabindex="0" on:scroll=move |_| scroller.scrolled()>
                <div class="content" node_ref=content data-avatars=move || shows_avatars.get().then_some("")>
                    {maybe(move || is_empty.get().then(|| welcome(session.has_model.get())))}
                    {keyed_list(keys, |(id, candidates, size)| format!("{id} {candidates} {size}"), line)}
                    {maybe(move || is_at_end.get().then(later::incoming))}
                    <div class="notices">
                        <ReadError of=session.shown.reading />
                        {later::notices}
                    </div>
                </div>
            </div>
            <div class="to-end" hidden=move || scroller.is_following.get()>
                <IconButton icon="down" label=t("To the newest message", "回到最新消息") handle="to-end" on_press=move || session.go_to_end() />
            </div>
        </div>
    }
}

fn welcome(has_model: bool) -> AnyView {
    if has_model {
        let body =
            t("Say anything at all. Every word is kept on this device.", "想说什么都可以。每一个字都留在这台设备上。");
        return view! { <Empty title=t("The lamp is lit", "灯已经点上了") body /> }.into_any();
    }
    let body = t(
        "Your companion speaks through a model of your choice. Give its address and your key, which stays on this device.",
        "你的伴侣借你选的模型说话。填好它的地址和你的密钥就行，密钥只留在这台设备上。",
    );
    view! {
        <Empty title=t("Give them a voice", "先给 TA 一个声音") body>
            <LinkButton label=t("Set up a model", "配置模型") tone=Tone::Primary icon="key" href=SET_UP />
        </Empty>
    }
    .into_any()
}
