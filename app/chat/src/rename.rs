use leptos::prelude::*;
use model::chat::Thread;
use sync::{Edit, Record};
use ui::{Button, Dialog, Field, Row, Tone, attempt, browser::focus_on, commit, listed, t};

use crate::session::Session;

#[component]
pub fn Rename(thread: Record<Thread>, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let title = RwSignal::new(thread.value.name().to_owned());
    let keep = Callback::new(move |()| {
        let edit = Edit::field::<Thread>(&thread.id, "title", &title.get_untracked().trim());
        attempt(async move {
            commit(&edit?.into()).await?;
            on_close.try_run(());
            Ok(())
        });
    });
    Effect::new(|| request_animation_frame(|| focus_on("[data-testid=rename]")));
    view! {
        <Dialog title=t("Rename", "重命名") on_close>
            <Field label=t("Title", "标题") value=title handle="rename" on_enter=keep />
            <Row><Button label=t("Save", "保存") tone=Tone::Primary on_press=keep /></Row>
        </Dialog>
    }
}

pub fn rename_open_thread(open: RwSignal<bool>) -> impl IntoView {
    listed(Session::current().thread().map(|thread| view! { <Rename thread on_close=move || open.set(false) /> }))
}
