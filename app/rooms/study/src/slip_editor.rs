use household::study::Slip;
use leptos::prelude::*;
use model::{memory::Mood, words::joined};
use sync::Record;
use ui::{
    Editing, FieldKind, MoodChoice, Open, Row,
    browser::sleep,
    database, language, listed,
    models::{Errand, Task, has_model},
    t,
};

/// In characters.
const LONGEST_READ: usize = 12_000;

async fn errand(id: String) -> sync::Result<Errand> {
    let slip = database().get_or_default::<Slip>(&id).await?.value;
    let request = language().pick(
        "Read this with me, and say in a few sentences what it stirs in you.",
        "和我一起读读这篇，用几句话说说你的感受。",
    );
    Ok(Errand::new(&joined("\n\n", [&slip.title, &slip.text.chars().take(LONGEST_READ).collect::<String>()]), request)
        .of(id))
}

pub fn editor(record: Record<Slip>, open: Open<Slip>, is_read_together: bool) -> AnyView {
    let (kind, is_new, id) = (
        Slip::DRAWERS.iter().position(|drawer| *drawer == record.value.drawer),
        record.value.text.is_empty(),
        record.id.clone(),
    );
    let (it, task, has_model) = (Editing::open(record), Task::default(), has_model());
    // Once the editor has closed, and its last words are stored.
    on_cleanup(move || {
        if is_read_together && is_new && has_model.try_get_untracked() == Some(true) {
            ui::attempt(async move {
                sleep(300).await;
                let slip = database().get_or_default::<Slip>(&id).await?.value;
                if !slip.deleted && !slip.text.trim().is_empty() && slip.reaction.is_empty() {
                    task.write::<Slip>(id.clone(), "reaction", errand(id));
                }
                Ok(())
            });
        }
    });
    let (title, heading, body) = match kind {
        Some(0) => (t("A concept", "一个概念"), t("Term", "名称"), t("Definition", "定义")),
        Some(1) => (t("A memo", "一张便笺"), t("Title", "标题"), t("Text", "正文")),
        Some(_) => (t("A paper", "一篇论文"), t("Title", "标题"), t("What it found", "要点")),
        None => (t("A piece", "一篇短文"), t("Title", "标题"), t("Text", "正文")),
    };
    let particulars = move || {
        match kind {
        Some(0) => it.lines(t("Sources", "出处"), "sources", |it| &it.sources),
        Some(1) => view! { <MoodChoice chosen=it.get(|it| it.mood) on_choose=move |mood: Mood| it.change(|it| it.mood = Some(mood)) /> }.into_any(),
        Some(_) => {
            let link = it.get(|it| Some(it.link.trim().to_owned()).filter(|link| link.starts_with("https://") || link.starts_with("http://")));
            let levels = ["0", "1", "2", "3", "4", "5"].map(|level| t(level, level)).to_vec();
            view! {
                {it.line(t("Authors", "作者"), "sources", |it| &it.sources)}
                <Row>{it.line(t("Journal and year", "期刊和年份"), "journal", |it| &it.journal)}{it.line(t("Topic", "主题"), "topic", |it| &it.topic)}</Row>
                {it.choice(t("Importance", "重要度"), levels, |it| it.importance.into(), |it, level| it.importance = level as u8)}
                {it.text(FieldKind::Address, t("Link", "链接"), "link", |it| &it.link)}
                {ui::dynamic(move || listed(link.get().map(|href| view! { <Row><a href=href target="_blank" rel="noreferrer">{t("Open the link", "打开链接")}</a></Row> })))}
            }.into_any()
        }
        None => ().into_any(),
    }
    };
    let ask = move || {
        it.change(|_| {});
        let id = it.id();
        task.write::<Slip>(id.clone(), "reaction", async move { (sleep(300).await, errand(id).await).1 });
    };
    it.dialog(title, open, move || {
        view! {
            {it.line(heading, "title", |it| &it.title)}
            {it.lines(body, "text", |it| &it.text)}
            {particulars()}
            {it.switch(t("Pin it", "置顶"), |it| it.is_pinned, |it| it.is_pinned ^= true)}
            {it.lines(t("Their reaction", "TA 的感想"), "reaction", |it| &it.reaction)}
            {task.arriving()}
            <Row>{task.button(t("What do they think?", "TA 怎么看？"), ask)}</Row>
        }
        .into_any()
    })
}
