//! The machine, and the paper that hangs from its slot.

use household::{days, ephemera::Paper};
use leptos::{prelude::*, task::spawn_local};
use model::{time::parse_date, weather::Weather};
use sync::{Collection, Database, Edit, Record, Window};
use ui::{
    Button, Hint, IconButton, LinkButton, ReadError, Row, Tone, adopt_sheet,
    browser::{describe, fetch_text, logged},
    commit, complain, database, delete_with_undo, live, maybe,
    models::{Asking, Task},
    moment, navigator, query, settings, t,
};
use vigil::press::Brief;

use crate::{
    drawer::Drawer,
    picture,
    sheet::{CSS, sheet},
    styles::PRESS,
};

/// The paper with that id, or else the last of that day, or else the last of all.
async fn on_show(database: Database, id: Option<String>, day: Option<String>) -> sync::Result<Option<Record<Paper>>> {
    if let Some(paper) = database.get::<Paper>(&id.unwrap_or_default()).await?.filter(|paper| !paper.value.deleted) {
        return Ok(Some(paper));
    }
    let window = match day.map(|day| parse_date(&day)) {
        None => Window::default(),
        Some(Some(day)) => days(day, day),
        Some(None) => return Ok(None),
    };
    Ok(database.list(&Window { descending: true, limit: Some(1), ..window }).await?.pop())
}

/// The paper does not wait on the weather: unknown is not clear.
async fn is_night_clear() -> bool {
    let Some(place) = settings(|settings| settings.place.clone()) else { return false };
    let asked = async { Weather::parse(&fetch_text(&Weather::url(&place)).await.ok()?).ok() };
    let answer = futures::future::select(Box::pin(asked), Box::pin(ui::browser::sleep(3000))).await;
    matches!(answer, futures::future::Either::Left((Some(weather), _)) if weather.is_clear_night())
}

async fn compose(asking: Asking) -> Result<(), String> {
    let is_clear = is_night_clear().await;
    let brief = asking.in_scene(async |scene| Brief::for_today(scene, is_clear).await).await?;
    let paper = brief.compose(async |prompt| asking.ask(prompt).await).await?;
    let stored = async { commit(&Edit::put(&database().new_id(), &paper)?.into()).await };
    if asking.is_stopped() { Ok(()) } else { stored.await.map(drop).map_err(|error| error.to_string()) }
}

fn save_picture(day: String) {
    spawn_local(async move {
        if let Err(error) = picture::save(&format!("paper-{day}.png")).await {
            complain(t("The picture could not be saved. ({})", "没能保存图片。（{}）").with(&[&describe(&error)]));
        }
    });
}

#[component]
pub fn Press() -> impl IntoView {
    adopt_sheet(CSS);
    let (id, day, task, go) = (query("open"), query("d"), Task::default(), navigator());
    let shown = live(&[Paper::NAME], move |database| on_show(database, id.get(), day.get()));
    let lacks_todays = live(&[Paper::NAME], async |database| {
        Ok(database.count(Paper::NAME, &days(moment().today(), moment().today())).await? == 0)
    });
    let ask = move || {
        go.run(crate::ROOM.path());
        task.carry_out(Box::new(|asking| Box::pin(compose(asking))));
    };
    let actions = move || {
        let Record { id, value: Paper { day, .. }, .. } = shown.value.get().flatten()?;
        let remove = move || delete_with_undo::<Paper>(&id, t("It is in the bin.", "已移到回收站。").into());
        Some(view! {
            <Row>
                <Button label=t("Print", "打印") on_press=|| logged(window().print()).unwrap_or_default() />
                <Button label=t("Save as a picture", "存为图片") icon="download" on_press=move || save_picture(day.clone()) />
                <IconButton icon="bin" label=t("Delete", "删除") on_press=remove />
            </Row>
        })
    };
    let nothing = move || {
        let about = match day.get() {
            Some(_) => t("No paper was printed that day.", "那天没有小报。"),
            None => t(
                "Your companion prints a small paper from the days just past. Ask for today’s, or let your server make one each night.",
                "TA 会用这几天的事印一份小报。你可以现在就要今天的，也可以让服务器每晚印一份。",
            ),
        };
        (shown.map(Option::is_none) == Some(true)).then(|| {
            view! {
                <Row><Hint>{about}</Hint></Row>
                <Row><LinkButton label=t("Set up the loop", "设置守夜") tone=Tone::Quiet href="/backstage/loop" /></Row>
            }
        })
    };
    view! { class=PRESS,
        <div class="room"><div class="side">
        <div class="press">
            <div class="machine"></div>
            {maybe(move || shown.value.get().map(|paper| view! { class=PRESS,
                <div class="feed" data-printing=paper.is_some()>{ui::listed(paper.as_ref().map(|paper| sheet(&paper.value)))}</div>
            }))}
        </div>
        <ReadError of=shown.reading />
        {maybe(nothing)}
        {maybe(move || (lacks_todays.value.get() == Some(true)).then(|| view! { <Row>{task.button(t("Ask for today’s paper", "要今天的小报"), ask)}</Row> }))}
        {maybe(move || task.is_running.get().then(|| view! { <Row><Hint>{t("Setting the type…", "正在排字…")}</Hint></Row> }))}
        {maybe(actions)}
        </div>
        <div class="side"><Drawer shown=Signal::derive(move || shown.map(|paper| paper.as_ref().map(|paper| paper.id.clone())).flatten()) /></div>
        </div>
    }
}
