//! A stored message, with what stands above it and the controls below.

use leptos::prelude::*;
use model::{
    chat::{Line, Role, depth_of, lone_link},
    time::{Zone, spell_day},
};
use ui::{IconButton, LocalZone, Shared, browser::Swipe, dynamic, language, listed, maybe, t};
use wasm_bindgen::JsCast;

use super::{
    actions::Actions,
    bubble::{Bubble, Source, footnotes},
};
use crate::{draft::Draft, later, listening::HEARD, session::Session, styles::THREAD_LINE};

#[component]
pub fn LineView(line: Line) -> impl IntoView {
    let session = Session::current();
    let (depth, at, follows) = (depth_of(&line.message.id), line.message.value.at, line.follows);
    let (is_reply, notes) = (line.message.value.role == Role::Assistant, footnotes(&line.message.value));
    let link = lone_link(&line.message.value.text).filter(|_| !is_reply);
    let (is_link, link) =
        (link.is_some(), link.map(|url| (url.to_owned(), line.message.value.link.clone().unwrap_or_default())));
    let line = StoredValue::new(line);
    let actions = Actions { session, draft: Draft::current(), line };
    let (is_editing, swipe) = (RwSignal::new(false), Swipe::default());

    let divider = move || {
        let day = LocalZone.local(at).date();
        let is_new_day = follows.is_none_or(|before| LocalZone.local(before).date() != day);
        is_new_day
            .then(|| view! { class=THREAD_LINE, <p class="divider" data-testid="day">{spell_day(day, language())}</p> })
    };
    let is_cut = Memo::new(move |_| {
        let cut = session.shown.map(|shown| shown.thread.value.cut).flatten().filter(|cut| cut.depth == depth);
        cut.is_some_and(|cut| session.model().is_some_and(|(profile, _)| profile.value.budget == Some(cut.budget)))
    });
    let cut = move || {
        let words = t("The model is sent what follows this line", "从这里往下的内容会发送给模型");
        is_cut.get().then(|| view! { class=THREAD_LINE, <p class="divider cut" data-testid="cut">{words}</p> })
    };
    let touched = move |event: web_sys::PointerEvent| {
        let is_in_scroller = event.target().is_some_and(|target| {
            matches!(target.unchecked_into::<web_sys::Element>().closest("pre, table, textarea"), Ok(Some(_)))
        });
        // A mouse that drags is selecting text.
        if event.pointer_type() != "mouse" && !is_in_scroller {
            swipe.start(&event);
        }
    };
    let source = Source::new(move |read| line.try_with_value(|line| read(&line.message.value)).unwrap_or_default());
    view! { class=THREAD_LINE,
        <article data-depth=depth data-testid="message" on:pointerdown=touched on:pointerup=move |event| swipe.end(&event).into_iter().for_each(|step| later::turn(actions, step))>
            {maybe(cut)}
            {maybe(divider)}
            <Bubble source is_hidden=Signal::derive(move || is_link || is_editing.get())>
                {maybe(move || link.clone().filter(|_| !is_editing.get()).map(|(url, card)| later::link_card(url, card)))}
                {maybe(move || is_editing.get().then(|| later::editor(line.with_value(|line| line.message.clone()), is_editing)))}
                {notes}
                <Controls actions is_reply is_editing />
            </Bubble>
        </article>
    }
}

#[component]
fn Controls(actions: Actions, is_reply: bool, is_editing: RwSignal<bool>) -> impl IntoView {
    let (position, count) = actions.position();
    let is_asking = RwSignal::new(false);
    let arrows = (count > 1).then(|| {
        view! { class=THREAD_LINE,
            <span class="candidates">
                <IconButton icon="back" label=t("Previous version", "上一个版本") handle="previous" disabled={position == 0} on_press=move || later::turn(actions, -1) />
                <span data-testid="candidates">{format!("{}/{count}", position + 1)}</span>
                <IconButton icon="forward" label=t("Next version", "下一个版本") handle="next" disabled={!is_reply && position + 1 == count} on_press=move || later::turn(actions, 1) />
            </span>
        }
    });
    let listen = move || {
        let is_heard =
            actions.line.with_value(|line| HEARD.with(Shared::get).as_ref().as_ref() == Some(&line.message.id));
        let (icon, label) =
            if is_heard { ("stop", t("Stop reading", "停止朗读")) } else { ("listen", t("Listen", "听")) };
        view! { <IconButton icon label handle="listen" on_press=move || later::listen(actions) /> }
    };
    let for_replies = is_reply.then(|| {
        view! {
            {dynamic(listen)}
            <IconButton icon="fork" label=t("Fork from here", "从这里分叉") handle="fork" on_press=move || later::fork(actions) />
            <IconButton icon="rewind" label=t("Rewind to before this", "回拨到这之前") handle="rewind" on_press=move || is_asking.set(true) />
            <IconButton icon="again" label=t("Another reply", "重新生成") handle="regenerate" on_press=move || later::regenerate(actions) />
            {maybe(move || is_asking.get().then(|| later::confirm_rewind(actions, is_asking)))}
        }
    });
    view! { class=THREAD_LINE,
        <div class="controls" hidden=move || is_editing.get()>
            <IconButton icon="copy" label=t("Copy", "复制") handle="copy" on_press=move || later::copy(actions) />
            <IconButton icon="star" label=t("Keep as a keepsake", "留作信物") handle="keep" on_press=move || later::keep(actions) />
            {listed(for_replies)}
            <IconButton icon="edit" label=t("Edit", "编辑") handle="edit" on_press=move || is_editing.set(true) />
            {listed(arrows)}
        </div>
    }
}
