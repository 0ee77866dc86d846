//! Keeping what the person has made: sync, backups, moving in, space, and erasing this device.

mod backups;
mod erasing;
mod figures;
mod syncing;

use leptos::prelude::*;
pub use syncing::SyncCard;
use ui::{Card, DropZone, Frame, Hint, t};

use crate::styles::BACKSTAGE_OPS_OPS as SHEET;

#[component]
pub fn OpsScreen() -> impl IntoView {
    view! { class=SHEET,
        <Frame title=t("Keeping", "保管") latin="CVSTODIA" back="/backstage" wide=true>
            <div class="columns">
                <div class="column"><SyncCard /><backups::Backups /><MovingIn /></div>
                <div class="column"><figures::Space /><erasing::Erasing /></div>
            </div>
        </Frame>
    }
}

#[component]
fn MovingIn() -> impl IntoView {
    let formats = t(
        "A kimi-room backup, from here or the original; an export of ChatGPT or Claude; SillyTavern’s chats, cards and lorebooks; a calendar; a statement; a book. It is read on this device, and importing it twice adds nothing.",
        "这里或原版 kimi-room 的备份，ChatGPT、Claude 的导出，SillyTavern 的聊天、角色卡和世界书，日历，账单，书。文件只在这台设备上读取，重复导入不会多出内容。",
    );
    view! { <Card title=t("Moving in", "搬家")><Hint>{formats}</Hint><DropZone label=t("Choose or drop files", "选择或拖入文件") /></Card> }
}
