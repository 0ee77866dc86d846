//! The drawers: concepts, memos and papers, and the person's own categories of pieces.

use household::{
    Kept,
    study::{Drawer, Slip},
    under,
};
use leptos::{prelude::*, task::spawn_local};
use model::{time::spell_date, words::joined};
use sync::{Collection, Edit, Record, Window};
use ui::{
    Button, Editing, FileButton, Hint, Listing, Open, ReadError, Row, Text, Tone, dynamic, fresh, language, listed,
    live, maybe, mood_name, part, read_text, save, t, use_opened,
};
use web_sys::File;

use crate::{
    slip_editor::editor,
    styles::{DRAWERS, SLIP},
};

const PAGE: u32 = 8;
const MOST_COUNTED: u32 = 20;
const NAMES: [Text; 3] = [t("Concepts", "概念"), t("Memos", "便笺"), t("Papers", "论文")];

fn new_slip(drawer: &str, slip: Slip) -> Record<Slip> {
    let (id, slip) = slip.filed_in(drawer, &ui::database().new_id());
    Record::new(id, fresh(slip).value)
}

fn slip(record: Record<Slip>, open: Open<Slip>) -> impl IntoView {
    let it = record.value.clone();
    let pinned = if it.is_pinned { t("pinned", "置顶").get() } else { "" };
    let facts = joined(
        " · ",
        [
            pinned,
            &it.topic,
            &it.journal,
            it.mood.map_or("", |mood| mood_name(mood).get()),
            &spell_date(it.day(), language()),
        ],
    );
    let importance = (it.importance > 0).then(|| view! { class=SLIP,
        <span class="importance" role="img" aria-label=t("Importance {} of 5", "重要度 {}/5").with(&[&it.importance]) style=("--importance", it.importance.min(5).to_string())></span>
    });
    view! { class=SLIP,
        <button type="button" class="slip" data-testid="slip" on:click=move |_| open.set(Some(record.clone()))>
            {part(SLIP, "facts", &facts, 120)}{listed(importance)}{part(SLIP, "heading", &it.title, 120)}{part(SLIP, "excerpt", &it.text, 180)}{part(SLIP, "reaction", &it.reaction, 160)}
        </button>
    }
}

fn drawer_editor(record: Record<Drawer>, open: Open<Drawer>) -> AnyView {
    let it = Editing::open(record);
    it.dialog(t("A category", "一个分类"), open, move || view! {
        {it.line(t("Name", "名称"), "title", |it| &it.title)}
        {it.switch(t("Read together: they react to each piece that you write", "一起读：每写一篇，TA 都会说说感想"), |it| it.is_read_together, |it| it.is_read_together ^= true)}
    }.into_any())
}

#[component]
pub fn Catalogue() -> impl IntoView {
    let (wanted, open, naming) =
        (RwSignal::new(String::from(Slip::DRAWERS[1])), use_opened::<Slip>(), use_opened::<Drawer>());
    let drawers = live(&[Drawer::NAME, Slip::NAME], async |database| {
        let own = database.list::<Drawer>(&Window::default()).await?;
        let all = Slip::DRAWERS.map(|id| Record::new(id, Drawer::default())).into_iter().chain(own);
        futures::future::try_join_all(all.map(async |drawer| {
            Ok((
                database.count(Slip::NAME, &Window { limit: Some(MOST_COUNTED + 1), ..under(&drawer.id) }).await?,
                drawer,
            ))
        }))
        .await
    });
    let own = Memo::new(move |_| {
        drawers
            .map(|all| {
                all[NAMES.len()..]
                    .iter()
                    .find(|(_, drawer)| drawer.id == wanted.get())
                    .map(|(_, drawer)| drawer.clone())
            })
            .flatten()
    });
    let chosen = Memo::new(move |_| {
        Some(wanted.get())
            .filter(|id| own.with(Option::is_some) || Slip::DRAWERS.contains(&&**id))
            .unwrap_or(Slip::DRAWERS[1].into())
    });
    let slips = Listing::<Slip>::new(PAGE, move || under(&chosen.get()));
    let front = move |(index, (count, Record { id, value, .. })): (usize, (u32, Record<Drawer>))| {
        let (name, own) = (NAMES.get(index).map_or(value.title, |name| (*name).into()), id.clone());
        view! { class=DRAWERS,
            <button type="button" class="drawer" aria-pressed=move || (chosen.get() == own).to_string() on:click=move |_| wanted.set(id.clone())>
                <span class="plate">{name}<span class="count">{if count > MOST_COUNTED { format!("{MOST_COUNTED}+") } else { count.to_string() }}</span></span>
            </button>
        }
    };
    let add_drawer = move || {
        let drawer = fresh(Drawer::default());
        wanted.set(drawer.id.clone());
        naming.set(Some(drawer));
    };
    let on_files = move |files: Vec<File>| {
        let drawer = chosen.get_untracked();
        spawn_local(async move {
            for file in files {
                let Some(text) = read_text(&file).await else { continue };
                let Record { id, value, .. } = new_slip(
                    &drawer,
                    Slip { title: model::words::stem_of(&file.name()).into(), text, ..Slip::default() },
                );
                save(Edit::put(&id, &value));
            }
        });
    };
    let about = t(
        "This drawer is empty. Keep ideas, notes and papers here, or make a category for poems and pieces.",
        "这个抽屉还空着。可以在这里放概念、便笺和论文，也可以为诗和短文新建一个分类。",
    );
    view! { class=DRAWERS,
        <ReadError of=drawers.reading />
        <div class="drawers">{dynamic(move || listed(drawers.value.get().into_iter().flatten().enumerate().map(front)))}</div>
        <Row>
            <Button label=t("Add to this drawer", "放进这个抽屉") tone=Tone::Primary icon="edit" on_press=move || open.set(Some(new_slip(&chosen.get_untracked(), Slip::default()))) />
            <FileButton label=t("From a text file", "从文本文件") icon="upload" accept=".txt,.md,text/*" handle="slip-file" multiple=true on_files />
            <Button label=t("New category", "新建分类") tone=Tone::Quiet on_press=add_drawer />
            {maybe(move || own.with(Option::is_some).then(|| view! { <Button label=t("Edit the category", "编辑分类") tone=Tone::Quiet on_press=move || naming.set(own.get_untracked()) /> }))}
        </Row>
        {view! { class=SLIP, <div class="slips">{slips.each(move |record| slip(record, open))}</div> }}
        {maybe(move || slips.is_empty().then(|| view! { <Row><Hint>{about}</Hint></Row> }))}
        {slips.foot()}
        {maybe(move || open.get().map(|record| editor(record, open, own.get_untracked().is_some_and(|drawer| drawer.value.is_read_together))))}
        {maybe(move || naming.get().map(|record| drawer_editor(record, naming)))}
    }
}
