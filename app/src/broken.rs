use leptos::prelude::*;
use ui::Ornament;

use crate::styles::BROKEN;

/// Served with every page, and shown when the page's code fails to load or panics. No code can be trusted by then,
/// so it holds both languages and CSS picks one.
#[component]
pub fn Broken() -> impl IntoView {
    let words = |language, title, body, action| {
        view! { class=BROKEN,
            <div class="words" lang=language>
                <h1>{title}</h1>
                <p>{body}</p>
                <a href="" rel="external">{action}</a>
            </div>
        }
    };
    view! { class=BROKEN,
        <div class="broken alone" data-testid="broken">
            <span class="fox"><Ornament name="fox" /></span>
            {words("en", "The lamp has gone out", "This page could not load, or met a fault. What you had saved is safe on this device.", "Light it again")}
            {words("zh-Hans", "灯灭了", "页面没能加载，或者出了故障。已经保存的内容都还在这台设备上。", "重新点亮")}
            <Ornament name="vine" />
        </div>
    }
}
