use leptos::prelude::*;

use crate::{styles::CONTROLS_PROGRESS, t};

/// `share` is from 0 to 1.
#[component]
pub fn Progress(share: RwSignal<f64>, #[prop(optional)] label: Option<String>) -> impl IntoView {
    view! { class=CONTROLS_PROGRESS, <progress aria-label=label.unwrap_or_else(|| t("Progress", "进度").into()) max=1000 value=move || (share.get() * 1000.0) as u32></progress> }
}
