use leptos::prelude::*;
use model::{
    almanac::Hemisphere,
    picture::{Gallery, Hanging, Picture},
};
use sync::{Collection, Edit, Record};
use ui::{
    Binding, Button, Card, Choice, FieldKind, IconButton, LARGE, PicturePicker, PictureView, ReadError, Row, SavedText,
    Switch, browser::now, change_settings, database, delete_with_undo, keyed_list, live, save, setting, t,
};

use super::place::PlacePicker;
use crate::styles::BACKSTAGE_SETTINGS_SETTINGS as SHEET;

#[component]
pub fn FoyerSettings() -> impl IntoView {
    const HEMISPHERES: [Option<Hemisphere>; 3] = [None, Some(Hemisphere::North), Some(Hemisphere::South)];
    view! {
        <Card title=t("Foyer", "门厅") id="foyer">
            <SavedText label=t("Together since", "起算日") kind=FieldKind::Date handle="together-since" hint=t("That day counts as the first.", "这一天算第一天。")
                binding=Binding::setting("together_since", |settings| &settings.together_since) />
            <SavedText label=t("The foyer’s line", "门厅那句话") placeholder=t("A lamp is left on for you.", "给你留着一盏灯。")
                binding=Binding::setting("foyer_line", |settings| &settings.foyer_line) />
            <SavedText label=t("A note on the door", "门口便签") kind=FieldKind::Lines binding=Binding::setting("door_note", |settings| &settings.door_note) />
            <PlacePicker />
            <Choice label=t("Seasons and moon", "季节与月相") options=vec![t("Automatic", "自动"), t("Northern", "北半球"), t("Southern", "南半球")]
                chosen=setting(|settings| HEMISPHERES.iter().position(|half| *half == settings.hemisphere).unwrap_or(0))
                on_choose=|index: usize| change_settings(|settings| settings.hemisphere = HEMISPHERES[index]) />
            <OwnPictures />
            <Switch label=t("Skip the foyer", "跳过门厅") is_on=setting(|settings| settings.skips_foyer) on_toggle=|| change_settings(|settings| settings.skips_foyer ^= true) />
        </Card>
    }
}

#[component]
fn OwnPictures() -> impl IntoView {
    let (open, label) = (RwSignal::new(false), t("Hang a picture of your own", "挂上你自己的画"));
    let own = live(&[Hanging::NAME], async |database| database.list::<Hanging>(&Gallery::Foyer.window()).await);
    let on_pick = |picture: Option<Picture>| {
        picture
            .into_iter()
            .for_each(|picture| save(Edit::put(&database().new_id(), &Gallery::Foyer.hang(picture, now()))))
    };
    let thumbnail = |Record { id, value, .. }: Record<Hanging>| {
        let remove = move || delete_with_undo::<Hanging>(&id, t("The picture was taken down.", "画已取下。").into());
        view! { class=SHEET,
            <div class="thumbnail">
                <PictureView picture=value.picture alt=t("Your own picture", "你自己的图片") />
                <IconButton icon="bin" label=t("Take it down", "取下") on_press=remove />
            </div>
        }
    };
    view! {
        <ReadError of=own.reading />
        <Row>
            {keyed_list(move || own.value.get().unwrap_or_default(), |hanging| hanging.id.clone(), thumbnail)}
            <Button label icon="picture" on_press=move || open.set(true) />
        </Row>
        <PicturePicker title=label longest=LARGE open on_pick />
    }
}
