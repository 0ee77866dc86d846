use std::{cell::OnceCell, rc::Rc};

use leptos::{prelude::*, task::spawn_local};
use model::{picture::Picture, settings::Settings};

use crate::{
    Ornament, Text,
    browser::{ObjectUrl, describe},
    complain, database, setting,
    styles::PICTURES_VIEW,
    t,
};

/// The topic of pictures that arrive from another device.
pub const BLOBS: &str = "blobs";

/// `None` while it is still on its way.
pub(super) async fn address_of(key: &str) -> Result<Option<ObjectUrl>, String> {
    let (database, told) = (database(), |error: sync::Error| error.to_string());
    let (is_awaited, bytes) = futures::join!(database.awaits_blob(key), database.blob(key));
    match bytes.map_err(told)? {
        Some(bytes) => ObjectUrl::of_bytes(&bytes, llm::media_type(&bytes).unwrap_or("image/jpeg"))
            .map(Some)
            .map_err(|error| describe(&error)),
        None => is_awaited.map_err(told)?.then_some(None).ok_or(key.into()),
    }
}

/// It has its size before its bytes are read, so nothing moves when they come. Without `alt` it is decoration.
#[component]
pub fn PictureView(picture: Picture, #[prop(optional)] alt: Option<Text>) -> impl IntoView {
    let address = RwSignal::new((!picture.is_stored()).then(|| picture.source.clone()));
    let size = |side: u32| (side > 0).then_some(side);
    // An image with no source is laid out as its alternative text, at the wrong size.
    let blank = format!(
        "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}'/%3E",
        picture.width, picture.height
    );
    let (width, height) = (size(picture.width), size(picture.height));
    Effect::new(move |kept: Option<Rc<OnceCell<ObjectUrl>>>| {
        let (kept, key) = (kept.unwrap_or_default(), picture.source.clone());
        let slot = kept.clone();
        if picture.is_stored() && kept.get().is_none() {
            crate::store::track(BLOBS);
            spawn_local(async move {
                match address_of(&key).await {
                    Ok(Some(url)) => drop(address.try_set(Some(slot.get_or_init(|| url).0.clone()))),
                    Ok(None) => {}
                    // What showed it has just been deleted forever.
                    Err(_) if address.is_disposed() => {}
                    Err(error) => {
                        complain(t("A picture could not be read. ({})", "有一张图片没能读取。（{}）").with(&[&error]))
                    }
                }
            });
        }
        kept
    });
    view! {
        <img src=move || address.get().unwrap_or_else(|| blank.clone()) width=width height=height alt=move || alt.map_or("", Text::get) decoding="async" draggable="false" />
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Person,
    Companion,
}

impl Side {
    pub(super) fn portrait(self, settings: &mut Settings) -> &mut Option<Picture> {
        if self == Self::Person { &mut settings.user_portrait } else { &mut settings.companion_portrait }
    }
}

/// Round, as wide as its parent. Without a picture, the person is a rose and the companion a fox.
#[component]
pub fn Portrait(side: Side) -> impl IntoView {
    let (picture, mark) = match side {
        Side::Person => (setting(|settings| settings.user_portrait.clone()), "rose"),
        Side::Companion => (setting(|settings| settings.companion_portrait.clone()), "fox"),
    };
    let face = move || match picture.get() {
        Some(picture) => view! { <PictureView picture /> }.into_any(),
        None => {
            view! { class=PICTURES_VIEW, <span class="mark" data-personal><Ornament name=mark /></span> }.into_any()
        }
    };
    view! { class=PICTURES_VIEW, <span class="portrait" data-mark=mark>{face}</span> }
}
