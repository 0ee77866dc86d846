use leptos::{prelude::*, task::spawn_local};
use model::picture::Picture;
use web_sys::File;

use super::{PictureView, Portrait, Side, site_pictures, take_file};
use crate::{Button, Dialog, FileButton, Row, Text, change_settings, listed, maybe, styles::PICTURES_PICKER, t};

const PORTRAIT_SIZE: u32 = 512;

/// Offers a file from the device, the site's own pictures and any in `offered`. It answers `None` for "no picture".
#[component]
pub fn PicturePicker(
    title: Text,
    /// The longest side that a file is scaled to.
    longest: u32,
    open: RwSignal<bool>,
    #[prop(into)] on_pick: Callback<(Option<Picture>,)>,
    #[prop(optional, into)] offered: Signal<Vec<(Picture, Text)>>,
    #[prop(optional)] allows_none: bool,
) -> impl IntoView {
    let pick = move |picture| {
        on_pick.try_run((picture,));
        open.try_set(false);
    };
    let on_files = move |files: Vec<File>| {
        spawn_local(async move {
            for file in files {
                take_file(&file, longest).await.into_iter().for_each(|picture| pick(Some(picture)));
            }
        });
    };
    let tile = move |picture: Picture, name: String| {
        let chosen = picture.clone();
        view! { class=PICTURES_PICKER,
            <button type="button" class="tile" aria-label=name.clone() title=name on:click=move |_| pick(Some(chosen.clone()))>
                <PictureView picture />
            </button>
        }
    };
    let tiles = move || {
        let file_name = |path: &str| {
            js_sys::decode_uri(path.rsplit('/').next().unwrap_or(path)).map_or_else(|_| path.into(), String::from)
        };
        let site = site_pictures().into_iter().map(move |path| tile(Picture::of_site(&path), file_name(&path)));
        listed(offered.get().into_iter().map(|(picture, name)| tile(picture, name.into())).chain(site))
    };
    maybe(move || {
        open.get().then(|| {
            view! { class=PICTURES_PICKER,
                <Dialog title sheet=true on_close=move || open.set(false)>
                    <Row>
                        <FileButton label=t("From this device", "从设备选择") icon="picture" accept="image/*" handle="picture-file" on_files />
                        {listed(allows_none.then(|| view! { <Button label=t("No picture", "不用图片") on_press=move || pick(None) /> }))}
                    </Row>
                    <div class="tiles">{tiles}</div>
                </Dialog>
            }
        })
    })
}

#[component]
pub fn PortraitPicker(side: Side) -> impl IntoView {
    let open = RwSignal::new(false);
    let title = if side == Side::Person {
        t("Your portrait", "你的头像")
    } else {
        t("Your companion’s portrait", "伴侣的头像")
    };
    let on_pick = move |picture| change_settings(|settings| *side.portrait(settings) = picture);
    view! { class=PICTURES_PICKER,
        <button type="button" class="face" aria-label=title on:click=move |_| open.set(true)>
            <Portrait side />
            <span class="pen"><crate::Icon name="edit" /></span>
        </button>
        <PicturePicker title longest=PORTRAIT_SIZE open on_pick allows_none=true />
    }
}
