use api::{Knock, Standing, authenticate};
use leptos::{prelude::*, task::spawn_local};
use model::remote::OFFERS;
use sync::Batch;
use ui::{
    Button, Card, Field, FieldKind, Hint, Icon, LinkButton, Notice, Ornament, Row, Tone, attempt,
    browser::{keep_while_shown, listen, logged},
    dynamic, maybe, save,
    server::{describe_error, notice_standing, refresh_offers},
    t,
};

use super::doctor::Doctor;
use crate::{backstage::ops::SyncCard, styles::BACKSTAGE_SERVER_SERVER as SHEET};

fn link_in_address() -> String {
    location().hash().unwrap_or_default().trim_start_matches('#').into()
}

#[component]
pub fn Login() -> impl IntoView {
    let (standing, problem, link) =
        (RwSignal::new(None::<Standing>), RwSignal::new(None), RwSignal::new(link_in_address()));
    keep_while_shown(move || listen(&window(), "hashchange", move |_| link.set(link_in_address())));
    let knock = move |knock: Knock| {
        let (is_leaving, is_link) = (matches!(knock, Knock::SignOut { .. }), matches!(knock, Knock::UseLink { .. }));
        problem.set(None);
        spawn_local(async move {
            let found = match authenticate(knock).await {
                Ok(found) => found,
                Err(error) => return drop(problem.try_set(Some(describe_error(error)))),
            };
            notice_standing();
            if is_link {
                link.try_set(String::new());
                logged(window().history().and_then(|history| {
                    history.replace_state_with_url(&history.state()?, "", Some(ui::server::SIGN_IN))
                }));
            } else if is_leaving {
                save(Ok(Batch::default().with_local(OFFERS, None)));
            }
            attempt(async move {
                let refreshed = refresh_offers().await;
                standing.try_set(Some(found));
                refreshed
            });
        });
    };
    knock(Knock::Look);

    let password = RwSignal::new(String::new());
    let form = move |label, action, submit: Callback<()>| {
        view! {
            <Field label value=password kind=FieldKind::Secret handle="password" on_enter=submit />
            <Row><Button label=action tone=Tone::Primary icon="key" handle="sign-in" on_press=submit /></Row>
        }
    };
    let use_link = Callback::new(move |()| {
        knock(Knock::UseLink { link: link.get_untracked(), password: password.get_untracked() })
    });
    let state = move || {
        let has_link = link.with(|link| !link.is_empty());
        let Some(standing) = standing.get() else {
            return maybe(move || {
                problem.get().map(|_| view! { <Row><Button label=t("Try again", "重试") on_press=move || knock(Knock::Look) /></Row> })
            });
        };
        password.set(String::new());
        match standing {
            Standing { is_fixed: false, .. } if has_link => view! {
                <Hint>{t("Choose the password that will guard this server. Any other device is signed out.", "为这台服务器设一个密码。其他已登录的设备会被退出。")}</Hint>
                {form(t("A new password, of 8 characters or more", "新密码，至少 8 个字符"), t("Set the password", "设置密码"), use_link)}
            }.into_any(),
            Standing { is_signed_in: true, .. } => view! { class=SHEET,
                <p class="welcome" role="status" data-testid="signed-in">{t("You are signed in on this device.", "这台设备已登录。")}</p>
                <Row>
                    <LinkButton label=t("Go and talk", "去聊天") tone=Tone::Primary href="/chat" />
                    <Button label=t("Sign out", "退出登录") on_press=move || knock(Knock::SignOut { everywhere: false }) />
                    <Button label=t("Sign out everywhere", "在所有设备上退出") tone=Tone::Quiet on_press=move || knock(Knock::SignOut { everywhere: true }) />
                </Row>
            }.into_any(),
            _ if has_link => view! { <Row><Button label=t("Sign in with this link", "用这个链接登录") tone=Tone::Primary icon="key" on_press=use_link /></Row> }.into_any(),
            Standing { has_password: false, .. } => view! {
                <Hint>{t(
                    "No password has been chosen, so everything on the server is shut. Open the link that it printed when it started, or set KIMI_OWNER_PASSWORD.",
                    "还没有设置密码，服务器的功能都关着。请打开它启动时打印的链接，或设置 KIMI_OWNER_PASSWORD。",
                )}</Hint>
            }.into_any(),
            _ => view! {
                {form(t("Password", "密码"), t("Sign in", "登录"), Callback::new(move |()| knock(Knock::SignIn { password: password.get_untracked() })))}
                <Hint>{t("It guards the server, and not what is already in this browser. If it is forgotten, run “kimi-room link” on the server.", "它保护的是服务器，不是这个浏览器里已有的内容。忘记密码时，在服务器上运行“kimi-room link”。")}</Hint>
            }.into_any(),
        }
    };
    let is_in = Memo::new(move |_| standing.get().is_some_and(|standing| standing.is_signed_in));
    view! { class=SHEET,
        <Card title=t("The owner’s key", "主人的钥匙")>
            <span class="escutcheon"><Ornament name="halo" /><Icon name="key" /></span>
            {dynamic(state)}
            {maybe(move || problem.get().map(|detail| view! { <Notice title=t("That did not work", "没有成功") advice=t("Nothing was changed.", "没有任何改动。") detail /> }))}
        </Card>
        {maybe(move || is_in.get().then(|| view! { <SyncCard /><Doctor /> }))}
    }
}
