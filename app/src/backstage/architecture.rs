//! Where this deployment's data and requests go, drawn from its real settings.

use leptos::prelude::*;
use model::profile::{Profile, stored_key};
use sync::Collection;
use ui::{
    Frame, Icon, ReadError, Text, browser::page_fact, listed, live, maybe, models::profiles, server::is_signed_in,
    settings, t,
};

use crate::styles::BACKSTAGE_ARCHITECTURE;

#[component]
pub fn ArchitectureScreen() -> impl IntoView {
    view! { <Frame title=t("Architecture", "去向") latin="FABRICA" back="/backstage"><Map /></Frame> }
}

fn place(name: &'static str, kind: Text, address: String, what: Text) -> impl IntoView {
    view! { class=BACKSTAGE_ARCHITECTURE,
        <li data-testid="destination">
            <span class="medallion"><Icon name /></span>
            <div>
                <h2>{kind}</h2>
                <p class="address">{address}</p>
                <p>{what}</p>
            </div>
        </li>
    }
}

#[component]
fn Map() -> impl IntoView {
    let models = live(&[Profile::NAME, "key"], async |database| {
        let mut models = Vec::new();
        for profile in profiles(database.clone()).await? {
            let has_key = !stored_key(&database, &profile).await?.is_empty();
            models.extend(profile.value.address().map(|address| (address.origin, has_key)));
        }
        Ok(models)
    });
    let model = |(origin, has_key)| {
        let what = match has_key {
            true => t(
                "While it is the chosen model, it is sent your key, the persona, the local time, the open conversation with its pictures, and what is recalled from your memories, rooms and other chats, straight from this browser.",
                "选用它时，你的密钥、人设、当地时间、当前对话连同图片，以及从记忆、房间和其他聊天里想起的内容，会由浏览器直接发给它。",
            ),
            false => t(
                "While it is the chosen model, it is sent the persona, the local time, the open conversation with its pictures, and what is recalled from your memories, rooms and other chats, straight from this browser. It has no key.",
                "选用它时，人设、当地时间、当前对话连同图片，以及从记忆、房间和其他聊天里想起的内容，会由浏览器直接发给它。没有密钥。",
            ),
        };
        place("cloud", t("A model", "模型"), origin, what)
    };
    let weather = move || {
        let what = t(
            "When the foyer opens or you ask for a paper, it is sent your chosen place, to about a kilometre.",
            "打开门厅或要一份小报时，会把你选的地点（精确到约一公里）发给它。",
        );
        settings(|settings| settings.place.is_some())
            .then(|| place("cloudy", t("The weather", "天气"), "https://api.open-meteo.com".into(), what))
    };
    let bridges = move || {
        let what = t(
            "While one of them is the chosen model, the persona, the local time, the open conversation with its pictures and what is recalled go through your server to its provider. A CLI keeps a transcript of its own on the server.",
            "选用其中之一时，人设、当地时间、当前对话连同图片，以及想起的内容，会经你的服务器发给它的服务商。命令行程序还会在服务器上留下自己的会话记录。",
        );
        let names = "Claude Code · Codex · Kimi Code · Gateway";
        is_signed_in().then(|| place("cloud", t("The server’s models", "服务器上的模型"), names.into(), what))
    };
    let kimi_core = move || {
        let what = t(
            "If your server is set up with it, it is sent finished turns and approved memories. With its context on, it is also sent your newest message as a search. Threads that are off the record are left out, unless it is also where sync keeps everything.",
            "如果你的服务器配置了它，完成的对话和已通过的记忆会写回给它；开启上下文后，你最新的消息还会发给它用于检索。不留记录的对话不会发送，除非同步的内容也存在它那里。",
        );
        is_signed_in().then(|| place("star", t("Long-term memory", "长期记忆"), "kimi-core".into(), what))
    };
    let speech = move || {
        let what = t(
            "If your server is set up with one, it is sent a reply’s text when you press Listen.",
            "如果你的服务器配置了它，点“听”时，那条回复的文字会发给它。",
        );
        is_signed_in()
            .then(|| place("listen", t("A speech service", "朗读服务"), "ElevenLabs / SPEECH_URL".into(), what))
    };
    let links = move || {
        let what = t(
            "When you send a link alone, your server fetches that page and its picture to make a card.",
            "单独发送一个链接时，你的服务器会去取那个页面和它的图片，做成卡片。",
        );
        is_signed_in().then(|| place("share", t("A linked site", "链接的网站"), "https://…".into(), what))
    };
    let on_its_own = move || {
        let looping = t(
            "If you turn it on, your server sends its model the persona and the last few days, as far as you have shared them, while you are away. It also asks Open-Meteo about the night sky at your chosen place.",
            "开启后，即使你不在，服务器也会把人设和最近几天里你分享过的内容发给它的模型，还会向 Open-Meteo 查询你所选地点的夜空。",
        );
        let pushing = t(
            "If you turn them on, each goes through your browser maker’s push service, encrypted. That service learns this site’s address and when one is sent, and not what it says.",
            "开启后，每条通知都会加密，经浏览器厂商的推送服务送达。那个服务只知道这个网站的地址和什么时候发了通知，不知道内容。",
        );
        let serving = t(
            "A program that you give a token, or run on the server, can read the persona and whatever you have shared, and sends it to its own model.",
            "拿到令牌或在服务器上运行的程序，可以读到人设和你分享过的内容，并发给它自己的模型。",
        );
        let places = [
            ("moon", t("The loop", "守夜"), "/backstage/loop", looping),
            ("send", t("Notifications", "通知"), "Apple · Google · Mozilla · Microsoft", pushing),
            ("tool", t("Other programs", "其他程序"), "/mcp", serving),
        ];
        is_signed_in()
            .then(|| listed(places.map(|(icon, kind, address, what)| place(icon, kind, address.into(), what))))
    };
    let host = if page_fact("host").as_deref() == Some("static") {
        t("A static host", "静态托管")
    } else {
        t("The kimi-room server", "kimi-room 服务器")
    };
    let sent_to_host = if page_fact("host").as_deref() == Some("static") {
        t(
            "Hands this browser the app’s own code, art and fonts. It is sent nothing that you write.",
            "只把应用自己的代码、图画和字体交给浏览器。你写的任何内容都不会发给它。",
        )
    } else {
        t(
            "Hands this browser the app’s own code, art and fonts. It is sent nothing that you write until you sign in. Then it passes on what is meant for its models, kimi-core, speech and link cards. With sync on, it keeps every record and picture, but no key, in its database and its daily snapshots.",
            "把应用自己的代码、图画和字体交给浏览器。登录之前，你写的任何内容都不会发给它。登录之后，发往它的模型、kimi-core、朗读和链接卡片的内容由它转交。开启同步后，所有记录和图片（不含密钥）会存进它的数据库和每日快照。",
        )
    };
    view! { class=BACKSTAGE_ARCHITECTURE,
        <ReadError of=models.reading />
        <ul>
            {place("device", t("This browser", "这个浏览器"), "IndexedDB · kimi-room".into(),
                t("Holds every conversation, picture, setting and key. Clearing this site’s data erases them here. Only sync or a backup can bring them back, and sync leaves out keys.", "所有对话、图片、设置和密钥都在这里。清除这个网站的数据就会抹掉它们，只有同步或备份能找回，而同步不含密钥。"))}
            {place("server", host, location().origin().unwrap_or_default(), sent_to_host)}
            {move || listed(models.value.get().into_iter().flatten().map(model))}
            {maybe(bridges)}
            {maybe(kimi_core)}
            {maybe(speech)}
            {maybe(links)}
            {maybe(on_its_own)}
            {maybe(weather)}
        </ul>
        <p class="end">{t("Searching for a place sends its name to Open-Meteo. Playing a linked song loads the player of NetEase, Spotify or YouTube. When you dictate, or listen in the browser’s own voice, the browser may send your voice or the text to its maker. Nothing goes anywhere else.", "搜索地点时，地名会发给 Open-Meteo。播放带链接的歌时，会载入网易云音乐、Spotify 或 YouTube 的播放器。听写或用浏览器自带的声音朗读时，浏览器可能会把你的语音或文字发给它的厂商。除此之外，不去任何地方。")}</p>
    }
}
