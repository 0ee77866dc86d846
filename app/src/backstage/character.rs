use leptos::prelude::*;
use model::{chat::estimate_tokens, persona::Persona};
use sync::{Collection, Edit, Record};
use ui::{
    Binding, Button, Card, FieldKind, Frame, Hint, ReadError, Row, SavedText, language, live, maybe, save, settings, t,
};

use crate::styles::BACKSTAGE_CHARACTER;

#[component]
pub fn CharacterScreen() -> impl IntoView {
    view! { <Frame title=t("Character", "人设") latin="PERSONA" back="/backstage"><Character /></Frame> }
}

#[component]
fn Character() -> impl IntoView {
    let id = ui::setting(|settings| settings.persona_id().to_owned());
    let stored = live(&[Persona::NAME], move |database| {
        let id = id.get();
        async move { database.get_or_default::<Persona>(&id).await }
    });
    let (read, persona) = (
        Memo::new(move |_| stored.map(|persona| persona.id.clone())),
        Signal::derive(move || stored.value.get().unwrap_or_else(|| Record::new("", Persona::default()))),
    );
    view! {
        <ReadError of=stored.reading />
        {maybe(move || read.get().map(|id| view! { <Editor id persona /> }))}
        <super::personas::Personas in_use=persona />
    }
}

#[component]
fn Editor(id: String, persona: Signal<Record<Persona>>) -> impl IntoView {
    let binding = |field, text| Binding::new(&id, field, move || persona.get(), text);
    let (text, scenario) = (
        binding("text", |persona: &Persona| &persona.text),
        binding("scenario", |persona: &Persona| &persona.scenario),
    );
    let after = binding("after", |persona: &Persona| &persona.after);
    let prompt = Memo::new(move |_| {
        persona.with(|persona| settings(|settings| persona.value.system_prompt(settings, language())))
    });
    let is_default = Memo::new(move |_| persona.with(|persona| persona.value.text.trim().is_empty()));
    let begin =
        move || save(Edit::field::<Persona>(&persona.get_untracked().id, "text", &Persona::default_text(language())));
    view! { class=BACKSTAGE_CHARACTER,
        <Card title=t("Who they are", "TA 是谁")>
            <SavedText label=t("Persona", "人设") binding=text kind=FieldKind::Lines handle="persona"
                placeholder=t("Leave this blank for the gentle default shown below.", "留空则使用下方的默认人设。")
                hint=t("{{user}} is your name, {{char}} is theirs, and {{scenario}} is the scenario. It saves as you type.", "{{user}} 是你的名字，{{char}} 是 TA 的名字，{{scenario}} 是场景。边写边保存。") />
            {maybe(move || is_default.get().then(|| view! { <Row><Button label=t("Start from the default", "在默认人设上修改") icon="edit" on_press=begin /></Row> }))}
            <SavedText label=t("Scenario", "场景") binding=scenario kind=FieldKind::Lines handle="scenario"
                placeholder=t("Where the two of you are, and how things stand.", "你们在哪里，眼下是什么情形。") />
            <SavedText label=t("Said again with every turn", "每一轮都重申的话") binding=after kind=FieldKind::Lines />
        </Card>
        <Card title=t("What the model is told", "模型会读到的内容")>
            <p class="preview" data-testid="prompt-preview">{move || prompt.get()}</p>
            <Hint>{move || t("About {} tokens, sent before every conversation.", "约 {} token，放在每段对话的最前面。").with(&[&prompt.with(|prompt| estimate_tokens(prompt))])}</Hint>
        </Card>
    }
}
