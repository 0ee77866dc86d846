//! Earlier papers, and the diary.

use household::{
    Kept,
    ephemera::{Diary, Paper},
};
use leptos::prelude::*;
use model::time::{short_date, spell_date};
use sync::{Record, Window};
use ui::{
    Choice, Editing, Hint, Listing, Row, dynamic, encoded, language, maybe, navigator, part, query, t, use_opened,
};

use crate::{sheet::named, styles::DRAWER};

fn papers(shown: Signal<Option<String>>) -> AnyView {
    let (all, go) = (Listing::<Paper>::new(14, Window::default), navigator());
    let has_any = Memo::new(move |_| all.found.map(Vec::is_empty) == Some(false));
    let file = move |Record { id, value: paper, .. }: Record<Paper>| {
        let address = format!("{}?d={}&open={}&in=papers", crate::ROOM.path(), encoded(&paper.day), encoded(&id));
        let is_shown = move || shown.with(|shown| shown.as_ref() == Some(&id)).to_string();
        view! { class=DRAWER,
            <button type="button" class="file" data-testid="file" aria-current=is_shown on:click=move |_| go.run(address.clone())>
                {part(DRAWER, "date", &short_date(paper.day(), language()), 20)}
                {part(DRAWER, "genre", named(paper.genre().name, language()), 40)}
                {part(DRAWER, "title", &paper.title, 80)}
            </button>
        }
    };
    view! { class=DRAWER, {maybe(move || has_any.get().then(|| view! { class=DRAWER, <div class="drawer">{all.each(file)}</div> }))}{all.foot()} }.into_any()
}

fn diary() -> AnyView {
    let (all, open) = (Listing::<Diary>::new(7, Window::default), use_opened::<Diary>());
    let entry = move |page: Record<Diary>| {
        let (date, text) = (spell_date(page.value.day(), language()), page.value.text.clone());
        view! { class=DRAWER,
            <button type="button" class="entry" data-testid="diary" on:click=move |_| open.set(Some(page.clone()))>
                {part(DRAWER, "date", &date, 40)}
                {part(DRAWER, "text", &text, 400)}
            </button>
        }
    };
    let editor = move |page| {
        let it = Editing::open(page);
        it.dialog(t("A page of the diary", "一页日记"), open, move || {
            it.lines(t("What they wrote", "TA 写的"), "text", |it| &it.text)
        })
    };
    let about = t(
        "With the loop on, your companion writes a page each night after you have talked.",
        "开启守夜后，你们聊过天的那一晚，TA 会写一页日记。",
    );
    view! { class=DRAWER,
        {maybe(move || all.is_empty().then(|| view! { <Row><Hint>{about}</Hint></Row> }))}
        <div class="diary">{all.each(entry)}</div>
        {all.foot()}
        {maybe(move || open.get().map(editor))}
    }
    .into_any()
}

#[component]
pub fn Drawer(shown: Signal<Option<String>>) -> impl IntoView {
    let chosen = RwSignal::new(usize::from(query("in").get_untracked().as_deref() == Some("diary")));
    view! {
        <Choice label=t("In the drawer", "抽屉里") options=vec![t("Papers", "小报"), t("Diary", "日记")] chosen on_choose=move |index: usize| chosen.set(index) />
        {dynamic(move || if chosen.get() == 0 { untrack(|| papers(shown)) } else { untrack(diary) })}
    }
}
