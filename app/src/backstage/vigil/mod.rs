//! What the server does on its own: the loop, notifications, and the way in for other programs.

mod notifications;
mod runs;
mod terms;
mod tokens;

use leptos::{prelude::*, task::spawn_local};
use model::contents::SYNCING;
pub use notifications::drop_subscription;
use ui::{
    Empty, Frame, LinkButton, Notice, ReadError, Tone, complain, dynamic, live, maybe,
    server::{SIGN_IN, describe_error, has_server, is_signed_in, signed_in},
    t,
};

use crate::styles::BACKSTAGE_OPS_OPS as SHEET;

#[component]
pub fn LoopScreen() -> impl IntoView {
    view! { <Frame title=t("The loop", "守夜") latin="VIGILIA" back="/backstage" wide=true>{dynamic(contents)}</Frame> }
}

/// Makes a call, and says so if it fails.
fn ask<T>(call: impl Future<Output = Result<T, api::ApiError>> + 'static, then: impl FnOnce(T) + 'static) {
    spawn_local(async { signed_in(call).await.map_or_else(|error| complain(describe_error(error)), then) });
}

fn contents() -> AnyView {
    let body = t(
        "With the kimi-room server, your companion can keep a diary, print a morning paper and write to you first.",
        "有了 kimi-room 服务器，TA 就能写日记、印晨报，还会主动给你写信。",
    );
    if !has_server() {
        return view! { <Empty title=t("There is no server here", "这里没有服务器") body /> }.into_any();
    } else if !is_signed_in() {
        return view! { <Empty title=t("Sign in first", "请先登录") body><LinkButton label=t("Sign in", "登录") tone=Tone::Primary icon="key" href=SIGN_IN /></Empty> }.into_any();
    }
    let syncs = live(&[SYNCING], async |database| Ok(database.local(SYNCING).await?.is_some()));
    let is_unsynced = Signal::derive(move || syncs.value.get() == Some(false));
    let advice = t(
        "The loop, notifications and MCP work from what the server holds, so they need sync.",
        "守夜、通知和 MCP 用的都是服务器上的内容，所以需要先开启同步。",
    );
    view! { class=SHEET,
        <ReadError of=syncs.reading />
        {maybe(move || is_unsynced.get().then(|| view! {
            <Notice title=t("Sync is off", "同步还没有开启") advice><LinkButton label=t("Turn on sync", "去开启同步") href="/backstage/ops" /></Notice>
        }))}
        <div class="columns">
            <div class="column"><terms::TermsCard is_unsynced /><notifications::Notifications /></div>
            <div class="column"><runs::Runs is_unsynced /><tokens::Tokens /></div>
        </div>
    }
    .into_any()
}
