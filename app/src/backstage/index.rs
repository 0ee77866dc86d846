use leptos::prelude::*;
use ui::{Frame, Icon, Ornament, Text, listed, t};

use crate::styles::BACKSTAGE_INDEX;

const DOORS: [(&str, &str, Text, Text); 7] = [
    ("settings", "settings", t("Settings", "设置"), t("Models, names, language, the foyer", "模型、名字、语言、门厅")),
    ("character", "person", t("Character", "人设"), t("Who your companion is", "你的伴侣是谁")),
    ("ops", "upload", t("Keeping", "保管"), t("Sync, backups and moving in", "同步、备份、搬家")),
    ("loop", "moon", t("The loop", "守夜"), t("Writing first, notifications, MCP", "主动写信、通知、MCP")),
    ("bin", "bin", t("The bin", "回收站"), t("Restore, or delete forever", "恢复，或永久删除")),
    ("login", "key", t("Server", "服务器"), t("Signing in, and what works", "登录，以及运行状况")),
    (
        "architecture",
        "map",
        t("Architecture", "去向"),
        t("Where your words are kept and sent", "你的话存在哪里、发往哪里"),
    ),
];

#[component]
pub fn IndexScreen() -> impl IntoView {
    let door = |(path, name, title, line): (&str, &'static str, Text, Text)| {
        view! { class=BACKSTAGE_INDEX,
            <a href=format!("/backstage/{path}")>
                <span class="medallion"><Ornament name="halo" /><Icon name /></span>
                <span class="title">{title}</span>
                <span class="line">{line}</span>
            </a>
        }
    };
    view! { class=BACKSTAGE_INDEX,
        <Frame title=t("Backstage", "后台") latin="POST SCAENAM" back="/room">
            <nav aria-label=t("Backstage", "后台")>{listed(DOORS.into_iter().map(door))}</nav>
            <Ornament name="vine" />
            <p>{concat!("kimi-room ", env!("CARGO_PKG_VERSION"), " · AGPL-3.0")}</p>
        </Frame>
    }
}
