//! The list of model profiles, and their editor.

mod editor;
mod form;
mod trial;

use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use model::profile::{ModelChoice, Profile, chosen};
use sync::Record;
use ui::{
    Button, Card, Hint, Icon, IconButton, IconLink, LinkButton, ReadError, Row, Tone, attempt, change_settings,
    database, delete_with_undo, keyed_list, listed, live, maybe,
    models::{PROFILE_TOPICS, profiles},
    server::refresh_offers,
    settings, t,
};

use self::editor::Editor;
use crate::styles::BACKSTAGE_MODELS_MODELS as SHEET;

#[component]
pub fn Models() -> impl IntoView {
    let stored = live(PROFILE_TOPICS, profiles);
    attempt(refresh_offers());
    let (editing, is_saved) = (RwSignal::new(None::<Record<Profile>>), RwSignal::new(false));
    let edit = move |profile| {
        is_saved.set(false);
        editing.set(Some(profile));
    };
    let default = Memo::new(move |_| {
        let choice = settings(|settings| settings.model.clone());
        stored.map(|profiles| chosen(profiles, choice.as_ref()).map(|(profile, _)| profile.id.clone()))?
    });
    let row = move |profile: Record<Profile>| {
        let (id, label, models) = (
            profile.id.clone(),
            profile.value.label(),
            profile.value.models.iter().map(|id| ui::models::model_name(id)).collect::<Vec<_>>().join(" · "),
        );
        let choice =
            ModelChoice { profile: id.clone(), model: profile.value.models.first().cloned().unwrap_or_default() };
        let removed = t("Removed: {}", "已移除：{}").with(&[&label]);
        let mark = match default.get() == Some(id.clone()) {
            true => view! { class=SHEET, <span class="default" role="img" aria-label=t("The default", "默认")><Icon name="check" /></span> }.into_any(),
            false => view! { <IconButton icon="lozenge" label=t("Make this the default", "设为默认") on_press=move || change_settings(|settings| settings.model = Some(choice.clone())) /> }.into_any(),
        };
        let remove = move || delete_with_undo::<Profile>(&id, removed.clone());
        let remove = match profile.value.route {
            None => view! { <IconButton icon="bin" label=t("Remove", "移除") on_press=remove /> }.into_any(),
            Some(_) => view! { <IconLink icon="server" label=t("From your server", "来自你的服务器") href=ui::server::SIGN_IN /> }.into_any(),
        };
        view! { class=SHEET,
            <div class="profile" data-testid="profile">
                {mark}
                <div class="names"><p>{label}</p><p class="models">{models}</p></div>
                <IconButton icon="edit" label=t("Edit", "编辑") handle="profile-edit" on_press=move || edit(profile.clone()) />
                {remove}
            </div>
        }
    };
    let on_close = move |was_saved: bool| {
        editing.set(None);
        is_saved.set(was_saved);
    };
    let came_from_chat = use_query_map().with_untracked(|query| query.get("then").is_some());
    let way_back = move || {
        let label = if came_from_chat { t("Back to the chat", "回到聊天") } else { t("Go and talk", "去聊天") };
        (editing.with(Option::is_none) && default.with(Option::is_some) && (came_from_chat || is_saved.get()))
            .then(|| view! { <LinkButton label tone=Tone::Primary href="/chat" /> })
    };
    view! { class=SHEET,
        <Card title=t("Models", "模型") id="models">
            <ReadError of=stored.reading />
            {maybe(move || (stored.map(Vec::is_empty) == Some(true)).then(|| view! {
                <Hint>{t("Your companion needs a model to speak through: a provider’s, or one running on your own computer.", "你的伴侣需要一个模型来说话：可以是服务商的，也可以跑在你自己的电脑上。")}</Hint>
            }))}
            {move || listed(stored.value.get().into_iter().flatten().map(row))}
            {keyed_list(move || editing.get().into_iter().collect(), |profile| profile.id.clone(), move |profile| view! { <Editor profile on_close /> })}
            {maybe(move || is_saved.get().then(|| view! { class=SHEET, <p class="saved" role="status" data-testid="profile-saved">{t("Saved on this device.", "已保存在这台设备上。")}</p> }))}
            <div hidden=move || editing.with(Option::is_some)>
                <Row>
                    <Button label=t("Add a model", "添加模型") icon="plus" handle="profile-add" on_press=move || edit(Record::new(database().new_id(), Profile::default())) />
                    {maybe(way_back)}
                </Row>
            </div>
        </Card>
    }
}
