use leptos::prelude::*;
use model::almanac::{Hemisphere, Moon, Phase};

use crate::{Text, settings, styles::MOON, t, zone_name};

pub fn phase_name(moon: Moon) -> Text {
    match moon.phase() {
        Phase::New => t("New moon", "新月"),
        Phase::WaxingCrescent => t("Waxing crescent", "蛾眉月"),
        Phase::FirstQuarter => t("First quarter", "上弦月"),
        Phase::WaxingGibbous => t("Waxing gibbous", "盈凸月"),
        Phase::Full => t("Full moon", "满月"),
        Phase::WaningGibbous => t("Waning gibbous", "亏凸月"),
        Phase::LastQuarter => t("Last quarter", "下弦月"),
        Phase::WaningCrescent => t("Waning crescent", "残月"),
    }
}

/// The moon at its true phase, as the person's hemisphere sees it. There is one to a page.
#[component]
pub fn MoonDisc(at: ReadSignal<Option<i64>>) -> impl IntoView {
    let moon = move || at.get().map(Moon::at);
    let is_southern =
        move || at.get().is_some() && settings(|settings| settings.hemisphere(zone_name)) == Hemisphere::South;
    let label = move || moon().map_or(t("The moon", "月亮"), phase_name).get();
    view! { class=MOON,
        <svg class="moon" class:southern=is_southern viewBox="-1000 -1000 2000 2000" role="img" aria-label=label data-testid="moon">
            <clipPath id="moon-lit">
                <path d=move || moon().map(Moon::lit_outline) />
            </clipPath>
            <circle r="995" />
            <image class="earthshine" href="/art/landing/moon.webp" x="-1000" y="-1000" width="2000" height="2000" />
            <image href="/art/landing/moon.webp" x="-1000" y="-1000" width="2000" height="2000" clip-path="url(#moon-lit)" />
        </svg>
    }
}
