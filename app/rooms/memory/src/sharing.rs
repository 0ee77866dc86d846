use leptos::prelude::*;
use ui::{Card, Hint, Sharing, Switch, change_settings, listed, offerings, setting, t};

#[component]
pub fn Recalling() -> impl IntoView {
    view! {
        <Card title=t("Recall", "回想")>
            <Switch label=t("Bring back what was said before", "想起以前说过的话") is_on=setting(|settings| !settings.skips_recall)
                on_toggle=|| change_settings(|settings| settings.skips_recall ^= true) />
            <Hint>{t("It is worked out on this device, from your chats, your approved memories and what you share here:", "在这台设备上完成，来源是你的聊天、已通过的记忆，以及你在这里分享的内容：")}</Hint>
            {listed(offerings().iter().map(|offering| view! { <Sharing room=offering.room /> }))}
        </Card>
    }
}
