//! What the person needs to know at the foot of a conversation. None of it is ever stored or sent.

use leptos::prelude::*;
use model::chat::{Outcome, Role};
use ui::{Button, Hint, Notice, Row, dynamic, maybe, t};

use super::{
    editor::UnfinishedEdit,
    troubles::{trouble_notice, truncation_notice, two_ways_notice},
};
use crate::{
    engine::{Ask, Phase},
    session::Session,
};

pub fn notices() -> impl IntoView {
    ui::remembering::keep_library_fresh();
    let session = Session::current();
    let phase = Memo::new(move |_| session.activity().map_or(Phase::Idle, |activity| *activity.phase.get()));
    let trouble = Memo::new(move |_| session.activity().and_then(|activity| Option::clone(&activity.trouble.get())));
    let waiting = move || match phase.get() {
        Phase::Stalled => {
            let advice = t(
                "Nothing has come for 20 seconds. Go on waiting, or stop and try again.",
                "已经 20 秒没有动静了。可以继续等，也可以停止后重试。",
            );
            view! { <Notice title=t("The model has gone quiet", "模型没有动静") advice /> }.into_any()
        }
        Phase::Cooling(seconds) => {
            status(t("Waiting {} s, as the provider asked.", "按服务商的要求，等待 {} 秒。").with(&[&seconds]))
        }
        Phase::Queued => status(
            t("This will be sent when the reply in the other tab has ended.", "等另一个标签页里的回复结束后就会发送。")
                .into(),
        ),
        Phase::ClosingOut => status(t("Finding a title for this window…", "正在为这一窗起标题…").into()),
        Phase::Saving | Phase::Replying => ().into_any(),
        Phase::Idle if trouble.with(Option::is_some) => ().into_any(),
        Phase::Idle => view! { <LooseEnds /> }.into_any(),
    };
    view! {
        {maybe(move || trouble.get().map(trouble_notice))}
        {waiting}
        <TwoWays />
        <UnfinishedEdit />
    }
}

fn status(words: String) -> AnyView {
    view! { <div role="status"><Hint>{words}</Hint></div> }.into_any()
}

pub(super) fn again(session: Session, ask: Ask) -> impl IntoView {
    view! { <Button label=t("Try again", "重试") icon="again" handle="retry" on_press=move || session.ask(ask.clone()) /> }
}

/// What the last stored message leaves to be done, which also holds after a reload.
#[component]
fn LooseEnds() -> impl IntoView {
    let session = Session::current();
    let last = Memo::new(move |_| {
        let line = session.shown.map(|shown| shown.page.lines.last().filter(|_| shown.is_at_end).cloned()).flatten()?;
        let message = line.message.value;
        let truncated_to =
            message.receipt.filter(|receipt| receipt.was_truncated).and_then(|receipt| receipt.usage.context);
        Some((line.message.id, message.parent, message.role, message.outcome, truncated_to))
    });
    dynamic(move || match last.get().filter(|_| session.has_model.get()) {
        Some((id, _, Role::User, ..)) => {
            let ask = move || session.ask(Ask { parent: Some(id.clone()), ..Ask::default() });
            view! { <Row><Button label=t("Ask for a reply", "请 TA 回复") tone=ui::Tone::Quiet icon="again" handle="retry" on_press=ask /></Row> }.into_any()
        }
        Some((id, parent, _, Outcome::CutOff | Outcome::Failed, _)) => {
            view! { <Row>{again(session, Ask { parent, displaced: Some(id), ..Ask::default() })}</Row> }.into_any()
        }
        Some((.., Some(read))) => truncation_notice(read).into_any(),
        _ => ().into_any(),
    })
}

/// Two tabs or devices each went on from the same place.
#[component]
fn TwoWays() -> impl IntoView {
    let session = Session::current();
    let other = Memo::new(move |_| {
        let others =
            session.shown.map(|shown| (shown.thread.other_versions::<String>("head"), shown.thread.value.head.clone()));
        let (others, head) = others?;
        others.ok()?.into_iter().filter_map(|(_, other)| other).find(|other| Some(other) != head.as_ref())
    });
    maybe(move || other.get().map(two_ways_notice))
}
