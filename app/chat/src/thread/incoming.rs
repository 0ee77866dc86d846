//! The reply that is arriving, in this tab or another.

use leptos::prelude::*;
use model::chat::{PendingReply, REPLIES};
use ui::{ReadError, keyed_list, live, t};

use super::bubble::{Bubble, Source};
use crate::{
    engine::{Activity, recover_abandoned},
    session::Session,
    styles::THREAD_INCOMING,
};

pub fn incoming() -> impl IntoView {
    let session = Session::current();
    recover_abandoned();
    let checkpoints = live(&[REPLIES], async |database| PendingReply::checkpoints(&database).await);
    let lend = move |read: &mut dyn FnMut(&PendingReply)| {
        let Some(id) = session.id.try_get().flatten() else { return };
        match &*Activity::of(&id).reply.get() {
            Some(own) => read(own),
            None => checkpoints
                .map(|all| all.iter().filter(|reply| reply.thread.id == id).take(1).for_each(read))
                .unwrap_or_default(),
        }
    };
    // Its id and whether it has words yet, until the stored message takes its place.
    let arriving = Memo::new(move |_| {
        let mut found = None;
        lend(&mut |reply| found = Some((reply.message.id.clone(), reply.message.value.text.is_empty())));
        found.filter(|(id, _)| {
            session.shown.map(|shown| shown.page.lines.iter().all(|line| line.message.id != *id)) == Some(true)
        })
    });
    let id = Memo::new(move |_| arriving.get().map(|(id, _)| id));
    Effect::new(move || {
        session.shown.value.track();
        if let Some(activity) =
            untrack(|| session.activity().filter(|activity| !activity.is_busy() && activity.reply.peek().is_some()))
        {
            activity.reply.set(None);
        }
    });
    Effect::new(move || {
        if id.with(Option::is_some) && !session.is_busy.get_untracked() {
            recover_abandoned();
        }
    });
    let bubble = move |_| {
        let source = Source::new(move |read| lend(&mut |reply| read(&reply.message.value)));
        view! { class=THREAD_INCOMING,
            <article data-testid="incoming" aria-busy="true">
                <Bubble source>
                    <span class="waiting" role="img" aria-label=t("A reply is on its way", "回复正在路上")
                        class:silent=move || arriving.with(|arriving| arriving.as_ref().is_some_and(|(_, is_silent)| *is_silent))></span>
                </Bubble>
            </article>
        }
    };
    view! {
        {keyed_list(move || id.get().into_iter().collect(), Clone::clone, bubble)}
        <ReadError of=checkpoints.reading />
    }
}
