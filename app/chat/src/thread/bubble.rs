//! One message, stored or still arriving.

use std::sync::Arc;

use leptos::prelude::*;
use model::{
    chat::{Message, Outcome, Receipt, Role, ToolCall},
    numbers::dollars,
    time::{Zone, spell_clock},
};
use ui::{Icon, LocalZone, PictureView, Portrait, Prose, Side, language, listed, maybe, setting, settings, t};

use crate::{later, styles::THREAD_BUBBLE};

/// Where a message is read from, without copying it: it may be long, and change many times a second.
#[derive(Clone)]
pub struct Source(Arc<Lend>);

type Lend = dyn Fn(&mut dyn FnMut(&Message)) + Send + Sync;

impl Source {
    pub fn new(lend: impl Fn(&mut dyn FnMut(&Message)) + Send + Sync + 'static) -> Self {
        Self(Arc::new(lend))
    }

    fn read<T: Default>(&self, read: fn(&Message) -> T) -> T {
        let mut found = T::default();
        self.0(&mut |message| found = read(message));
        found
    }

    fn memo<T: Default + PartialEq + Send + Sync + 'static>(&self, read: fn(&Message) -> T) -> Memo<T> {
        let source = self.clone();
        Memo::new(move |_| source.read(read))
    }

    fn text(&self, read: fn(&Message) -> String) -> Signal<String> {
        let source = self.clone();
        Signal::derive(move || source.read(read))
    }
}

/// `children` stand under the words. While `is_hidden`, they stand in their place.
#[component]
pub fn Bubble(source: Source, #[prop(optional, into)] is_hidden: Signal<bool>, children: Children) -> impl IntoView {
    let (role, at, pictures, speaker) = untrack(|| {
        source.read(|message| (message.role, message.at, message.pictures.clone(), message.speaker.clone()))
    });
    let side = if role == Role::User { Side::Person } else { Side::Companion };
    let name = move || {
        let message = Message { role, speaker: speaker.clone(), ..Message::default() };
        settings(|settings| message.speaker(settings, language()).to_owned())
    };
    let shows_avatars = setting(|settings| settings.shows_avatars);
    let extras = (role == Role::Assistant).then(|| {
        let (has_thought, tools, source) = (
            source.memo(|message| !message.thinking.is_empty()),
            source.memo(|message| message.tools.clone()),
            source.clone(),
        );
        view! {
            {maybe(move || has_thought.get().then(|| view! { <Thinking source=source.clone() /> }))}
            {move || listed(tools.get().into_iter().map(later::tool_row))}
        }
    });
    view! { class=THREAD_BUBBLE,
        <div class="bubble" data-role=if role == Role::User { "user" } else { "assistant" }>
            <div class="node">{maybe(move || shows_avatars.get().then(|| view! { <Portrait side /> }))}</div>
            <div class="body">
                <p class="byline"><span class="name">{name}</span>{move || spell_clock(LocalZone.local(at))}</p>
                {listed(extras)}
                <div class="pictures">{listed(pictures.into_iter().map(|picture| view! { class=THREAD_BUBBLE, <div class="picture"><PictureView picture alt=t("A picture", "一张图片") /></div> }))}</div>
                <div class="words" hidden=move || is_hidden.get()><Prose text=source.text(|message| message.text.clone()) /></div>
                {children()}
            </div>
        </div>
    }
}

#[component]
fn Thinking(source: Source) -> impl IntoView {
    let (seconds, is_open) =
        (source.memo(|message| message.thinking_millis.map(|millis| millis / 1000)), RwSignal::new(false));
    let text = source.text(|message| message.thinking.clone());
    view! { class=THREAD_BUBBLE,
        <div class="aside" data-testid="thinking">
            <button type="button" class="summary" aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.update(|open| *open ^= true)>
                <Icon name="lozenge" />
                <span class="latin" role="img" aria-label=t("Reasoning", "思考过程")>"COGITATIO"</span>
                <span>{move || seconds.get().map(|seconds| format!("{seconds}″")).unwrap_or_default()}</span>
                <Icon name="down" />
            </button>
            {maybe(move || is_open.get().then(|| view! { class=THREAD_BUBBLE, <div class="thoughts"><Prose text /></div> }))}
        </div>
    }
}

pub fn tool_row(tool: ToolCall) -> impl IntoView {
    let (state, icon, said) = match (tool.ended, tool.error) {
        (_, Some(error)) => ("failed", Some("warning"), error),
        (Some(ended), None) => (
            "done",
            Some("check"),
            format!("{}.{} s", (ended - tool.started) / 1000, (ended - tool.started) % 1000 / 100),
        ),
        (None, None) => ("pending", None, t("running", "进行中").into()),
    };
    view! { class=THREAD_BUBBLE,
        <details class="aside tool" data-testid="tool" data-state=state>
            <summary class="summary">
                <span class="state">{listed(icon.map(|name| view! { <Icon name /> }))}</span>
                <span>{tool.name}</span>
                <span class="said">{said}</span>
            </summary>
            <pre>{tool.arguments}</pre>
        </details>
    }
}

/// How a reply ended, if not well, and its reading.
pub fn footnotes(message: &Message) -> impl IntoView + use<> {
    let outcome = match message.outcome {
        _ if message.is_hidden => Some(t("Hidden from the model", "对模型隐藏")),
        Outcome::Done => None,
        Outcome::Stopped => Some(t("Stopped", "已停止")),
        Outcome::CutOff => Some(t("Cut off", "已中断")),
        Outcome::Failed => Some(t("Broken off by an error", "因出错而中断")),
    };
    let lacked_core = message.receipt.iter().find(|receipt| receipt.lacked_core);
    let notes =
        outcome.into_iter().chain(lacked_core.map(|_| {
            t("kimi-core did not answer, so its recall was skipped", "kimi-core 没有回应，这一轮跳过了它的检索")
        }));
    view! { class=THREAD_BUBBLE,
        {listed(notes.map(|note| view! { class=THREAD_BUBBLE, <p class="outcome" data-testid="outcome">{note}</p> }))}
        {listed(message.receipt.as_ref().and_then(reading))}
        {listed(message.receipt.as_ref().and_then(|receipt| receipt.session.as_ref()).map(session))}
        {listed(message.receipt.as_ref().filter(|receipt| !receipt.recalled.is_empty()).map(|receipt| recalled(receipt.recalled.clone())))}
    }
}

fn reading(receipt: &Receipt) -> Option<impl IntoView + use<>> {
    let Receipt { usage, model, .. } = receipt;
    // A CLI that reports only how full its window is does not say how much of that was new.
    let fresh = usage.fresh().filter(|_| receipt.session.is_none() || usage.cache_read.is_some());
    let counts = [("CTX", usage.context), ("IN", fresh), ("OUT", usage.output)];
    let counts = counts.into_iter().filter_map(|(name, count)| Some(format!("{name} {}", count?)));
    let (price, title) = match usage.cost.map(dollars) {
        Some(price) if receipt.is_plan() => (
            None,
            t("{} · {} at API prices, paid by your plan", "{} · 按 API 价格折算为 {}，由订阅额度承担")
                .with(&[model, &price]),
        ),
        price => (price, model.clone()),
    };
    let line = counts.chain(price).chain(receipt.is_plan().then(|| "PLAN".into())).collect::<Vec<_>>().join(" · ");
    (!line.is_empty())
        .then(|| view! { class=THREAD_BUBBLE, <p class="reading" data-testid="reading" title=title>{line}</p> })
}

fn session(session: &llm::Session) -> impl IntoView + use<> {
    let id: String = session.id.trim_start_matches("session_").chars().take(8).collect();
    let (word, meaning) = match session.is_resumed {
        true => (t("resumed", "续"), t("The CLI went on in its own session.", "命令行程序接着它自己的会话继续。")),
        false => (
            t("new", "新"),
            t(
                "The CLI began a session, and was told the conversation so far.",
                "命令行程序新开了一个会话，之前的对话已整份告诉它。",
            ),
        ),
    };
    view! { class=THREAD_BUBBLE, <p class="reading" class:fresh=!session.is_resumed data-testid="session" title=meaning>{word}" "{id}</p> }
}

fn recalled(keys: Vec<String>) -> impl IntoView {
    let (count, open) = (keys.len(), RwSignal::new(false));
    view! { class=THREAD_BUBBLE,
        <button type="button" class="recalled" data-testid="recalled" on:click=move |_| open.set(true)>{t("Recalled", "想起了")}{format!(" {count}")}</button>
        {maybe(move || open.get().then(|| later::recalled(keys.clone(), open)))}
    }
}
