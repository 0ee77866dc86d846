//! What waits until the page is usable: the Chinese fonts, the offline copy, and news of a new version.

use leptos::{prelude::*, task::spawn_local};
use ui::{
    Button, IconButton, Shared, Tone,
    browser::{describe, find, listen, logged, page_fact, property, settled, sleep},
    is_occupied, is_ready, maybe, t,
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ServiceWorkerContainer, ServiceWorkerRegistration};

/// Long enough for the first screen's pictures and fonts to arrive alone.
const PAUSE_BEFORE_PRECACHING: i64 = 1000;

#[derive(Clone, Default, PartialEq)]
pub enum OfflineCopy {
    #[default]
    Unavailable,
    Fetching,
    Kept,
    Failed(String),
}

thread_local! {
    pub static OFFLINE_COPY: Shared<OfflineCopy> = Shared::default();
    static REGISTRATION: Shared<Option<ServiceWorkerRegistration>> = Shared::default();
    static HAS_UPDATE: Shared<bool> = Shared::default();
}

fn workers() -> Option<ServiceWorkerContainer> {
    property(&window().navigator(), "serviceWorker").map(JsCast::unchecked_into)
}

pub fn once_ready() {
    Effect::new(|| {
        if is_ready() {
            find("#cjk-fonts").and_then(|link| logged(link.set_attribute("rel", "stylesheet")));
            // A development build has no version, and is never kept.
            if let Some(workers) = workers().filter(|_| page_fact("version").is_some()) {
                spawn_local(register(workers));
            }
        }
    });
}

async fn register(workers: ServiceWorkerContainer) {
    let report = |state| OFFLINE_COPY.with(|copy| copy.set(state));
    report(if workers.controller().is_some() { OfflineCopy::Kept } else { OfflineCopy::Fetching });
    sleep(PAUSE_BEFORE_PRECACHING).await;
    workers.controller().and_then(|worker| logged(worker.post_message(&page_fact("version").into())));
    let registration = match settled::<JsValue>(Ok(workers.register("/sw.js")))
        .await
        .map(JsCast::dyn_into::<ServiceWorkerRegistration>)
    {
        Ok(Ok(registration)) => registration,
        // Some privacy tools answer with nothing at all.
        Ok(Err(_)) => return report(OfflineCopy::Unavailable),
        Err(_) if workers.controller().is_some() => return,
        Err(error) => return report(OfflineCopy::Failed(describe(&error))),
    };
    REGISTRATION.with(|kept| kept.set(Some(registration.clone())));

    let watched = registration.clone();
    let look = move || {
        if watched.active().is_some() {
            report(OfflineCopy::Kept);
            HAS_UPDATE.with(|has_update| has_update.set(*has_update.peek() || watched.waiting().is_some()));
        } else if watched.installing().or(watched.waiting()).is_none() {
            report(OfflineCopy::Failed(t("Some of its files could not be fetched.", "有些文件没能下载。").into()));
        }
    };
    let watched = registration.clone();
    let follow_install = move || {
        look();
        let look = look.clone();
        watched.installing().iter().for_each(|worker| {
            listen(worker, "statechange", {
                let look = look.clone();
                move |_| look()
            })
            .forever()
        });
    };
    follow_install();
    listen(&registration, "updatefound", move |_| follow_install()).forever();
    // An installed app can stay open for weeks. Offline, the check fails and the next one will do.
    listen(&document(), "visibilitychange", move |_| {
        let checked = registration.update();
        spawn_local(async { drop(settled::<JsValue>(checked).await) });
    })
    .forever();
}

fn take_update() {
    let reload = || logged(location().reload()).unwrap_or_default();
    let waiting = REGISTRATION.with(Shared::peek).as_ref().as_ref().and_then(ServiceWorkerRegistration::waiting);
    match waiting.zip(workers()) {
        Some((waiting, workers)) => {
            listen(&workers, "controllerchange", move |_| reload()).forever();
            logged(waiting.post_message(&"accepted".into()));
        }
        // Another tab has accepted it already.
        None => reload(),
    }
}

#[component]
pub fn UpdateOffer() -> impl IntoView {
    let is_put_off = RwSignal::new(false);
    maybe(move || {
        (*HAS_UPDATE.with(Shared::get) && !is_occupied() && !is_put_off.get()).then(|| {
            view! {
                <div data-testid="update">
                    <p>{t("A new version is ready.", "新版本已就绪。")}</p>
                    <Button label=t("Reload", "刷新") tone=Tone::Quiet on_press=take_update />
                    <IconButton icon="close" label=t("Later", "以后再说") on_press=move || is_put_off.set(true) />
                </div>
            }
        })
    })
}
