use household::disc::{Disc, turns};
use leptos::prelude::*;
use model::chat::{Role, Thread, Walk};
use sync::{Collection, Database, Record, Result};
use ui::{
    Button, Dialog, Hint, Open, PictureView, Portrait, ReadError, Row, Side, dynamic, language, listed, live, maybe,
    settings, show_more, source_link, t,
};

use crate::{records::Sleeve, styles::TRANSCRIPT};

const PAGE: u32 = 40;

/// Up to one more turn than `limit`: the first of a pasted one, and the last of a thread.
async fn read(database: Database, sleeve: Sleeve, limit: usize) -> Result<(Option<Record<Disc>>, Vec<(bool, String)>)> {
    if !sleeve.is_thread {
        let disc = database.get_or_default::<Disc>(&sleeve.id).await?;
        let said = settings(|settings| turns(&disc.value.text, [settings.user(language()), settings.companion()]));
        return Ok((Some(disc), said.into_iter().take(limit + 1).collect()));
    }
    let (head, mut said) = (database.get_or_default::<Thread>(&sleeve.id).await?.value.head, Vec::new());
    let mut walk = Walk::back_from(&database, head.as_deref());
    while said.len() <= limit
        && let Some(slice) = walk.slice().await?
    {
        said.extend(
            slice
                .into_iter()
                .map(|message| (message.value.role == Role::User, message.value.text))
                .filter(|(_, text)| !text.is_empty()),
        );
    }
    said.truncate(limit + 1);
    said.reverse();
    Ok((None, said))
}

pub fn transcript(sleeve: Sleeve, is_open: RwSignal<bool>, open: Open<Disc>) -> AnyView {
    let (limit, is_thread, source) =
        (RwSignal::new(PAGE), sleeve.is_thread, source_link(&sleeve.is_thread.then(|| sleeve.id.clone()), &None));
    let heading =
        model::words::joined(" · ", [&sleeve.title, &sleeve.origin, if is_thread { "" } else { &sleeve.remark }]);
    let found = live(&[Disc::NAME], move |database| read(database, sleeve.clone(), limit.get() as usize));
    let said = |(is_persons, words): (bool, String)| {
        view! { class=TRANSCRIPT,
            <div class="said" data-by=if is_persons { "person" } else { "companion" }>
                <span class="speaker"><Portrait side=if is_persons { Side::Person } else { Side::Companion } /></span>
                <p class="words">{words}</p>
            </div>
        }
    };
    let more = move || {
        show_more(Signal::derive(move || found.map(|(_, said)| said.len()) > Some(limit.get() as usize)), limit, PAGE)
    };
    let pasted = move |disc: Record<Disc>| {
        let screenshot = listed(
            disc.value
                .screenshot
                .clone()
                .map(|picture| view! { <PictureView picture alt=t("The screenshot", "截图") /> }),
        );
        let edit = move || {
            open.set(Some(disc.clone()));
            is_open.set(false);
        };
        view! { {more()}{screenshot}<Row><Button label=t("Edit", "编辑") icon="edit" on_press=edit /></Row> }
    };
    view! { class=TRANSCRIPT,
        <Dialog title=t("What was said", "当时的话") sheet=true on_close=move || is_open.set(false)>
            <Hint>{heading}</Hint>
            <ReadError of=found.reading />
            {listed(is_thread.then(more))}
            <div class="transcript" data-testid="transcript">{dynamic(move || listed(found.value.get().into_iter().flat_map(|(_, said)| said).map(said)))}</div>
            {maybe(move || found.value.get()?.0.map(pasted))}
            <Row>{listed(source)}</Row>
        </Dialog>
    }
    .into_any()
}
