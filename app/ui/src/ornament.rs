use leptos::prelude::*;

use crate::styles::ORNAMENT;

/// For the page to hold once. As a file of its own, the browser would parse it again for each icon that appears.
pub const ICONS: &str = include_str!("icons.svg");

/// A symbol of `icons.svg`, in the colour of the text. What it means is said by its control.
#[component]
pub fn Icon(name: &'static str) -> impl IntoView {
    view! { class=ORNAMENT,
        <svg class="icon" aria-hidden="true">
            <use href=format!("#icon-{name}") />
        </svg>
    }
}

/// A drawing of `public/art/ornaments`, used as a mask so that it takes the theme's colour, or `--ornament`.
#[component]
pub fn Ornament(name: &'static str) -> impl IntoView {
    view! { class=ORNAMENT, <span class="ornament" data-ornament=name></span> }
}
