use leptos::prelude::*;
use ui::{Empty, LinkButton, Tone, screen_title, t};

use crate::styles::BROKEN;

#[component]
pub fn NotFound() -> impl IntoView {
    screen_title(t("No such room", "没有这个房间"));
    view! { class=BROKEN,
        <main class="alone">
            <h1 aria-label="404">"CDIV"</h1>
            <Empty title=t("There is no room here", "这里没有房间") body=t("The fox has looked behind every door. Everything of yours is where you left it.", "狐狸把每扇门后面都找过了。你的东西都还在原处。")>
                <LinkButton label=t("Back to the room", "回到房间") tone=Tone::Primary icon="door" href="/room" />
            </Empty>
        </main>
    }
}
