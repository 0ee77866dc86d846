use leptos::prelude::*;
use model::{
    memory::{Memory, Mood, Review},
    time::{Zone, spell_date},
};
use sync::{Collection, Record};
use ui::{
    Button, Icon, IconButton, LocalZone, Text, delete_with_undo, dynamic, language, listed, live, maybe, save, t,
};

use crate::{shelf::file, styles::CARD};

fn seal(name: &'static str, label: Text, press: impl Fn() + 'static) -> AnyView {
    view! { class=CARD, <button type="button" class="seal" data-seal=name aria-label=label title=label on:click=move |_| press()><Icon name /></button> }.into_any()
}

#[component]
pub fn MemoryCard(
    memory: Memo<Record<Memory>>,
    picked: RwSignal<Vec<String>>,
    open: RwSignal<Option<Record<Memory>>>,
) -> impl IntoView {
    let id = StoredValue::new(memory.get_untracked().id);
    let read = move |read: fn(&Memory) -> String| move || memory.with(|memory| read(&memory.value));
    let change = move |change: &dyn Fn(&mut Memory)| save(memory.get_untracked().edit(change));
    let (rating, review) = (
        Memo::new(move |_| memory.with(|memory| memory.value.rating)),
        Memo::new(move |_| memory.with(|memory| memory.value.review)),
    );
    let bud = move |count: u8| {
        view! { class=CARD,
            <button type="button" class="bud" class:open=move || { rating.get() >= count } aria-pressed=move || (rating.get() == count).to_string()
                aria-label=move || t("Rate it {}", "评 {} 分").with(&[&count])
                on:click=move |_| change(&|memory| memory.rating = if memory.rating == count { 0 } else { count })></button>
        }
    };
    let verdicts = move || {
        let offered =
            [(Review::Rejected, "close", t("Reject", "驳回")), (Review::Approved, "check", t("Approve", "通过"))];
        listed(
            offered
                .into_iter()
                .filter(|(verdict, ..)| *verdict != review.get())
                .map(|(verdict, name, label)| seal(name, label, move || file(vec![memory.get_untracked()], verdict))),
        )
    };
    let is_picked = move || picked.with(|picked| id.with_value(|id| picked.contains(id)));
    let pick = move |_| {
        picked.update(|picked| {
            if picked.extract_if(.., |known| *known == id.get_value()).count() == 0 {
                picked.push(id.get_value())
            }
        })
    };
    let rival = Memo::new(move |_| {
        memory.with(|memory| memory.value.contradicts.clone().filter(|_| memory.value.review == Review::Pending))
    });
    let facts = read(|memory| {
        let state =
            [None, Some(t("approved", "已通过")), Some(t("rejected", "已驳回"))][memory.review as usize].map(Text::get);
        let day = spell_date(LocalZone.local(memory.at).date(), language());
        [Memory::kind_name(&memory.kind, language()), &day]
            .into_iter()
            .chain(state)
            .chain(memory.is_pinned.then(|| t("pinned", "置顶").get()))
            .collect::<Vec<_>>()
            .join(" · ")
    });
    let remove = move || {
        delete_with_undo::<Memory>(&id.get_value(), t("The memory is in the bin.", "记忆已移到回收站。").into())
    };
    let labels = read(|memory| {
        memory
            .tags
            .iter()
            .map(|tag| format!("#{tag}"))
            .chain(memory.keys.iter().map(|key| format!("“{key}”")))
            .collect::<Vec<_>>()
            .join("  ")
    });
    view! { class=CARD,
        <article class="memory" data-testid="memory" data-mood=move || memory.with(|memory| memory.value.mood.map(Mood::name)) aria-label=read(Memory::name)>
            <div class="head">
                <p class="facts">{facts}</p>
                <label class="pick"><input type="checkbox" aria-label=t("Select", "选择") prop:checked=is_picked on:change=pick /></label>
            </div>
            <p class="title">{read(|memory| memory.title.clone())}</p>
            <p class="text">{read(|memory| markdown::plain(&memory.text, 260))}</p>
            <p class="labels">{labels}</p>
            {maybe(move || rival.get().map(|rival| view! { <Contradiction memory rival /> }))}
            <div class="buds" role="group" aria-label=t("Rating", "评分")>{listed((1..=5).map(bud))}</div>
            <div class="actions">
                <IconButton icon="edit" label=t("Open", "打开") on_press=move || open.set(Some(memory.get_untracked())) />
                <IconButton icon="bin" label=t("Delete", "删除") on_press=remove />
                <span class="seals">{dynamic(verdicts)}</span>
            </div>
        </article>
    }
}

#[component]
fn Contradiction(memory: Memo<Record<Memory>>, rival: String) -> impl IntoView {
    let rival = live(&[Memory::NAME], move |database| {
        let id = rival.clone();
        async move {
            Ok(database
                .get::<Memory>(&id)
                .await?
                .filter(|rival| rival.value.review == Review::Approved && !rival.value.deleted))
        }
    });
    maybe(move || {
        let rival = rival.value.get()??;
        let words =
            t("This contradicts: “{}”", "这与已有的记忆矛盾：“{}”").with(&[&markdown::plain(&rival.value.text, 160)]);
        let supersede = move || {
            file(vec![memory.get_untracked()], Review::Approved);
            file(vec![rival.clone()], Review::Rejected);
        };
        Some(
            view! { class=CARD, <div class="rival" role="note"><p>{words}</p><Button label=t("Supersede it", "以新代旧") on_press=supersede /></div> },
        )
    })
}
