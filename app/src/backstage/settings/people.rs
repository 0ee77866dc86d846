use leptos::prelude::*;
use model::{settings::Theme, words::Language};
use ui::{
    Binding, Card, Choice, LinkButton, PortraitPicker, Row, SavedText, Select, Side, Tone, change_settings,
    device_zone_name, known_zones, setting, t,
};

use crate::styles::BACKSTAGE_SETTINGS_SETTINGS as SHEET;

#[component]
pub fn People() -> impl IntoView {
    let optional = t("Optional", "可不填");
    view! { class=SHEET,
        <Card title=t("The two of you", "你们俩")>
            <div class="pair">
                <div class="person">
                    <PortraitPicker side=Side::Companion />
                    <SavedText label=t("Their name", "TA 的名字") placeholder=t("Kimi", "Kimi") handle="companion-name" binding=Binding::setting("companion_name", |settings| &settings.companion_name) />
                    <SavedText label=t("Their pronouns", "TA 的代词") placeholder=optional binding=Binding::setting("companion_pronouns", |settings| &settings.companion_pronouns) />
                </div>
                <div class="person">
                    <PortraitPicker side=Side::Person />
                    <SavedText label=t("Your name", "你的名字") placeholder=t("You", "你") handle="user-name" binding=Binding::setting("user_name", |settings| &settings.user_name) />
                    <SavedText label=t("Your pronouns", "你的代词") placeholder=optional binding=Binding::setting("user_pronouns", |settings| &settings.user_pronouns) />
                </div>
            </div>
            <Row><LinkButton label=t("Write their character", "编写 TA 的人设") icon="edit" tone=Tone::Quiet href="/backstage/character" /></Row>
        </Card>
    }
}

#[component]
pub fn LanguageAndTime() -> impl IntoView {
    const LANGUAGES: [Option<Language>; 3] = [None, Some(Language::English), Some(Language::Chinese)];
    let zone = setting(|settings| settings.time_zone.clone());
    let zones = Signal::derive(move || {
        let mut names = known_zones();
        // UTC is not in every browser's list, and a zone chosen in another browser may have another name here.
        for extra in ["UTC".to_owned(), zone.get_untracked()] {
            names.extend((!extra.is_empty() && !names.contains(&extra)).then_some(extra));
        }
        let device = (String::new(), t("This device’s ({})", "跟随设备（{}）").with(&[&device_zone_name()]));
        [device].into_iter().chain(names.into_iter().map(|name| (name.clone(), name.replace('_', " ")))).collect()
    });
    view! {
        <Card title=t("Language, light and time", "语言、昼夜与时间")>
            <Choice label=t("Language", "语言") options=vec![t("Automatic", "自动"), t("English", "English"), t("简体中文", "简体中文")]
                chosen=setting(|settings| LANGUAGES.iter().position(|language| *language == settings.language).unwrap_or(0))
                on_choose=|index: usize| change_settings(|settings| settings.language = LANGUAGES[index]) />
            <Choice label=t("Light", "昼夜") options=vec![t("Night", "夜"), t("Day", "昼")] chosen=setting(|settings| settings.theme as usize)
                on_choose=|index: usize| change_settings(|settings| settings.theme = [Theme::Night, Theme::Day][index]) />
            <Select label=t("Time zone", "时区") options=zones chosen=zone on_choose=|name: String| change_settings(|settings| settings.time_zone = name) />
        </Card>
    }
}
