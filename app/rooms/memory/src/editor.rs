use leptos::prelude::*;
use model::memory::{Memory, Mood};
use sync::{Edit, Record};
use ui::{
    Button, Dialog, Editing, Field, MoodChoice, ReadError, Row, Select, Switch, Text, Tone, language, listed,
    models::{Errand, Task},
    save, t,
};

fn mood_errand(memory: &Memory) -> Errand {
    let moods = Mood::ALL.map(Mood::name).join(", ");
    let request = language().pick(
        format!("Which mood does this memory have for you? Answer with one of: {moods}."),
        format!("这段记忆对你来说是什么心情？只回答其中一个词：{moods}。"),
    );
    Errand::new(&markdown::plain(&memory.text, 2000), &request)
}

#[component]
pub fn Editor(memory: Record<Memory>, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let Memory { thread, message, tags, keys, .. } = memory.value.clone();
    let (editing, task) = (Editing::open(memory), Task::default());
    let list = move |label: Text, hint: Text, items: Vec<String>, field: fn(&mut Memory) -> &mut Vec<String>| {
        let value = RwSignal::new(items.join(", "));
        view! { <Field label hint value on_input=move || editing.change(|memory| *field(memory) = model::words::split_list(&value.get_untracked())) /> }
    };
    let kind = editing.get(|memory| memory.kind.clone());
    let kinds = Signal::derive(move || {
        let own = Some(kind.get()).filter(|kind| !Memory::KINDS.contains(&&**kind));
        Memory::KINDS
            .map(String::from)
            .into_iter()
            .chain(own)
            .map(|kind| (kind.clone(), Memory::kind_name(&kind, language()).into()))
            .collect()
    });
    let ask = move || {
        let Record { id, value: memory, .. } = editing.record.get_untracked();
        task.run(async move { Ok(mood_errand(&memory)) }, move |answer| {
            Mood::named_in(answer).map(|mood| save(Edit::field::<Memory>(&id, "mood", &mood)))
        });
    };
    let source = ui::source_link(&thread, &message);
    let is_blank = editing.get(|memory| memory.text.trim().is_empty());
    view! {
        <Dialog title=t("A memory", "一条记忆") sheet=true on_close>
            <ReadError of=editing.reading() />
            {editing.lines(t("What to remember", "要记住的事"), "text", |memory| &memory.text)}
            <ui::Hint>{t("Keep it short: a turn carries about 350 words of a pinned memory, and 150 of one that a key calls up.", "尽量简短：置顶的记忆每轮最多带约 500 字，触发词唤起的约 200 字。")}</ui::Hint>
            {editing.line(t("Title", "标题"), "title", |memory| &memory.title)}
            {listed(source.map(|link| view! { <Row>{link}</Row> }))}
            <Select label=t("Type", "类型") options=kinds chosen=kind on_choose=move |kind: String| editing.change(|memory| memory.kind = kind) />
            <Switch label=t("Pin it: sent with every turn, like a core memory", "置顶：和核心记忆一样，每轮都发送") is_on=editing.get(|memory| memory.is_pinned)
                on_toggle=move || editing.change(|memory| memory.is_pinned ^= true) />
            {list(t("Tags", "标签"), t("With commas between them.", "用逗号分隔。"), tags, |memory| &mut memory.tags)}
            {list(t("Trigger keys", "触发词"), t("When one of these is said, this memory is sent.", "聊天里出现这些词时，就会发送这条记忆。"), keys, |memory| &mut memory.keys)}
            <MoodChoice chosen=editing.get(|memory| memory.mood) on_choose=move |mood: Mood| editing.change(|memory| memory.mood = Some(mood)) />
            <Row>
                <Button label=t("Ask them for its mood", "请 TA 选心情") icon="star" tone=Tone::Quiet on_press=ask disabled=Signal::derive(move || task.is_running.get() || is_blank.get()) />
                <Button label=t("Done", "完成") tone=Tone::Primary on_press=on_close />
            </Row>
        </Dialog>
    }
}
