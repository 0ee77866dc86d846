use leptos::{prelude::*, task::spawn_local};
use llm::{Format, PRESETS, Preset};
use model::{
    profile::{Profile, bound_key, key_slot, stored_key},
    remote::Route,
};
use sync::{Batch, Record, order_at};
use ui::{
    Button, Choice, Field, FieldKind, Hint, Notice, ReadError, Row, Switch, Tone, browser::now, commit, listed, live,
    maybe, t,
};

use super::{
    form::{Form, Number},
    trial::Trial,
};
use crate::{backstage::settings::ask_to_keep_storage, styles::BACKSTAGE_MODELS_MODELS as SHEET};

/// `on_close` is told whether it was saved.
#[component]
pub fn Editor(profile: Record<Profile>, #[prop(into)] on_close: Callback<(bool,)>) -> impl IntoView {
    let (form, problem, profile) =
        (Form::new(&profile.value), RwSignal::new(None::<String>), StoredValue::new(profile));
    let old_key = live(&[], move |database| {
        let profile = profile.get_value();
        async move { stored_key(&database, &profile).await }
    });
    // The stored key is offered only while the endpoint has the origin that it was typed for.
    let is_same_origin = Memo::new(move |_| {
        form.origin() == profile.with_value(|profile| profile.value.address().map(|address| address.origin))
    });
    Effect::new(move || {
        let old = old_key.value.get().unwrap_or_default();
        let (from, to) = if is_same_origin.get() { (String::new(), old) } else { (old, String::new()) };
        if form.key.get_untracked() == from {
            form.key.set(to);
        }
    });
    let store = async move || -> Result<(), String> {
        let (edited, old, key) = (form.read_complete()?, profile.get_value(), form.key.get_untracked());
        // Until the stored key has been read, a blank field does not mean that there is to be none.
        let slot =
            (!key.is_empty() || old_key.peek(|_| ()).is_some()).then(|| (key_slot(&old.id), bound_key(&edited, &key)));
        let order = if old.value.order.is_empty() { order_at(now()) } else { old.value.order.clone() };
        // One of the server's is listed only while the server offers it.
        let order = if form.route.is_some() { String::new() } else { order };
        let edit = old.edit(|profile| *profile = Profile { order, ..edited }).map_err(|error| error.to_string())?;
        commit(&Batch { edits: vec![edit], local: slot.into_iter().collect(), ..Batch::default() })
            .await
            .map(drop)
            .map_err(|error| error.to_string())
    };
    let save = move || {
        spawn_local(async move {
            match store().await {
                Ok(()) => on_close.try_run((true,)).into_iter().for_each(|()| ask_to_keep_storage()),
                Err(why) => drop(problem.try_set(Some(why))),
            }
        });
    };
    let preset = move |Preset { name, format, endpoint }| {
        let choose = move |_| {
            form.name.set(name.into());
            form.format.set(format);
            form.endpoint.set(endpoint.into());
        };
        view! { class=SHEET, <button type="button" class="chip" aria-pressed=move || form.endpoint.with(|typed| typed == endpoint).to_string() on:click=choose>{name}</button> }
    };
    let numbers = |numbers: &[Number]| {
        let fields = listed(
            numbers.iter().map(|&Number { label, typed }| view! { <Field label value=typed kind=FieldKind::Number /> }),
        );
        view! { <Row>{fields}</Row> }
    };
    let connection = move || {
        view! { class=SHEET,
            <div class="chips" role="group" aria-label=t("Providers", "服务商")>{listed(PRESETS.into_iter().map(preset))}</div>
            <Field label=t("Endpoint", "端点") value=form.endpoint kind=FieldKind::Address handle="profile-endpoint" placeholder=t("https://api.example.com/v1", "https://api.example.com/v1") />
            <Choice label=t("Format", "接口格式") options=vec![t("OpenAI-compatible", "OpenAI 兼容"), t("Anthropic", "Anthropic")] chosen=Signal::derive(move || form.format.get() as usize)
                on_choose=move |index: usize| form.format.set([Format::OpenAi, Format::Anthropic][index]) />
            <Field label=t("Key", "密钥") value=form.key kind=FieldKind::Secret handle="profile-key"
                hint=t("It stays on this device, and is sent only to this endpoint. A local model needs none.", "密钥只留在这台设备上，也只发给这个端点。本地模型可以不填。") />
            <ReadError of=old_key.reading />
            <Field label=t("Models, one to a line", "模型，一行一个") value=form.models kind=FieldKind::Lines handle="profile-models" />
            <Trial form />
        }
    };
    view! { class=SHEET,
        <div class="editor">
            {listed(form.route.is_none().then(connection))}
            <details open=form.route.is_some()>
                <summary>{t("Name, limits and prices", "名称、参数与价格")}</summary>
                <div class="more">
                    {listed(form.route.is_none().then(|| view! { <Field label=t("Name", "名称") value=form.name /> }))}
                    // A CLI chooses its own parameters.
                    {numbers(&form.limits[if form.route.is_none_or(|route| route == Route::Gateway) { 0 } else { 3 }..])}
                    <Hint>{t("What is blank is not sent. Without a budget, the whole conversation goes to the model.", "留空的参数不会发送。不设预算时，整段对话都会发给模型。")}</Hint>
                    {maybe(move || (form.format.get() == Format::Anthropic || form.route == Some(Route::Gateway)).then(|| view! {
                        <Switch label=t("Ask it to think before it answers", "回答前先思考") is_on=form.thinking on_toggle=move || form.thinking.update(|is_on| *is_on ^= true) />
                    }))}
                    {numbers(&form.prices)}
                    <Hint>{t("US dollars for a million tokens. They are used to count today’s spending where the provider does not report it.", "每百万 token 的美元价格。服务商不报费用时，用它来计算今日花费。")}</Hint>
                </div>
            </details>
            {maybe(move || problem.get().map(|detail| view! { <Notice title=t("This was not saved", "没有保存") advice=t("What you typed is still here.", "你填的内容都还在。") detail /> }))}
            <Row>
                <Button label=t("Cancel", "取消") on_press=move || on_close.run((false,)) />
                <Button label=t("Save", "保存") tone=Tone::Primary handle="profile-save" on_press=save />
            </Row>
        </div>
    }
}
