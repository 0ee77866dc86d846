use leptos::prelude::*;
use model::chat::LinkCard;
use ui::{Icon, PictureView};

use crate::styles::THREAD_CARD;

/// `url` is a web address, which `lone_link` has checked.
pub fn link_card(url: String, card: LinkCard) -> impl IntoView {
    let place = url.split_once("://").map_or("", |(_, rest)| rest).trim_end_matches('/').to_owned();
    let host = web_sys::Url::new(&url).map(|url| url.host()).unwrap_or_default();
    let face = match card.picture {
        Some(picture) => view! { <PictureView picture /> }.into_any(),
        None => view! { <Icon name="lozenge" /> }.into_any(),
    };
    view! { class=THREAD_CARD,
        <a class="card" href=url target="_blank" rel="noopener noreferrer" data-testid="link-card">
            <span class="face">{face}</span>
            <span class="title">{if card.title.is_empty() { place } else { card.title }}</span>
            <span class="description">{card.description}</span>
            <span class="host">{host}</span>
        </a>
    }
}
