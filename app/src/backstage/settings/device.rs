//! Installing, working offline, and whether the browser has promised to keep the data.

use leptos::{prelude::*, task::spawn_local};
use ui::{
    Button, Card, Hint, Row, Shared,
    browser::{describe, keep_while_shown, listen, matches_media, property, settled},
    complain, dynamic, t,
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::StorageManager;

use crate::pwa::{OFFLINE_COPY, OfflineCopy};

#[derive(Clone, Copy, PartialEq)]
enum Keeping {
    Unknown,
    Promised,
    NotAsked,
    Declined,
}

thread_local! {
    static KEEPING: Shared<Keeping> = Shared::new(Keeping::Unknown);
}

/// Some browsers ask the person, so call this only when they have just done something worth keeping.
pub fn ask_to_keep_storage() {
    learn(StorageManager::persist, Keeping::Declined);
}

fn learn(ask: fn(&StorageManager) -> Result<js_sys::Promise, JsValue>, if_not: Keeping) {
    let Some(storage) = property(&window().navigator(), "storage") else {
        return KEEPING.with(|keeping| keeping.set(Keeping::Declined));
    };
    let answer = ask(storage.unchecked_ref());
    spawn_local(async move {
        let is_promised = settled::<JsValue>(answer).await.is_ok_and(|answer| answer.is_truthy());
        KEEPING.with(|keeping| keeping.set(if is_promised { Keeping::Promised } else { if_not }));
    });
}

#[component]
pub fn Device() -> impl IntoView {
    learn(StorageManager::persisted, Keeping::NotAsked);
    let keeping = || *KEEPING.with(Shared::get);
    let storage = move || match keeping() {
        Keeping::Unknown => "",
        Keeping::Promised => t("The browser has promised to keep your data.", "浏览器已答应长期保留你的数据。").get(),
        Keeping::NotAsked => t(
            "The browser has not promised to keep your data, and may clear it if space runs low.",
            "浏览器还没有答应长期保留你的数据，空间不足时可能会清除。",
        )
        .get(),
        Keeping::Declined => t(
            "The browser declined to promise to keep your data. Installing the app usually changes its mind.",
            "浏览器拒绝了长期保留的请求。把应用安装到设备上，通常它就会答应。",
        )
        .get(),
    };
    let offline = || match &*OFFLINE_COPY.with(Shared::get) {
        OfflineCopy::Unavailable => {
            t("Opening offline needs HTTPS, or localhost.", "离线打开需要 HTTPS 或 localhost。").into()
        }
        OfflineCopy::Fetching => {
            t("Fetching a copy of the app, so that it opens offline…", "正在保存应用的副本，以便离线打开…").into()
        }
        OfflineCopy::Kept => t("Every page opens offline.", "所有页面都可以离线打开。").into(),
        OfflineCopy::Failed(why) => t(
            "The app will not open offline yet. Reload to try again. ({})",
            "应用暂时还不能离线打开，刷新可以重试。（{}）",
        )
        .with(&[why]),
    };
    view! {
        <Card title=t("This device", "这台设备")>
            <Install />
            <p data-testid="offline-copy">{offline}</p>
            <p data-testid="persistence" role="status">{storage}</p>
            <div hidden=move || matches!(keeping(), Keeping::Promised | Keeping::Unknown)>
                <Row><Button label=t("Ask it to keep them", "请求长期保留") on_press=ask_to_keep_storage /></Row>
            </div>
        </Card>
    }
}

#[component]
fn Install() -> impl IntoView {
    // The browser's offer can come before this code does, so `boot.js` keeps it.
    let offer = || property(&window(), "installOffer");
    let changed = Trigger::new();
    keep_while_shown(move || {
        ["beforeinstallprompt", "appinstalled"].map(|name| listen(&window(), name, move |_| changed.notify()))
    });
    let install = move || {
        let Some((offer, prompt)) = offer().and_then(|offer| Some((offer.clone(), property(&offer, "prompt")?))) else {
            return;
        };
        let shown = prompt.unchecked_into::<js_sys::Function>().call0(&offer).map(JsCast::unchecked_into);
        spawn_local(async {
            if let Err(error) = settled::<JsValue>(shown).await {
                complain(
                    t(
                        "The browser would not install it. Try its own menu. ({})",
                        "浏览器没有安装。请试试浏览器自己的菜单。（{}）",
                    )
                    .with(&[&describe(&error)]),
                );
            }
        });
    };
    let navigator = window().navigator();
    let agent = navigator.user_agent().unwrap_or_default();
    // An iPad calls itself a Mac.
    let is_ios = agent.contains("iPhone")
        || agent.contains("iPad")
        || (agent.contains("Macintosh") && navigator.max_touch_points() > 1);
    dynamic(move || {
        changed.track();
        let advice = match () {
            () if matches_media("(display-mode: standalone)") => t("The app is installed.", "应用已安装。"),
            () if offer().is_some() => return view! { <Row><Button label=t("Install the app", "安装应用") icon="install" handle="install" on_press=install /></Row> }.into_any(),
            () if is_ios => t(
                "To install: tap Share, then “Add to Home Screen”. Do it first, since on iOS the installed app keeps its data apart from Safari’s.",
                "安装方法：点“分享”，再选“添加到主屏幕”。请先安装再使用，因为 iOS 上安装后的应用与 Safari 的数据是分开的。",
            ),
            () => t("To install, choose “Install” or “Add to Home Screen” in the browser’s menu.", "要安装，请在浏览器菜单里选择“安装”或“添加到主屏幕”。"),
        };
        view! { <div data-testid="install-advice"><Hint>{advice}</Hint></div> }.into_any()
    })
}
