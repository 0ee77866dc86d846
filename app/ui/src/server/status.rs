use leptos::prelude::*;

use super::SIGN_IN;
use crate::{Shared, maybe, styles::SERVER_STATUS, t};

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Status {
    #[default]
    Off,
    Synced,
    Waiting(u64),
    Copying {
        done: u64,
        total: u64,
    },
    /// How many have been copied so far.
    Pictures(u64),
    /// With the changes that are waiting.
    Offline(u64),
    SignedOut,
    Failed(String),
}

thread_local! {
    pub static STATUS: Shared<Status> = Shared::default();
}

/// A few quiet words, and nothing while sync is off.
#[component]
pub fn SyncStatus() -> impl IntoView {
    maybe(|| {
        let status = STATUS.with(Shared::get);
        let waiting = |count: &u64| {
            if *count == 1 {
                t("{} change waiting", "{} 条改动待同步")
            } else {
                t("{} changes waiting", "{} 条改动待同步")
            }
            .with(&[count])
        };
        let (tone, words) = match &*status {
            Status::Off => return None,
            Status::Synced => ("calm", t("Synced", "已同步").into()),
            Status::Waiting(count) => ("calm", waiting(count)),
            Status::Copying { done, total } => {
                ("calm", t("Syncing, {}%", "同步中 {}%").with(&[&(done * 100 / total.max(&1))]))
            }
            Status::Pictures(count) => ("calm", t("Syncing pictures: {}", "正在同步图片：{}").with(&[count])),
            Status::Offline(0) => ("away", t("Offline", "离线").into()),
            Status::Offline(count) => ("away", format!("{} · {}", t("Offline", "离线").get(), waiting(count))),
            Status::SignedOut => ("troubled", t("Sign in again", "请重新登录").into()),
            Status::Failed(_) => ("troubled", t("Sync has stopped", "同步出错了").into()),
        };
        let href = if *status == Status::SignedOut { SIGN_IN } else { "/backstage/ops" };
        Some(
            view! { class=SERVER_STATUS, <a class="status" href=href data-testid="sync-status" data-tone=tone>{words}</a> },
        )
    })
}
