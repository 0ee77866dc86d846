use leptos::prelude::*;
use ui::{Ornament, PictureView, listed, maybe, setting};

use crate::styles::SCENERY;

/// What lies behind the conversation.
#[component]
pub fn Scenery() -> impl IntoView {
    let (background, is_cropped) =
        (setting(|settings| settings.background.clone()), setting(|settings| settings.crops_background));
    let picture = move || {
        background.get().map(|picture| {
            let blur = (!is_cropped.get()).then(|| picture.clone()).map(|picture| view! { class=SCENERY, <div class="blur"><PictureView picture /></div> });
            view! { class=SCENERY,
                <div class="picture" data-testid="background" data-fit=if is_cropped.get() { "cropped" } else { "whole" }>
                    {listed(blur)}
                    <PictureView picture />
                </div>
            }
        })
    };
    view! { class=SCENERY,
        <div class="scenery">
            {maybe(picture)}
            <span class="halo"><Ornament name="halo" /></span>
            <span class="halo far"><Ornament name="halo" /></span>
            <div class="dust"></div>
        </div>
    }
}
