use leptos::{prelude::*, task::spawn_local};
use model::{
    core::{OWED, Owed},
    remote::{Finding, Health},
};
use ui::{
    Button, Card, Hint, Icon, Notice, ReadError, Row, attempt, dynamic, language, listed, live, maybe,
    server::{describe_error, refresh_offers, signed_in},
    t,
};

use crate::styles::BACKSTAGE_SERVER_SERVER as SHEET;

fn line(Finding { part, health, says }: Finding) -> impl IntoView {
    let (state, name, word) = match health {
        Health::Off => ("off", "lozenge", t("off", "未开启")),
        Health::Works => ("works", "check", t("works", "正常")),
        Health::Notable => ("notable", "warning", t("take note", "请留意")),
        Health::Broken => ("broken", "close", t("not working", "有故障")),
    };
    view! { class=SHEET,
        <li data-testid="finding" data-health=state>
            <span class="lamp"><Icon name /></span>
            <h3>{part.get(language()).to_owned()}<span class="state">{word}</span></h3>
            <p>{says.get(language()).to_owned()}</p>
        </li>
    }
}

#[component]
pub fn Doctor() -> impl IntoView {
    let report = RwSignal::new(None);
    let examine = move || {
        report.set(None);
        spawn_local(async move {
            drop(report.try_set(Some(signed_in(api::examine_server()).await.map_err(describe_error))))
        });
    };
    examine();
    let again = move || {
        examine();
        attempt(refresh_offers());
    };
    let owed = live(&[OWED], async |database| Ok(Owed::all(&database).await?.len()));
    let findings = move || {
        match report.get() {
        None => view! { <div role="status"><Hint>{t("Trying each part…", "正在逐项检查…")}</Hint></div> }.into_any(),
        Some(Err(detail)) => view! { <Notice title=t("The server could not be examined", "没能检查服务器") advice=t("Try again.", "请重试。") detail /> }.into_any(),
        Some(Ok(findings)) => view! { class=SHEET, <ul>{listed(findings.into_iter().map(line))}</ul> }.into_any(),
    }
    };
    view! {
        <Card title=t("What works", "运行状况")>
            {dynamic(findings)}
            {maybe(move || owed.value.get().filter(|count| *count > 0).map(|count| view! {
                <Hint>{t("Waiting to be written back to kimi-core: {}.", "还有 {} 条等待写回 kimi-core。").with(&[&count])}</Hint>
            }))}
            <ReadError of=owed.reading />
            <Hint>{t("Settings go in the server’s .env file, and take effect when it restarts.", "设置写在服务器的 .env 文件里，重启后生效。")}</Hint>
            <Row><Button label=t("Check again", "重新检查") icon="again" on_press=again /></Row>
        </Card>
    }
}
