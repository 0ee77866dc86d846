use leptos::{prelude::*, task::spawn_local};
use model::picture::{Photo, Picture};
use sync::{Error, Result};
use web_sys::File;

use super::{LARGE, take_file};
use crate::{Button, FileButton, Row, Tone, database, maybe, t};

const THUMBNAIL: u32 = 480;

/// For a model. Nothing for one of the site's own drawings.
pub async fn bytes_for_model(picture: Option<Picture>) -> Result<Vec<Vec<u8>>> {
    let Some(picture) = picture.filter(Picture::is_stored) else { return Ok(Vec::new()) };
    Ok(vec![database().blob(&picture.source).await?.ok_or(Error::Missing(picture.source))?])
}

#[component]
pub fn PhotoButtons(
    #[prop(into)] has_one: Signal<bool>,
    on_pick: crate::editing::Setter<Option<Photo>>,
) -> impl IntoView {
    let on_pick = StoredValue::new(on_pick);
    let on_files = move |mut files: Vec<File>| {
        let keep = on_pick.get_value();
        spawn_local(async move {
            let Some(file) = files.pop() else { return };
            let Some(picture) = take_file(&file, LARGE).await else { return };
            keep(Some(Photo { picture, thumbnail: take_file(&file, THUMBNAIL).await }));
        });
    };
    view! {
        <Row>
            <FileButton label=t("Choose a picture", "选择图片") icon="picture" accept="image/*" handle="photo-file" on_files />
            {maybe(move || has_one.get().then(|| view! { <Button label=t("Remove the picture", "移除图片") tone=Tone::Quiet on_press=move || on_pick.get_value()(None) /> }))}
        </Row>
    }
}
