//! "What the companion sees": the prompt that sending the draft now would make, by the code that sends it.

use leptos::prelude::*;
use llm::{Prompt, Role};
use ui::{Button, Dialog, Hint, ReadError, Row, dynamic, listed, live, t};

use crate::{draft::Draft, engine::preview, session::Session, styles::THREAD_RECALLED};

const TURNS_AT_FIRST: usize = 20;

pub fn prompt_view(open: RwSignal<bool>) -> impl IntoView {
    let (thread, words) = (Session::current().thread(), Draft::current().words.get_untracked());
    let (found, shown) = (live(&[], move |_| preview(thread.clone(), words.clone())), RwSignal::new(TURNS_AT_FIRST));
    let part = |name: String, text: String| view! { class=THREAD_RECALLED, <li><p class="facts">{name}</p><pre>{text}</pre></li> };
    let parts = move |Prompt { system, turns, note }: &Prompt| {
        let earlier = turns.len().saturating_sub(shown.get());
        let turn = |(index, turn): (usize, &llm::Turn)| {
            let pictures = if turn.pictures.is_empty() {
                String::new()
            } else {
                t(" · pictures: {}", " · 图片 {} 张").with(&[&turn.pictures.len()])
            };
            let text = if index + 1 == turns.len() { format!("{}\n\n{note}", turn.text) } else { turn.text.clone() };
            part(format!("{}{pictures}", if turn.role == Role::User { "user" } else { "assistant" }), text)
        };
        let more = (earlier > 0).then(|| view! { <li><Row><Button label=t("Show earlier turns", "显示更早的轮次") on_press=move || shown.update(|shown| *shown *= 4) /></Row></li> });
        view! { {part("system".into(), system.clone())}{listed(more)}{listed(turns.iter().enumerate().skip(earlier).map(turn))} }.into_any()
    };
    view! { class=THREAD_RECALLED,
        <Dialog title=t("What the companion sees", "TA 会看到什么") sheet=true on_close=move || open.set(false)>
            <Hint>{t("This is what would be sent if you sent your draft now. A CLI that resumes its session is sent only the last part. A link’s title, and what kimi-core finds, are added when you send.", "如果现在发送草稿，发出去的就是这些。续用会话的命令行程序只会收到最后一段。链接的标题和 kimi-core 找到的内容，要到发送时才加上。")}</Hint>
            <ReadError of=found.reading />
            <ul data-testid="prompt">{dynamic(move || listed(found.map(|prompt| prompt.as_ref().map(parts)).flatten()))}</ul>
        </Dialog>
    }
}
