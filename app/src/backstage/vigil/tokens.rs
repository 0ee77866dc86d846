use leptos::prelude::*;
use ui::{Button, Card, Hint, Row, Tone, listed, maybe, spell_instant, t};

use super::{SHEET, ask};

#[component]
pub fn Tokens() -> impl IntoView {
    let (all, fresh) = (RwSignal::new(Vec::new()), RwSignal::new(None::<String>));
    let read = move || ask(api::list_tokens(), move |found| drop(all.try_set(found)));
    let settle = move |token| {
        fresh.try_set(token);
        read();
    };
    read();
    let row = move |made: i64| {
        view! { class=SHEET,
            <div data-testid="token">
                <dt>{t("Made {}", "创建于 {}").with(&[&spell_instant(made)])}</dt>
                <dd><Button label=t("Revoke", "撤销") tone=Tone::Quiet on_press=move || ask(api::revoke_token(made), move |()| settle(None)) /></dd>
            </div>
        }
    };
    view! { class=SHEET,
        <Card title=t("Other programs", "其他程序")>
            <Hint>{t("Over MCP, Claude Code, Codex, Kimi Code or any other client can go on as your companion. It can recall what you have shared, read about today, propose a memory and write a paper. Give it this address and a bearer token.",
                "通过 MCP，Claude Code、Codex、Kimi Code 或别的客户端也能接着做你的 TA：想起你分享过的内容、了解今天、提议记忆、写小报。把下面的地址和一个令牌交给它即可。")}</Hint>
            <code>{location().origin().unwrap_or_default() + "/mcp"}</code>
            {maybe(move || fresh.get().map(|token| view! { class=SHEET,
                <code data-testid="fresh-token">{token}</code>
                <Hint>{t("Copy it now. It is shown only once.", "请现在复制，它只显示这一次。")}</Hint>
            }))}
            <dl>{move || listed(all.get().into_iter().map(row))}</dl>
            <Row><Button label=t("Make a token", "生成令牌") icon="key" on_press=move || ask(api::make_token(), move |token| settle(Some(token))) /></Row>
        </Card>
    }
}
