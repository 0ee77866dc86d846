//! The owner's side of the server: signing in, and what works.

mod doctor;
mod login;

use leptos::prelude::*;
use ui::{Empty, Frame, dynamic, server::has_server, t};

#[component]
pub fn ServerScreen() -> impl IntoView {
    view! { <Frame title=t("Server", "服务器") latin="CLAVIS" back="/backstage">{dynamic(contents)}</Frame> }
}

fn contents() -> AnyView {
    if has_server() {
        return view! { <login::Login /> }.into_any();
    }
    let body = t(
        "This copy of the app is on a static host. The kimi-room binary adds sync, the CLI bridges, speech and link cards.",
        "这份应用放在静态托管上。运行 kimi-room 程序，就能用上同步、命令行桥接、朗读和链接卡片。",
    );
    view! { <Empty title=t("There is no server here", "这里没有服务器") body /> }.into_any()
}
