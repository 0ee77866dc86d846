use leptos::{prelude::*, task::spawn_local};
use model::contents::{BACKED_UP_AT, SYNCED_AT, SYNCING, last_backup, unsent};
use sync::{DRAFTS, LOGGED, Log, time_of};
use ui::{
    Button, Card, Dialog, Hint, ReadError, Row, Switch, Tone, complain, erase_device, listed, live, maybe,
    server::is_signed_in, t,
};

use super::backups::{Export, Saver};
use ui::spell_instant;

#[component]
pub fn Erasing() -> impl IntoView {
    let is_asking = RwSignal::new(false);
    view! {
        <Card title=t("Leaving this device", "离开这台设备")>
            <Hint>{t("Removes every record, picture, draft and key from this browser, and signs it out. The server and your other devices keep theirs.", "从这个浏览器里清除所有记录、图片、草稿和密钥，并退出登录。服务器和你的其他设备不受影响。")}</Hint>
            <Row><Button label=t("Erase this device", "抹掉这台设备") icon="bin" on_press=move || is_asking.set(true) /></Row>
        </Card>
        {maybe(move || is_asking.get().then(|| view! { <Question is_asking /> }))}
    }
}

#[component]
fn Question(is_asking: RwSignal<bool>) -> impl IntoView {
    let facts = live(&[LOGGED, SYNCED_AT, SYNCING, BACKED_UP_AT], async |database| {
        let last_change = database.state().await?.heads.iter().filter_map(|head| time_of(&head.change)).max();
        let (unsent, backup) = (unsent(&database).await?, last_backup(&database).await?);
        let (keys, drafts) = (database.locals_under("key").await?.len(), database.locals_under(DRAFTS).await?.len());
        let facts = [
            Some(match backup {
                _ if unsent == 0 => {
                    t("Every record here is on your server too.", "这里的每条记录在你的服务器上都有。").into()
                }
                Some(at) if Some(at) >= last_change => {
                    t("Every record here is in your backup of {}.", "这里的每条记录都在 {} 的备份里。")
                        .with(&[&spell_instant(at)])
                }
                Some(at) => t(
                    "Changes that no server has: {}. Those since your backup of {} exist nowhere else.",
                    "有 {} 条改动不在任何服务器上。{} 的备份之后的那些，别处都没有。",
                )
                .with(&[&unsent, &spell_instant(at)]),
                None => t(
                    "Changes that exist nowhere else: {}. No server has them, and there is no backup.",
                    "有 {} 条改动别处都没有：不在服务器上，也没有备份。",
                )
                .with(&[&unsent]),
            })
            .filter(|_| last_change.is_some()),
            (keys > 0)
                .then(|| t("API keys, which are only here: {}.", "只存在这里的 API 密钥：{} 个。").with(&[&keys])),
            (drafts > 0)
                .then(|| t("Unsent drafts, which are only here: {}.", "只存在这里的草稿：{} 份。").with(&[&drafts])),
        ];
        Ok(facts.into_iter().flatten().collect::<Vec<_>>())
    });
    let (saver, with_keys) = (Saver::default(), RwSignal::new(false));
    let erase = || {
        spawn_local(async {
            let erased = async {
                if is_signed_in() && api::authenticate(api::Knock::SignOut { everywhere: false }).await.is_err() {
                    crate::backstage::vigil::drop_subscription().await?;
                    ui::server::forget_standing();
                }
                erase_device().await
            };
            if let Err(why) = erased.await {
                complain(t("This device could not be erased. ({})", "没能抹掉这台设备。（{}）").with(&[&why]));
            }
        });
    };
    view! {
        <Dialog title=t("Erase this device?", "抹掉这台设备？") on_close=move || is_asking.set(false)>
            <ReadError of=facts.reading />
            {ui::dynamic(move || listed(facts.value.get().into_iter().flatten().map(|fact| view! { <p>{fact}</p> })))}
            <Switch label=t("Put my API keys in it", "把 API 密钥也放进去") is_on=with_keys on_toggle=move || with_keys.update(|with| *with ^= true) />
            {saver.progress()}
            <Row>
                <Button label=t("Save a backup first", "先保存备份") tone=Tone::Primary icon="download" disabled=saver.is_working on_press=move || saver.save(Export::Backup { with_keys: with_keys.get_untracked() }) />
                <Button label=t("Erase", "抹掉") handle="confirm" disabled=saver.is_working on_press=erase />
            </Row>
        </Dialog>
    }
}
