//! What rode with a turn: each line, the way to its source, and "don't recall this".

use leptos::prelude::*;
use model::{
    chat::Message,
    memory::Mute,
    time::{Zone, spell_date},
};
use recall::Passage;
use sync::{Collection, Database, Edit, Result};
use ui::{
    Button, Dialog, Hint, LocalZone, ReadError, Row, Tone, dynamic, language, listed, live, remembering, save,
    settings, t,
};

use crate::styles::THREAD_RECALLED;

/// Each with its address, and whether it is muted. What has since been deleted forever is left out.
async fn read(database: Database, keys: Vec<String>) -> Result<Vec<(Passage, Option<String>, bool)>> {
    let (mut all, settings, sources) = (Vec::new(), settings(Clone::clone), remembering::sources());
    for key in keys {
        let Some(passage) = Passage::read(&database, &key, &sources, &settings, language()).await? else { continue };
        let thread = match key.starts_with(Message::NAME) {
            true => remembering::library().await?.thread_of(&passage).map(|thread| thread.id),
            false => None,
        };
        let (address, is_muted) = (
            remembering::address_of(&passage, thread.as_deref()),
            database.get_or_default::<Mute>(&key).await?.value.is_on,
        );
        all.push((passage, address, is_muted));
    }
    Ok(all)
}

pub fn recalled(keys: Vec<String>, open: RwSignal<bool>) -> impl IntoView {
    let found = live(&[Mute::NAME], move |database| read(database, keys.clone()));
    let line = move |(passage, address, is_muted): (Passage, Option<String>, bool)| {
        let (who, day) = (
            if passage.speaker.is_empty() { t("A memory", "记忆").into() } else { passage.speaker },
            LocalZone.local(passage.at).date(),
        );
        let label = if is_muted {
            t("Recall it again", "恢复想起")
        } else {
            t("Don’t recall this", "别再想起这条")
        };
        view! { class=THREAD_RECALLED,
            <li data-testid="recalled-line" class:muted=is_muted>
                <p class="facts">{format!("{who} · {}", spell_date(day, language()))}</p>
                <p>{markdown::plain(&passage.text, 240)}</p>
                <Row>
                    {listed(address.map(|href| view! { class=THREAD_RECALLED, <a href=href on:click=move |_| open.set(false)>{t("Open the source", "打开出处")}</a> }))}
                    <Button label tone=Tone::Quiet on_press=move || save(Edit::put(&passage.key, &Mute { is_on: !is_muted })) />
                </Row>
            </li>
        }
    };
    view! { class=THREAD_RECALLED,
        <Dialog title=t("What came to mind", "想起了什么") sheet=true on_close=move || open.set(false)>
            <ReadError of=found.reading />
            <ul>{dynamic(move || listed(found.value.get().into_iter().flatten().map(line)))}</ul>
            <Hint>{t("These were sent with your message. Pinned and core memories always are.", "这些随你的消息一起发给了模型。置顶和核心记忆每次都会发送。")}</Hint>
        </Dialog>
    }
}
