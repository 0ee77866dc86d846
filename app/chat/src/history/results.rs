use leptos::prelude::*;
use model::time::{Zone, spell_date};
use recall::Hit;
use ui::{
    Button, Hint, LocalZone, ReadError, Row, dynamic, language, listed,
    remembering::{address_of, use_search},
    t,
};

use super::entry::name_of;
use crate::styles::HISTORY_LIST;

const PAGE: usize = 40;

#[component]
pub fn Results(query: RwSignal<String>) -> impl IntoView {
    let limit = RwSignal::new(PAGE);
    let found = use_search(query, None, limit);
    let row = |Hit { passage, thread, snippet: [before, found, after] }: Hit| {
        let place = thread.as_ref().map_or(passage.title.clone(), |thread| name_of(&thread.value));
        view! { class=HISTORY_LIST,
            <li data-testid="search-hit">
                <a href=address_of(&passage, thread.as_ref().map(|thread| &*thread.id))>
                    <span class="snippet">{before}<mark>{found}</mark>{after}</span>
                    <span class="facts">{format!("{place} · {}", spell_date(LocalZone.local(passage.at).date(), language()))}</span>
                </a>
            </li>
        }
    };
    let foot = move || {
        match found.map(|(asked, hits)| (*asked == query.get()).then_some(hits.len())).flatten() {
        None => view! { <Hint>{t("Searching…", "正在搜索…")}</Hint> }.into_any(),
        Some(count) if count > limit.get() => view! { <Row><Button label=t("Show more", "显示更多") on_press=move || limit.update(|limit| *limit += PAGE) /></Row> }.into_any(),
        Some(count) => view! { <Hint>{t("Found: {}", "找到 {} 条").with(&[&count])}</Hint> }.into_any(),
    }
    };
    view! { class=HISTORY_LIST,
        <ReadError of=found.reading />
        <ul>{dynamic(move || listed(found.value.get().into_iter().flat_map(|(_, hits)| hits).take(limit.get()).map(row)))}</ul>
        <div role="status" data-testid="search-status">{dynamic(foot)}</div>
    }
}
