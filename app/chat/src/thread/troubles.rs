//! Each thing that can go wrong in a conversation, with its remedy.

use leptos::prelude::*;
use llm::{Cause, Failure};
use model::{
    chat::{Thread, bring_on_path},
    profile::Profile,
};
use sync::{Edit, Record};
use ui::{
    Button, LinkButton, Notice, attempt, commit, database, models::FailureNotice, save, server::SIGN_IN, t, tell,
};

use super::notices::again;
use crate::{
    engine::{Ask, Trouble, save_again},
    session::Session,
    switcher::SET_UP,
};

/// A budget is never set below this, however small the prompt that overflowed.
const SMALLEST_BUDGET: u32 = 500;

pub fn trouble_notice(trouble: Trouble) -> AnyView {
    let session = Session::current();
    match trouble {
        Trouble::Model { failure, retry, estimate } => model_notice(session, failure, retry, estimate),
        Trouble::Read { error, retry } => {
            let advice = t("Your message is saved, and can still be answered.", "你的消息已保存，仍然可以请 TA 回复。");
            view! { <Notice title=t("The conversation could not be read", "没能读取对话") advice detail=error.to_string()>{again(session, retry)}</Notice> }.into_any()
        }
        Trouble::LineUnsaved(error) => {
            let advice = t(
                "It was not sent, and is still where you typed it. Check that this device has space, then send it again.",
                "消息没有发出，仍留在输入框里。请确认设备还有存储空间，然后再发一次。",
            );
            view! { <Notice title=t("Your message could not be saved", "没能保存你的消息") advice detail=error.to_string() /> }.into_any()
        }
        Trouble::ReplyUnsaved(error) => {
            let advice = t(
                "It is only on this screen. Free some space, then save it again.",
                "它现在只在屏幕上。请腾出一些存储空间，然后重新保存。",
            );
            view! {
                <Notice title=t("This reply could not be saved", "没能保存这条回复") advice detail=error.to_string()>
                    <Button label=t("Save it again", "重新保存") on_press=move || session.id.get_untracked().iter().for_each(|id| save_again(id)) />
                </Notice>
            }
            .into_any()
        }
    }
}

fn model_notice(session: Session, failure: Failure, retry: Ask, estimate: u64) -> AnyView {
    let ask = retry.clone();
    let remedy = match failure.cause {
        Cause::ContextTooLong => budget_button(session, estimate * 2 / 3, Some(ask)).into_any(),
        Cause::PicturesRefused => {
            let without = move || session.ask(Ask { without_pictures: true, ..ask.clone() });
            view! { <Button label=t("Send without pictures", "不带图片发送") on_press=without /> }.into_any()
        }
        Cause::SignedOut => view! { <LinkButton label=t("Sign in", "登录") href=SIGN_IN /> }.into_any(),
        Cause::BridgeTrouble | Cause::NotLoggedIn => {
            view! { <LinkButton label=t("Check the server", "检查服务器") href=SIGN_IN /> }.into_any()
        }
        Cause::CutOff
        | Cause::ServerAway
        | Cause::RateLimited
        | Cause::ProviderTrouble
        | Cause::Empty
        | Cause::Refused
        | Cause::NoCredit => ().into_any(),
        _ => view! { <LinkButton label=t("Model settings", "模型设置") href=SET_UP /> }.into_any(),
    };
    view! { <FailureNotice failure>{remedy}{again(session, retry)}</FailureNotice> }.into_any()
}

/// Gives the profile a budget, and then asks again if there is something to ask.
fn budget_button(session: Session, tokens: u64, ask: Option<Ask>) -> impl IntoView {
    let budget = u32::try_from(tokens).unwrap_or(u32::MAX).max(SMALLEST_BUDGET);
    let set = move || {
        let (Some((profile, _)), ask) = (untrack(|| session.model()), ask.clone()) else { return };
        attempt(async move {
            commit(&Edit::field::<Profile>(&profile.id, "budget", &budget)?.into()).await?;
            tell(
                t(
                    "This model now has a budget of {} tokens. You can change it in settings.",
                    "这个模型的预算已设为 {} token，可以在设置里修改。",
                )
                .with(&[&budget]),
            );
            ask.into_iter().filter(|_| !session.stretch.is_disposed()).for_each(|ask| session.ask(ask));
            Ok(())
        });
    };
    view! { <Button label=t("Send only the recent part", "只发送最近的部分") handle="set-budget" on_press=set /> }
}

pub fn truncation_notice(tokens_read: u64) -> impl IntoView {
    let session = Session::current();
    let advice = t(
        "It reported reading far less than was sent, so it may have missed the start, and the persona. Raise its context size, or set a budget.",
        "它报告读到的内容比发送的少很多，可能漏掉了开头和人设。请调大它的上下文长度，或设一个预算。",
    );
    view! { <Notice title=t("The endpoint seems to have cut the conversation", "端点似乎截断了对话") advice>{budget_button(session, tokens_read * 3 / 4, None)}</Notice> }
}

pub fn two_ways_notice(other_head: String) -> impl IntoView {
    let session = Session::current();
    let settle = |thread: &Record<Thread>| Edit::field::<Thread>(&thread.id, "head", &thread.value.head);
    let stay = move || session.thread().iter().for_each(|thread| save(settle(thread)));
    let cross = move || {
        let (Some(thread), other) = (session.thread_if_idle(), other_head.clone()) else { return };
        attempt(async move {
            let database = database();
            commit(&settle(&thread)?.into()).await?;
            commit(&bring_on_path(&database, &database.get_or_default(&thread.id).await?, &other).await?).await?;
            session.go_to_end();
            Ok(())
        });
    };
    let advice = t(
        "It went on in two places at once. Both are kept, behind the arrows where they part.",
        "它同时在两个地方继续了。两支都保留着，在分开的地方可以用箭头切换。",
    );
    view! {
        <Notice title=t("This conversation went two ways", "这段对话分成了两支") advice>
            <Button label=t("Show the other", "看另一支") on_press=cross />
            <Button label=t("Stay on this one", "留在这一支") on_press=stay />
        </Notice>
    }
}
