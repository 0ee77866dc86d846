use leptos::{prelude::*, task::spawn_local};
use model::{
    chat::{Hit, Search},
    time::{Zone, spell_date},
};
use sync::Result;
use ui::{Button, Hint, LocalZone, Notice, Row, browser::sleep, database, language, listed, t};

use super::entry::name_of;
use crate::styles::HISTORY_LIST;

const PAGE: usize = 40;
const PAUSE_BEFORE_SEARCHING: i64 = 150;

#[derive(Clone, PartialEq)]
enum Progress {
    Reading,
    HasMore,
    Finished,
    Failed(String),
}

#[component]
pub fn Results(query: RwSignal<String>) -> impl IntoView {
    let (hits, progress, limit, run) =
        (RwSignal::new(Vec::<Hit>::new()), RwSignal::new(Progress::Reading), RwSignal::new(PAGE), StoredValue::new(0));
    Effect::new(move || {
        let (query, limit, this_run) = (query.get(), limit.get(), run.get_value() + 1);
        run.set_value(this_run);
        progress.set(Progress::Reading);
        let is_current = move || run.try_get_value() == Some(this_run);
        let search = async move || -> Result<Progress> {
            let (database, mut found) = (database(), Vec::new());
            let mut search = Search::start(&database, &query).await?;
            hits.try_update(|hits| hits.truncate(limit - PAGE));
            while let Some(more) = search.more(&database).await?.filter(|_| is_current()) {
                found.extend(more);
                if found.len() > hits.with_untracked(Vec::len) {
                    hits.set(found.iter().take(limit).cloned().collect());
                }
                if found.len() > limit {
                    return Ok(Progress::HasMore);
                }
            }
            Ok(Progress::Finished)
        };
        spawn_local(async move {
            sleep(PAUSE_BEFORE_SEARCHING).await;
            if is_current() {
                let outcome = search().await.unwrap_or_else(|error| Progress::Failed(error.to_string()));
                if is_current() {
                    progress.set(outcome);
                }
            }
        });
    });
    Effect::new(move |has_run: Option<()>| {
        query.track();
        if has_run.is_some() && limit.get_untracked() != PAGE {
            limit.set(PAGE);
        }
    });
    let row = |hit: Hit| {
        let [before, found, after] = hit.snippet;
        view! { class=HISTORY_LIST,
            <li data-testid="search-hit">
                <a href=format!("/chat?thread={}&message={}", hit.thread.id, hit.message)>
                    <span class="snippet">{before}<mark>{found}</mark>{after}</span>
                    <span class="facts">{format!("{} · {}", name_of(&hit.thread.value), spell_date(LocalZone.local(hit.at).date(), language()))}</span>
                </a>
            </li>
        }
    };
    let foot = move || {
        match progress.get() {
        Progress::Reading => view! { <Hint>{t("Searching…", "正在搜索…")}</Hint> }.into_any(),
        Progress::HasMore => view! { <Row><Button label=t("Show more", "显示更多") on_press=move || limit.update(|limit| *limit += PAGE) /></Row> }.into_any(),
        Progress::Finished => view! { <Hint>{t("Found: {}", "找到 {} 条").with(&[&hits.with(Vec::len)])}</Hint> }.into_any(),
        Progress::Failed(detail) => view! { <Notice title=t("The search could not finish", "搜索没能完成") advice=t("Try it again.", "请再试一次。") detail /> }.into_any(),
    }
    };
    view! { class=HISTORY_LIST,
        <ul>{move || listed(hits.get().into_iter().map(row))}</ul>
        <div role="status" data-testid="search-status">{foot}</div>
    }
}
