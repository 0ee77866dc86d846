use leptos::prelude::*;
use model::memory::Mood;

use crate::{Choice, Text, t};

pub fn mood_name(mood: Mood) -> Text {
    [
        t("Calm", "平静"),
        t("Warm", "温暖"),
        t("Bright", "雀跃"),
        t("Longing", "想念"),
        t("Low", "低落"),
        t("Stormy", "汹涌"),
    ][mood as usize]
}

/// An element with `data-mood` has that mood's colour in `--mood`.
#[component]
pub fn MoodChoice(
    #[prop(into)] chosen: Signal<Option<Mood>>,
    #[prop(into)] on_choose: Callback<(Mood,)>,
) -> impl IntoView {
    let (options, chosen) = (
        Mood::ALL.map(mood_name).to_vec(),
        Signal::derive(move || chosen.get().map_or(usize::MAX, |mood| mood as usize)),
    );
    view! { <Choice label=t("Mood", "心情") options chosen on_choose=move |index: usize| on_choose.run((Mood::ALL[index],)) /> }
}
