use leptos::prelude::*;
use model::chat::Totals;
use ui::{Dialog, Hint, ReadError, Text, live, t};

use crate::{cost_bar::latest_usage, session::Session, styles::COST_BAR};

pub fn cost_details(open: RwSignal<bool>) -> impl IntoView {
    let session = Session::current();
    let last = session.shown.peek(|shown| latest_usage(&shown.page)).flatten();
    let head = session.thread().and_then(|thread| thread.value.head);
    let whole = live(&[], move |database| {
        let head = head.clone();
        async move { Totals::of_path(&database, head.as_deref()).await }
    });
    let turn = Totals::default().plus(&last.unwrap_or_default());
    let row = move |name: Text, count: fn(Totals) -> Option<u64>| {
        let show = |count: Option<u64>| count.map_or("–".into(), |count| count.to_string());
        view! { class=COST_BAR,
            <tr>
                <th scope="row">{name}</th>
                <td>{show(count(turn))}</td>
                <td>{move || show(whole.value.get().and_then(count))}</td>
            </tr>
        }
    };
    view! { class=COST_BAR,
        <Dialog title=t("Tokens", "用量") on_close=move || open.set(false)>
            <table>
                <tbody>
                    <tr><td></td><th scope="col">{t("Last turn", "上一轮")}</th><th scope="col">{t("This thread", "整段对话")}</th></tr>
                    {row(t("From the cache", "命中缓存"), |totals| totals.cached)}
                    {row(t("Read afresh", "新读入"), |totals| totals.fresh)}
                    {row(t("Written", "输出"), |totals| totals.output)}
                </tbody>
            </table>
            <ReadError of=whole.reading />
            <Hint>
                {t(
                    "A dash is a figure that the provider did not report. The gauge limits nothing: the whole thread is sent unless the model’s settings give a budget.",
                    "横线表示服务商没有报这个数。量表不设限：除非在模型设置里填了预算，否则整段对话都会发送。",
                )}
            </Hint>
        </Dialog>
    }
}
