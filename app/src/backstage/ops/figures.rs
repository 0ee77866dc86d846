use leptos::prelude::*;
use model::{contents::space_by_collection, numbers::short_bytes};
use ui::{Card, Hint, LinkButton, ReadError, Row, Tone, dynamic, is_ready, listed, live, t};

use super::SHEET;
use ui::room_of_collection;

#[component]
pub fn Space() -> impl IntoView {
    // It reads every record, so the page does not wait for it.
    let spaces = live(&[sync::LOGGED], |database| {
        let is_due = is_ready();
        async move { if is_due { space_by_collection(&database).await.map(Some) } else { Ok(None) } }
    });
    let rows = move || {
        let Some(spaces) = spaces.value.get().flatten() else {
            return view! { <Hint>{t("Counting…", "正在统计…")}</Hint> }.into_any();
        };
        let mut rooms: Vec<(String, [u64; 3])> = Vec::new();
        for (collection, space) in spaces.into_iter().filter(|(_, space)| space.records > 0) {
            let (name, figures) = (room_of_collection(&collection), [space.records, space.pictures, space.bytes]);
            match rooms.iter_mut().find(|(known, _)| *known == name) {
                Some((_, sums)) => *sums = [0, 1, 2].map(|index| sums[index] + figures[index]),
                None => rooms.push((name, figures)),
            }
        }
        rooms.sort_by_key(|(_, [.., bytes])| std::cmp::Reverse(*bytes));
        let Some(largest) = rooms.first().map(|(_, [.., bytes])| *bytes) else {
            return view! { <Hint>{t("Nothing is stored yet.", "还没有存任何东西。")}</Hint> }.into_any();
        };
        let row = |(name, [records, pictures, bytes]): (String, [u64; 3])| {
            view! { class=SHEET,
                <div data-testid="space">
                    <dt>{name.clone()}</dt>
                    <dd>{t("records {} · pictures {} · {}", "记录 {} · 图片 {} · {}").with(&[&records, &pictures, &short_bytes(bytes)])}</dd>
                    <dd class="bar"><ui::Progress label=name share=RwSignal::new(bytes as f64 / largest as f64) /></dd>
                </div>
            }
        };
        view! { class=SHEET, <dl>{listed(rooms.into_iter().map(row))}</dl> }.into_any()
    };
    view! {
        <Card title=t("Space", "空间")>
            <ReadError of=spaces.reading />
            {dynamic(rows)}
            <Row><LinkButton label=t("Open the bin", "打开回收站") icon="bin" tone=Tone::Quiet href="/backstage/bin" /></Row>
        </Card>
    }
}
