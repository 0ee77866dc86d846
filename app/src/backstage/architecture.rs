//! Where this deployment's data and requests go, drawn from its real settings.

use leptos::prelude::*;
use model::profile::{Profile, stored_key};
use sync::Collection;
use ui::{Frame, Icon, ReadError, Text, browser::page_fact, listed, live, maybe, models::profiles, settings, t};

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
                "While it is the chosen model, it is sent your key, the persona, the local time and the open conversation with its pictures, straight from this browser.",
                "选用它时，你的密钥、人设、当地时间，以及当前对话连同图片，会由浏览器直接发给它。",
            ),
            false => t(
                "While it is the chosen model, it is sent the persona, the local time and the open conversation with its pictures, straight from this browser. It has no key.",
                "选用它时，人设、当地时间，以及当前对话连同图片，会由浏览器直接发给它。没有密钥。",
            ),
        };
        place("cloud", t("A model", "模型"), origin, what)
    };
    let weather = move || {
        let what = t(
            "When the foyer opens, it is sent your chosen place, to about a kilometre.",
            "打开门厅时，会把你选的地点（精确到约一公里）发给它。",
        );
        settings(|settings| settings.place.is_some())
            .then(|| place("cloudy", t("The weather", "天气"), "https://api.open-meteo.com".into(), what))
    };
    let host = if page_fact("host").as_deref() == Some("static") {
        t("A static host", "静态托管")
    } else {
        t("The kimi-room server", "kimi-room 服务器")
    };
    view! { class=BACKSTAGE_ARCHITECTURE,
        <ReadError of=models.reading />
        <ul>
            {place("device", t("This browser", "这个浏览器"), "IndexedDB · kimi-room".into(),
                t("Holds every conversation, picture, setting and key. There is no other copy: clearing this site’s data erases them.", "所有对话、图片、设置和密钥都在这里，别处没有副本：清除这个网站的数据就会抹掉它们。"))}
            {place("server", host, location().origin().unwrap_or_default(),
                t("Hands this browser the app’s own code, art and fonts. It is sent nothing that you write.", "只把应用自己的代码、图画和字体交给浏览器。你写的任何内容都不会发给它。"))}
            {move || listed(models.value.get().into_iter().flatten().map(model))}
            {maybe(weather)}
        </ul>
        <p class="end">{t("Nothing goes anywhere else.", "除此之外，不去任何地方。")}</p>
    }
}
