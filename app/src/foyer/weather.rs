use leptos::{prelude::*, task::spawn_local};
use model::weather::{Sky, Weather};
use ui::{Icon, Text, browser::fetch_text, maybe, setting, t};

use crate::styles::FOYER_WEATHER;

fn symbol(weather: Weather) -> (&'static str, Text) {
    match weather.sky() {
        Sky::Clear => (if weather.is_day() { "clear" } else { "clear-night" }, t("Clear", "晴")),
        Sky::Cloudy => ("cloudy", t("Some cloud", "多云")),
        Sky::Overcast => ("overcast", t("Overcast", "阴")),
        Sky::Fog => ("fog", t("Fog", "雾")),
        Sky::Drizzle => ("drizzle", t("Drizzle", "细雨")),
        Sky::Rain => ("rain", t("Rain", "雨")),
        Sky::Snow => ("snow", t("Snow", "雪")),
        Sky::Thunder => ("thunder", t("Thunder", "雷雨")),
    }
}

/// Asks for nothing until a place is chosen. Offline, or if the service fails, it is simply absent.
#[component]
pub fn WeatherLine() -> impl IntoView {
    let (place, weather) = (setting(|settings| settings.place.clone()), RwSignal::new(None));
    Effect::new(move || {
        weather.set(None);
        if let Some(place) = place.get().filter(|_| window().navigator().on_line()) {
            spawn_local(async move {
                match fetch_text(&Weather::url(&place))
                    .await
                    .and_then(|json| Weather::parse(&json).map_err(|error| error.to_string()))
                {
                    Ok(found) => drop(weather.try_set(Some((place.name, found)))),
                    Err(why) => web_sys::console::warn_1(&format!("no weather: {why}").into()),
                }
            });
        }
    });
    maybe(move || {
        weather.get().map(|(place, weather)| {
            let (name, label) = symbol(weather);
            let degrees = match window().navigator().language().as_deref() {
                Some("en-US") => format!("{}°F", (weather.celsius * 1.8 + 32.0).round() as i32),
                _ => format!("{}°C", weather.celsius.round() as i32),
            };
            view! { class=FOYER_WEATHER,
                <span class="weather" data-testid="weather">
                    <span class="symbol" role="img" aria-label=label><Icon name /></span>
                    <span class="place">{format!("{degrees} {place}")}</span>
                    <a href="https://open-meteo.com/" target="_blank" rel="noopener noreferrer">"Open-Meteo"</a>
                </span>
            }
        })
    })
}
