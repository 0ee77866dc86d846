//! This browser's push subscription.

use js_sys::JSON;
use leptos::{prelude::*, task::spawn_local};
use model::remote::Subscription;
use serde_json::{Value, json};
use ui::{
    Button, Card, Hint, Row, Switch,
    browser::{call, describe, property, settled},
    complain, dynamic, language, maybe,
    server::{describe_error, signed_in},
    t, tell,
};
use wasm_bindgen::{JsCast, JsValue};

async fn awaited(object: &JsValue, method: &str, arguments: &[JsValue]) -> Result<JsValue, String> {
    settled(call(object, method, arguments).map(JsCast::unchecked_into)).await.map_err(|error| describe(&error))
}

async fn manager() -> Result<JsValue, String> {
    let workers = property(&window().navigator(), "serviceWorker").unwrap_or_default();
    let ready = settled::<JsValue>(Ok(property(&workers, "ready").unwrap_or_default().unchecked_into())).await;
    Ok(property(&ready.map_err(|error| describe(&error))?, "pushManager").unwrap_or_default())
}

fn described(own: &JsValue, shows_text: bool) -> Subscription {
    let json: Value =
        JSON::stringify(own).ok().and_then(|json| serde_json::from_str(&String::from(json)).ok()).unwrap_or_default();
    let [endpoint, p256dh, auth] = [&json["endpoint"], &json["keys"]["p256dh"], &json["keys"]["auth"]]
        .map(|text| text.as_str().unwrap_or_default().into());
    Subscription { endpoint, p256dh, auth, site: location().origin().unwrap_or_default(), shows_text }
}

/// The browser's own subscription or null, the server's key, and what the server knows of that subscription.
async fn standing() -> Result<(JsValue, String, Option<Subscription>), String> {
    let own = awaited(&manager().await?, "getSubscription", &[]).await?;
    let (key, shows_text) = signed_in(api::read_push(described(&own, false).endpoint)).await.map_err(describe_error)?;
    let known = shows_text.map(|shows_text| described(&own, shows_text));
    Ok((own, key, known))
}

async fn turn(is_on: bool) -> Result<Option<Subscription>, String> {
    // First of all, since Safari asks only in direct answer to a tap.
    if is_on
        && awaited(&property(&window(), "Notification").unwrap_or_default(), "requestPermission", &[]).await?
            != "granted"
    {
        return Err(t(
            "This browser has not allowed them. Allow notifications in its settings for this site.",
            "浏览器没有允许。请在它对本站的设置里允许通知。",
        )
        .into());
    }
    // One from before may be under a key that the server no longer has.
    let (own, key, _) = standing().await?;
    if !own.is_null() {
        signed_in(api::unsubscribe(described(&own, false).endpoint)).await.map_err(describe_error)?;
        awaited(&own, "unsubscribe", &[]).await?;
    }
    if !is_on {
        return Ok(None);
    }
    let options =
        JSON::parse(&json!({"userVisibleOnly": true, "applicationServerKey": key}).to_string()).unwrap_or_default();
    register(described(&awaited(&manager().await?, "subscribe", &[options]).await?, false)).await
}

/// For when the server cannot be told.
pub async fn drop_subscription() -> Result<(), String> {
    let Some(workers) = property(&window().navigator(), "serviceWorker") else { return Ok(()) };
    let Some(manager) = property(&awaited(&workers, "getRegistration", &[]).await?, "pushManager") else {
        return Ok(());
    };
    let own = awaited(&manager, "getSubscription", &[]).await?;
    if own.is_null() { Ok(()) } else { awaited(&own, "unsubscribe", &[]).await.map(drop) }
}

async fn register(subscription: Subscription) -> Result<Option<Subscription>, String> {
    signed_in(api::subscribe(subscription.clone())).await.map(|()| Some(subscription)).map_err(describe_error)
}

fn controls() -> AnyView {
    let known = RwSignal::new(None::<Subscription>);
    let settle = move |work: futures::future::LocalBoxFuture<'static, Result<Option<Subscription>, String>>| {
        spawn_local(async move {
            match work.await {
                Ok(now) => drop(known.try_set(now)),
                Err(why) => complain(t("Notifications were not changed. {}", "通知设置没有改动。{}").with(&[&why])),
            }
        });
    };
    settle(Box::pin(async { standing().await.map(|(.., known)| known) }));
    let is_on = Signal::derive(move || known.with(Option::is_some));
    let more = move |subscription: Subscription| {
        let (shows_text, endpoint) = (subscription.shows_text, subscription.endpoint.clone());
        view! {
            <Switch label=t("Show the words in them", "在通知里显示内容") is_on=shows_text
                on_toggle=move || settle(Box::pin(register(Subscription { shows_text: !shows_text, ..subscription.clone() }))) />
            <Row><Button label=t("Send one to try", "发一条试试") on_press=move || super::ask(api::try_push(endpoint.clone(), language()), |()| tell(t("Sent.", "已发送。"))) /></Row>
        }
    };
    view! {
        <Switch label=t("Notify this device", "通知这台设备") is_on on_toggle=move || settle(Box::pin(turn(!is_on.get_untracked()))) />
        {maybe(move || known.get().map(more))}
    }
    .into_any()
}

#[component]
pub fn Notifications() -> impl IntoView {
    let is_possible =
        property(&window(), "PushManager").and(property(&window().navigator(), "serviceWorker")).is_some();
    let lacking =
        t("This browser cannot take them here. They need HTTPS.", "这个浏览器在这里收不到通知。通知需要 HTTPS。");
    view! {
        <Card title=t("Notifications", "通知")>
            <Hint>{t("For messages, papers and calendar reminders. They show none of your words unless you allow it.", "用于消息、小报和日历提醒。除非你允许，通知里不会出现任何内容。")}</Hint>
            {dynamic(move || if is_possible { untrack(controls) } else { view! { <Hint>{lacking}</Hint> }.into_any() })}
            <Hint>{t("On an iPhone or iPad, first add the app to the Home Screen (Share, then Add to Home Screen), and turn this on there.", "在 iPhone 或 iPad 上，请先把应用添加到主屏幕（分享 → 添加到主屏幕），再从那里开启。")}</Hint>
        </Card>
    }
}
