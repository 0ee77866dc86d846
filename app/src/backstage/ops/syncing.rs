use leptos::prelude::*;
use model::contents::{Device, SYNCING, last_sync};
use sync::{Batch, Collection, Database, Edit, Log, Result, time_of};
use ui::{
    Card, Choice, Hint, LinkButton, Notice, ReadError, Row, Shared, attempt, commit, database, listed, live, maybe,
    server::{SIGN_IN, STATUS, Status, SyncStatus, has_server, is_signed_in},
    t,
};

use super::SHEET;
use crate::backstage::settings::ask_to_keep_storage;
use ui::spell_instant;

/// Enough for the person to tell their own devices apart.
fn device_name() -> String {
    let agent = window().navigator().user_agent().unwrap_or_default();
    let first =
        |names: &[(&str, &'static str)]| names.iter().find(|(sign, _)| agent.contains(sign)).map(|(_, name)| *name);
    let system = first(&[
        ("iPhone", "iPhone"),
        ("iPad", "iPad"),
        ("Android", "Android"),
        ("Macintosh", "Mac"),
        ("Windows", "Windows"),
        ("Linux", "Linux"),
    ]);
    let browser = first(&[
        ("Edg", "Edge"),
        ("Firefox", "Firefox"),
        ("FxiOS", "Firefox"),
        ("Chrom", "Chrome"),
        ("CriOS", "Chrome"),
        ("Safari", "Safari"),
    ]);
    system.into_iter().chain(browser).collect::<Vec<_>>().join(" · ")
}

fn turn(is_on: bool) {
    attempt(async move {
        let mut batch = Batch::default().with_local(SYNCING, is_on.then(String::new));
        if is_on {
            batch
                .edits
                .push(Edit::put(&database().replica_name().await?, &Device { name: device_name() })?.if_absent());
            ask_to_keep_storage();
        }
        commit(&batch).await.map(drop)
    });
}

/// Each device that has synced: its name, whether it is this one, and the time of its last change.
async fn devices(database: &Database) -> Result<Vec<(String, bool, i64)>> {
    let (heads, own) = (database.state().await?.heads, database.replica_name().await?);
    let described = database.slices(Device::NAME).all::<Device>().await?.into_iter().filter_map(|device| {
        Some((
            device.value.name,
            device.id == own,
            time_of(&heads.iter().find(|head| head.replica == device.id)?.change)?,
        ))
    });
    Ok(described.collect())
}

#[component]
pub fn SyncCard() -> impl IntoView {
    let found = live(&[SYNCING, model::contents::SYNCED_AT, Device::NAME], async |database| {
        Ok((
            database.local(SYNCING).await?.is_some(),
            last_sync(&database).await?.map(|(at, _)| at).filter(|at| *at > 0),
            devices(&database).await?,
        ))
    });
    let is_on = Memo::new(move |_| found.map(|(is_on, ..)| *is_on) == Some(true));
    let control = move || {
        match () {
        () if !has_server() => view! { <Hint>{t("Everything is in this browser only. Sync needs the kimi-room server.", "所有内容只在这个浏览器里。同步需要 kimi-room 服务器。")}</Hint> }.into_any(),
        () if !is_on.get() && !is_signed_in() => view! {
            <Hint>{t("Everything is in this browser only. Sign in to your server, and it can follow you between devices.", "所有内容只在这个浏览器里。登录你的服务器后，就能在设备之间同步。")}</Hint>
            <Row><LinkButton label=t("Sign in", "登录") icon="key" href=SIGN_IN /></Row>
        }.into_any(),
        () => view! {
            <Choice label=t("Keep everything in", "内容保存在") options=vec![t("This browser only", "仅这个浏览器"), t("My server too", "同步到服务器")]
                chosen=Signal::derive(move || usize::from(is_on.get())) on_choose=|index: usize| turn(index == 1) />
            <Hint>{t("Chats, rooms, pictures and settings follow you. API keys stay where you typed them. Switching either way loses nothing.", "聊天、房间、图片和设置都会跟着你走，API 密钥只留在输入它的设备上。来回切换不会丢任何东西。")}</Hint>
        }.into_any(),
    }
    };
    let failure = || {
        let Status::Failed(detail) = Status::clone(&STATUS.with(Shared::get)) else { return None };
        let advice = t(
            "Your changes are safe on this device, and are sent as soon as this is mended.",
            "你的改动都还在这台设备上，问题解决后会自动发送。",
        );
        Some(view! { <Notice title=t("Sync has stopped", "同步出错了") advice detail /> })
    };
    let figures = move || {
        let (_, synced_at, devices) = found.value.get()?;
        let device = |(name, is_this, at): (String, bool, i64)| {
            let name = if is_this { t("{} (this one)", "{}（本机）").with(&[&name]) } else { name };
            view! { class=SHEET, <div data-testid="device"><dt>{name}</dt><dd>{t("last wrote {}", "最近写入 {}").with(&[&spell_instant(at)])}</dd></div> }
        };
        Some(
            view! { class=SHEET, <dl><div><dt>{t("Last sync", "上次同步")}</dt><dd>{spell_instant(synced_at?)}</dd></div>{listed(devices.into_iter().map(device))}</dl> },
        )
    };
    view! {
        <Card title=t("Sync", "同步")>
            <ReadError of=found.reading />
            {ui::dynamic(control)}
            {maybe(move || is_on.get().then(|| view! { <Row><SyncStatus /></Row> }))}
            {maybe(failure)}
            {maybe(figures)}
        </Card>
    }
}
