//! *Delete forever*, from the question to the sweeping.

use leptos::prelude::*;
use model::{
    forgetting::{self, Doom},
    profile::offers,
};
use sync::{LOGGED, Result};

use crate::{
    Button, Dialog, Hint, Occupation, ReadError, Row, Switch, Tone, attempt, commit, database, listed, live, maybe,
    store::announce, t, tell,
};

pub async fn sweep() -> Result<()> {
    let batch = forgetting::sweep(&database()).await?;
    if !batch.local.is_empty() {
        commit(&batch).await?;
    }
    Ok(())
}

async fn forget(doom: &Doom, takes_memories: bool) -> Result<()> {
    let (_occupation, outcome) = (Occupation::begin(), doom.carry_out(&database(), takes_memories).await);
    let keys = doom.memories.iter().chain(&doom.keys);
    let mut topics: Vec<String> =
        keys.filter_map(|key| key.split('/').next()).chain([LOGGED]).map(Into::into).collect();
    topics.dedup();
    announce(&topics);
    outcome.and(sweep().await)
}

#[component]
pub fn DeleteForever(
    collection: String,
    id: String,
    title: String,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let found = live(&[], move |database| {
        let (collection, id) = (collection.clone(), id.clone());
        async move { Ok((forgetting::doom(&database, &collection, &id).await?, offers(&database).await?.core.is_some())) }
    });
    let (takes_memories, is_working) = (RwSignal::new(true), RwSignal::new(false));
    let question = move |(doom, has_core): (Doom, bool)| {
        let count = |count: usize, words: crate::Text| (count > 0).then(|| words.with(&[&count]));
        let facts = [
            count(doom.messages, t("Messages that go with it: {}.", "随之删除的消息：{} 条。")),
            count(
                doom.spared,
                t(
                    "Messages that stay, because another branch has them: {}.",
                    "另一支仍在使用、因而保留的消息：{} 条。",
                ),
            ),
            count(
                doom.keepsakes,
                t("Keepsakes that were made of it, and stay: {}.", "由它做成、仍会保留的明信片：{} 张。"),
            ),
        ];
        let beyond = [
            Some(t("backups that you have saved", "你已保存的备份文件")),
            Some(t("a server’s daily snapshots, for a week", "服务器一周内的每日快照")),
            Some(t("whatever a model’s provider kept", "模型服务商留存的内容")),
            doom.was_in_a_cli
                .then_some(t("the CLI’s own transcript on the server", "服务器上命令行程序自己的会话记录")),
            has_core.then_some(t("what was written back to kimi-core", "已写回 kimi-core 的内容")),
        ];
        let beyond =
            beyond.into_iter().flatten().map(|words| words.get()).collect::<Vec<_>>().join(t("; ", "；").get());
        let has_memories = !doom.memories.is_empty();
        let delete = move || {
            let (doom, takes_memories) = (doom.clone(), takes_memories.get_untracked());
            is_working.set(true);
            attempt(async move {
                let outcome = forget(&doom, takes_memories).await;
                on_close.try_run(());
                outcome.map(|()| tell(t("Deleted forever.", "已永久删除。")))
            });
        };
        view! {
            {listed(facts.into_iter().flatten().map(|fact| view! { <p>{fact}</p> }))}
            {listed(has_memories.then(|| view! {
                <Switch label=t("Also the memories, diary pages and papers made from it", "连同由它生成的记忆、日记和小报") is_on=takes_memories on_toggle=move || takes_memories.update(|takes| *takes ^= true) />
            }))}
            <Hint>{t("It goes from this device, the server and every device that syncs, and cannot be restored. Out of reach: {}.", "它会从这台设备、服务器和所有同步的设备上消失，无法恢复。删不到的有：{}。").with(&[&beyond])}</Hint>
            <Row>
                <Button label=t("Cancel", "取消") on_press=on_close />
                <Button label=t("Delete forever", "永久删除") tone=Tone::Primary handle="confirm" disabled=is_working on_press=delete />
            </Row>
        }
    };
    view! {
        <Dialog title=t("Delete forever?", "永久删除？") on_close>
            <p><strong>{title}</strong></p>
            <ReadError of=found.reading />
            {maybe(move || found.value.get().map(question))}
        </Dialog>
    }
}
