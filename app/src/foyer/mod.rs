//! The front door: one screen, which never scrolls, and one way in.

mod pictures;
mod weather;

use leptos::prelude::*;
use model::{
    almanac::{Moon, latin_date},
    foyer::days_together,
    settings::Theme,
    time::{Zone, spell_day},
};
use ui::{
    Icon, LocalZone, Portrait, Side, Text, change_settings, dynamic, language, maybe, phase_name, screen_title,
    setting, settings, t, use_now,
};

use self::{pictures::Pictures, weather::WeatherLine};
use crate::styles::FOYER_FOYER;

#[component]
pub fn FoyerScreen() -> impl IntoView {
    screen_title(t("Foyer", "门厅"));
    let now = use_now();
    let today = Memo::new(move |_| now.get().map(|now| LocalZone.local(now).date()));
    let days = move || settings(|settings| days_together(&settings.together_since, today.get()?));
    let count = move || match days() {
        Some(days) => {
            let unit =
                if days == 1 { t("day together", "天，在一起") } else { t("days together", "天，在一起") };
            view! { class=FOYER_FOYER, <span class="days" data-testid="days">{days.to_string()}</span>" "<span class="unit">{unit}</span> }.into_any()
        }
        None => view! { class=FOYER_FOYER, <span class="greeting">{t("Welcome home", "欢迎回家")}</span> }.into_any(),
    };
    let line = || settings(|settings| Some(settings.foyer_line.trim().to_owned()).filter(|line| !line.is_empty()));
    let note = || settings(|settings| Some(settings.door_note.trim().to_owned()).filter(|note| !note.is_empty()));
    let (is_day, is_triptych) =
        (setting(|settings| settings.theme == Theme::Day), setting(|settings| settings.shows_triptych));
    view! { class=FOYER_FOYER,
        <main class="foyer">
            <div class="almanac" data-personal>
                <p class="date" role="img" data-testid="latin-date" aria-label=move || today.get().map_or(" ".into(), |today| spell_day(today, language()))>
                    {move || today.get().map(latin_date).unwrap_or_default()}
                </p>
                <p class="sky"><span>{move || now.get().map_or("", |now| phase_name(Moon::at(now)).get())}</span><WeatherLine /></p>
            </div>
            <div class="pictures">
                <Pictures now today />
                {maybe(move || note().map(|note| view! { class=FOYER_FOYER, <p class="note" data-testid="door-note">{note}</p> }))}
            </div>
            <div class="words" data-personal>
                <div class="couple">
                    <span class="name">{move || settings(|settings| settings.companion().to_owned())}</span>
                    <span class="portrait"><Portrait side=Side::Companion /></span>
                    <span class="portrait"><Portrait side=Side::Person /></span>
                    <span class="name">{move || settings(|settings| settings.user(language()).to_owned())}</span>
                </div>
                <h1>{count}</h1>
                <p class="line" data-testid="foyer-line">{move || line().unwrap_or_else(|| t("A lamp is left on for you.", "给你留着一盏灯。").into())}</p>
            </div>
            <a class="enter" href="/room" data-testid="enter" aria-label=t("Enter", "进门")>"INTRARE"</a>
            <div class="seals" data-personal>
                {seal("seal-theme", is_day, [("sun", t("Switch to day", "切换到昼")), ("moon", t("Switch to night", "切换到夜"))], || {
                    change_settings(|settings| settings.theme = settings.theme.other());
                })}
                {seal("seal-layout", is_triptych, [("triptych", t("Switch to the triptych", "切换到三联")), ("window", t("Switch to the full window", "切换到满窗"))], || {
                    change_settings(|settings| settings.shows_triptych ^= true);
                })}
            </div>
        </main>
    }
}

/// A seal shows what pressing it leads to: the first of `faces`, or the second while `is_switched`.
fn seal(handle: &'static str, is_switched: Memo<bool>, faces: [(&'static str, Text); 2], press: fn()) -> impl IntoView {
    let face = move || faces[usize::from(is_switched.get())];
    view! { class=FOYER_FOYER,
        <button type="button" class="seal" data-testid=handle aria-label=move || face().1.get() on:click=move |_| press()>
            {dynamic(move || view! { <Icon name=face().0 /> })}
        </button>
    }
}
