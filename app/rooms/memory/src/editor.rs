use leptos::prelude::*;
use llm::{Prompt, Turn};
use model::memory::{Memory, Mood};
use sync::{Edit, Record};
use ui::{
    Button, Dialog, Editing, Field, FieldKind, MoodChoice, ReadError, Row, SavedText, Select, Switch, Text, Tone,
    language, listed, models::Task, save, t,
};

fn split(typed: &str) -> Vec<String> {
    typed
        .split([',', '，', '、'])
        .map(|item| item.trim().trim_start_matches('#'))
        .filter(|item| !item.is_empty())
        .map(Into::into)
        .collect()
}

fn mood_prompt(system: String, memory: &Memory) -> Prompt {
    let (moods, text) = (Mood::ALL.map(Mood::name).join(", "), markdown::plain(&memory.text, 2000));
    let note = language().pick(
        format!("Which mood does this memory have for you? Answer with one of: {moods}."),
        format!("这段记忆对你来说是什么心情？只回答其中一个词：{moods}。"),
    );
    Prompt { system, turns: vec![Turn { text, ..Turn::default() }], note }
}

#[component]
pub fn Editor(memory: Record<Memory>, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let Memory { thread, message, tags, keys, .. } = memory.value.clone();
    let (editing, task) = (Editing::open(memory), Task::default());
    let list = move |label: Text, hint: Text, items: Vec<String>, field: fn(&mut Memory) -> &mut Vec<String>| {
        let value = RwSignal::new(items.join(", "));
        view! { <Field label hint value on_input=move || editing.change(|memory| *field(memory) = split(&value.get_untracked())) /> }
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
        task.run(
            async move |system| Ok(mood_prompt(system, &memory)),
            move |answer| Mood::named_in(answer).map(|mood| save(Edit::field::<Memory>(&id, "mood", &mood))),
        );
    };
    let source = thread.map(|thread| {
        format!("/chat?thread={thread}{}", message.map(|message| format!("&message={message}")).unwrap_or_default())
    });
    let is_blank = editing.get(|memory| memory.text.trim().is_empty());
    view! {
        <Dialog title=t("A memory", "一条记忆") sheet=true on_close>
            <ReadError of=editing.reading />
            <SavedText label=t("What to remember", "要记住的事") kind=FieldKind::Lines hint=t("Keep it short: a turn carries about 350 words of a pinned memory, and 150 of one that a key calls up.", "尽量简短：置顶的记忆每轮最多带约 500 字，触发词唤起的约 200 字。") binding=editing.text("text", |memory| &memory.text) />
            <SavedText label=t("Title", "标题") binding=editing.text("title", |memory| &memory.title) />
            {listed(source.map(|href| view! { <Row><a href=href>{t("Open the source", "打开出处")}</a></Row> }))}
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
