//! What stands around each room's own contents: the sample household, and what the room shares.

use household::sample::{self, Shown};
use leptos::{prelude::*, task::spawn_local};
use sync::Collection;

use crate::{
    Button, Hint, Row, Sharing, Tone, attempt, browser::fetch_text, commit, complain, database, language, live, maybe,
    moment, styles::FURNISHED, sweep, t,
};

fn load_sample(is_busy: RwSignal<bool>) {
    is_busy.set(true);
    spawn_local(async move {
        let stored = async {
            let file = fetch_text(&format!("/sample/{}.json", language().tag())).await?;
            async { commit(&sample::furnish(&file, &database().new_id(), moment())?).await }
                .await
                .map_err(|error| error.to_string())
        };
        if let Err(why) = stored.await {
            complain(t("The sample could not be loaded. ({})", "没能载入示例。（{}）").with(&[&why]));
        }
        is_busy.try_set(false);
    });
}

fn remove_sample() {
    attempt(async {
        let (batch, keys) = sample::removal(&database()).await?;
        database().forget(&keys).await?;
        commit(&batch).await?;
        crate::announce(&database().collections().await?);
        sweep().await
    });
}

#[component]
pub fn Furnished(room: &'static str, children: Children) -> impl IntoView {
    let (shown, is_busy) = (
        live(&[Shown::NAME], async |database| Ok(database.get_or_default::<Shown>(Shown::ID).await?.value.is_on)),
        RwSignal::new(false),
    );
    let shares = crate::offerings().iter().any(|offering| offering.room == room && !offering.sources.is_empty());
    view! { class=FURNISHED,
        {maybe(move || (shown.value.get() == Some(true)).then(|| view! { class=FURNISHED,
            <div class="sample" role="note">
                <p>{t("A sample household is in the rooms. Your companion never sees it.", "房间里摆着一套示例，TA 不会看到它。")}</p>
                <Button label=t("Remove the sample", "移除示例") tone=Tone::Quiet on_press=remove_sample />
            </div>
        }))}
        {children()}
        <div class="foot">
            <details hidden=!shares>
                <summary>{t("Shared with your companion", "与 TA 分享")}</summary>
                <Sharing room />
                <Hint>{t("What is on here can be recalled, and today’s part of it goes with each turn.", "打开的内容可以被想起，其中今天的部分会随每一轮发送。")}</Hint>
            </details>
            {maybe(move || (shown.value.get() == Some(false)).then(|| view! {
                <Row><Button label=t("Show a sample household", "看看示例") tone=Tone::Quiet disabled=is_busy on_press=move || load_sample(is_busy) /></Row>
            }))}
        </div>
    }
}
