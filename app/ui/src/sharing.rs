use leptos::prelude::*;
use model::contents::Source;

use crate::{Switch, change_settings, listed, offerings, settings, t};

/// A room's switches: one for what it shares by default, and one for each private part.
#[component]
pub fn Sharing(room: &'static str) -> impl IntoView {
    let offering = offerings().iter().find(|offering| offering.room == room)?;
    let switch = |sources: &'static [Source]| {
        let is_on = Signal::derive(move || settings(|settings| sources.iter().all(|source| settings.shares(source))));
        let toggle = move || {
            let is_shared = !is_on.get_untracked();
            change_settings(|settings| {
                settings.sharing.retain(|(collection, _)| sources.iter().all(|source| source.collection != collection));
                settings.sharing.extend(sources.iter().map(|source| (source.collection.into(), is_shared)));
            });
        };
        let label = sources[0].private_as.map_or(offering.name, |[english, chinese]| t(english, chinese));
        view! { <Switch label is_on on_toggle=toggle /> }
    };
    Some(listed(offering.sources.chunk_by(|a, b| a.private_as == b.private_as).map(switch)))
}
