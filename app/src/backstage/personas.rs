//! The companions that the house has had, and character cards in and out.

use leptos::prelude::*;
use model::persona::Persona;
use sync::{Batch, Collection, Record, Window};
use ui::{
    Button, Card, DropZone, Hint, IconButton, ReadError, Row, Tone, attempt, commit, database, delete_with_undo,
    dynamic, export_card, language, listed, live, maybe, navigator, setting, settings_record, t,
};

fn switch_to(Record { id, value: persona, .. }: Record<Persona>) {
    attempt(async move {
        let settings = settings_record();
        let leaving =
            Persona::in_use(&database(), &settings.value).await?.edit(|leaving| leaving.put_away(&settings.value))?;
        commit(&Batch::from(leaving).with(settings.edit(|settings| persona.take_over(&id, settings))?)).await.map(drop)
    });
}

#[component]
pub fn Personas(in_use: Signal<Record<Persona>>) -> impl IntoView {
    let (all, current, go) = (
        live(&[Persona::NAME], async |database| database.list::<Persona>(&Window::default()).await),
        setting(|settings| settings.persona_id().to_owned()),
        navigator(),
    );
    let row = |persona: Record<Persona>| {
        let (id, name) = (persona.id.clone(), persona.value.name.clone());
        let remove = move || delete_with_undo::<Persona>(&id, t("It is in the bin.", "已移到回收站。").into());
        view! {
            <div data-testid="other-persona"><Row>
                <p>{name}</p>
                <Button label=t("Switch to them", "换成 TA") on_press=move || switch_to(persona.clone()) />
                <IconButton icon="bin" label=t("Delete", "删除") on_press=remove />
            </Row></div>
        }
    };
    let greet = move || {
        attempt(async move {
            commit(&in_use.get_untracked().value.greet(
                &database().new_id(),
                &settings_record().value,
                language(),
                database().now(),
            )?)
            .await?;
            go.try_run("/chat".into());
            Ok(())
        })
    };
    view! {
        <Card title=t("Character cards", "角色卡")>
            <ReadError of=all.reading />
            {maybe(move || in_use.with(|persona| !persona.value.greetings.is_empty()).then(|| view! { <Row><Button label=t("Begin with their greeting", "从 TA 的开场白开始") tone=Tone::Primary on_press=greet /></Row> }))}
            {dynamic(move || listed(all.value.get().into_iter().flatten().filter(|persona| persona.id != current.get()).map(row)))}
            <Hint>{t("A card brings its persona, portrait, greetings and lore. The one that you have now is kept here.", "角色卡会带来人设、头像、开场白和世界书。现在的人设会保留在这里。")}</Hint>
            <DropZone label=t("Import a card", "导入角色卡") />
            <Row><Button label=t("Export as a card", "导出为角色卡") tone=Tone::Quiet icon="download" on_press=export_card /></Row>
        </Card>
    }
}
