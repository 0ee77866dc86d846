use household::vigil::Terms;
use leptos::prelude::*;
use model::{
    numbers::{parse_count, parse_fixed, with_places},
    profile::ModelChoice,
    time::parse_clock,
};
use sync::{Collection, Record};
use ui::{
    Card, Editing, Field, FieldKind, Hint, ReadError, Row, Select, Switch, Text, attempt, live, maybe,
    models::{PROFILE_TOPICS, model_name, profiles},
    server::refresh_offers,
    t, zone_name,
};

type Reader = fn(&mut Terms, &str) -> Option<()>;

fn count(typed: &str) -> Option<u32> {
    parse_count(typed).ok().flatten().or((typed == "0").then_some(0))
}

fn clock(typed: &str) -> Option<String> {
    parse_clock(typed).map(|_| typed.into())
}

/// Stored when the person leaves the field, so that the start of a number is never a cap.
fn typed(it: Editing<Terms>, kind: FieldKind, label: Text, show: fn(&Terms) -> String, read: Reader) -> AnyView {
    let value = RwSignal::new(show(&it.value()));
    let store = move |_| {
        it.change(|terms| {
            if read(terms, value.get_untracked().trim()).is_none() {
                ui::complain(
                    t("“{}” could not be read, and was left as it was.", "没能读懂“{}”，它没有改动。")
                        .with(&[&label.get()]),
                );
            }
            value.set(show(terms));
        });
    };
    view! { <Field label kind value on:change=store /> }.into_any()
}

fn form(terms: Record<Terms>, is_unsynced: Signal<bool>) -> AnyView {
    let it = Editing::open(terms);
    let offered = live(PROFILE_TOPICS, async |database| {
        Ok(profiles(database).await?.into_iter().filter(|profile| profile.value.route.is_some()).collect::<Vec<_>>())
    });
    let all = move || offered.value.get().unwrap_or_default();
    let choice = move || {
        let (all, terms) = (all(), it.record.get().value);
        terms.model_among(&all).map(|(profile, model)| ModelChoice { profile: profile.id.clone(), model: model.into() })
    };
    let options = Signal::derive(move || {
        let options = |Record { id, value, .. }: Record<model::profile::Profile>| {
            value
                .models
                .iter()
                .map(|model| (format!("{id} {model}"), format!("{} · {}", value.name, model_name(model))))
                .collect::<Vec<_>>()
        };
        let gone = t("None: the server no longer offers the one you chose", "无：服务器不再提供你选的那个");
        let gone = choice().is_none().then(|| (String::new(), gone.into()));
        gone.into_iter().chain(all().into_iter().flat_map(options)).collect::<Vec<_>>()
    });
    let choose = move |value: String| {
        it.change(|terms| {
            terms.model = value
                .split_once(' ')
                .map(|(profile, model)| ModelChoice { profile: profile.into(), model: model.into() })
        });
    };
    let is_on = it.get(|terms| terms.is_on);
    let has_no_model = Memo::new(move |_| offered.map(Vec::is_empty) == Some(true));
    // The model on show is stored with the switch, so that no other is ever paid instead.
    let toggle = move || {
        let model = choice().or(it.value().model);
        let flip = move || it.change(|terms| (terms.is_on, terms.model) = (!terms.is_on, model));
        if is_unsynced.get_untracked() { super::ask(api::stop_loop(), |()| flip()) } else { flip() }
    };
    view! {
        <Hint>{t("Your companion writes first when there is a reason, and never pesters. It sees only what you have shared, and has no tools. Each run asks a model, which may cost money.",
            "有由头的时候，TA 会先给你写信，但不会纠缠。TA 只看得到你分享过的内容，也没有任何工具。每次运行都要调用模型，可能产生费用。")}</Hint>
        <Switch label=t("Let them write first", "让 TA 主动写信") is_on on_toggle=toggle disabled=Signal::derive(move || !is_on.get() && (is_unsynced.get() || has_no_model.get())) />
        <Switch label=t("Also a diary, memories to review and a paper, each night", "每晚还写日记、提议记忆、印小报") is_on=it.get(|terms| terms.works_at_night)
            on_toggle=move || it.change(|terms| terms.works_at_night ^= true) />
        {ui::dynamic(move || match has_no_model.get() {
            true => view! { <Hint>{t("The server has no model of its own yet. Give it a gateway or a CLI bridge, as its page in Backstage shows.", "服务器还没有自己的模型。请按后台“服务器”页的提示，配置网关或命令行桥接。")}</Hint> }.into_any(),
            false => view! { <Select label=t("Model", "模型") options on_choose=choose
                chosen=Signal::derive(move || choice().map(|choice| format!("{} {}", choice.profile, choice.model)).unwrap_or_default()) /> }.into_any(),
        })}
        <Row>
            {typed(it, FieldKind::Time, t("Quiet from", "安静时段从"), |it| it.quiet_from.clone(), |it, typed| clock(typed).map(|clock| it.quiet_from = clock))}
            {typed(it, FieldKind::Time, t("Quiet until", "安静时段到"), |it| it.quiet_until.clone(), |it, typed| clock(typed).map(|clock| it.quiet_until = clock))}
        </Row>
        <Hint>{move || t("By the clock of {}.", "按 {} 的时间。").with(&[&zone_name()])}</Hint>
        <Row>
            {typed(it, FieldKind::Number, t("Messages a day", "每天消息数"), |it| it.messages.to_string(), |it, typed| count(typed).map(|count| it.messages = count))}
            {typed(it, FieldKind::Number, t("Model calls a day", "每天调用次数"), |it| it.calls.to_string(), |it, typed| count(typed).map(|count| it.calls = count))}
        </Row>
        <Row>
            {typed(it, FieldKind::Number, t("Tokens a day", "每天 token 数"), |it| it.tokens.to_string(), |it, typed| count(typed).map(|count| it.tokens = count))}
            {typed(it, FieldKind::Number, t("US dollars a day", "每天美元"), |it| with_places(it.cents.into(), 2),
                |it, typed| parse_fixed(typed, 2).ok()?.try_into().ok().map(|cents| it.cents = cents))}
        </Row>
        <Hint>{t("The cap on dollars holds where the provider states its price, or you have given one in Settings.", "只有服务商报出价格，或你在设置里填了价格时，金额上限才起作用。")}</Hint>
    }
    .into_any()
}

#[component]
pub fn TermsCard(is_unsynced: Signal<bool>) -> impl IntoView {
    attempt(refresh_offers());
    let found = live(&[Terms::NAME], async |database| database.get_or_default::<Terms>(Terms::ID).await);
    let is_read = Memo::new(move |_| found.value.with(Option::is_some));
    view! {
        <Card title=t("Writing first", "主动写信")>
            <ReadError of=found.reading />
            {maybe(move || is_read.get().then(|| untrack(|| ui::listed(found.value.get().map(|terms| form(terms, is_unsynced))))))}
        </Card>
    }
}
