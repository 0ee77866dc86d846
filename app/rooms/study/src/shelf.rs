use household::{
    study::{Book, Status},
    under,
};
use leptos::prelude::*;
use sync::Record;
use ui::{Button, DropZone, Listing, Open, Row, Tone, encoded, fresh, maybe, navigator, t};

use crate::{
    book_editor::{editor, name},
    styles::{SHELF, SPINE},
};

const PAGE: u32 = 48;

#[component]
pub fn Shelf() -> impl IntoView {
    let (in_hand, shelved) =
        (Listing::<Book>::new(PAGE, || under(Book::IN_HAND)), Listing::<Book>::new(PAGE, || under("shelved")));
    let (open, go) = (Open::<Book>::default(), navigator());
    let spine = move |record: Record<Book>| {
        let it = record.value.clone();
        let take = move |_| {
            if record.value.length == 0 {
                open.set(Some(record.clone()))
            } else {
                go.run(format!("/room/study/reading?open={}", encoded(&record.id)))
            }
        };
        view! { class=SPINE,
            <button type="button" class="spine" data-testid="spine" data-colour=it.colour % Book::COLOURS data-reading=it.status == Status::Reading
                style=("--height", it.height.clamp(96, 140).to_string()) title=name(&it) on:click=take>
                <span class="lettering">{markdown::plain(&if it.label.trim().is_empty() { name(&it) } else { it.label.clone() }, 28)}</span>
            </button>
        }
    };
    let add = move || open.set(Some(fresh(Book::bound(&ui::database().new_id()))));
    let bare = t(
        "The shelf is bare. Add a book, paste its text, and read it together.",
        "书架还空着。加一本书，贴上正文，就可以一起读了。",
    );
    view! { class=SHELF,
        <div class="case">
            <div class="pediment"></div>
            <div class="shelves">
                {in_hand.each(spine)}
                {shelved.each(spine)}
                {ui::dynamic(move || match in_hand.is_empty() && shelved.is_empty() {
                    true => view! { class=SHELF, <p class="bare-shelf">{bare}</p> }.into_any(),
                    false => view! { class=SHELF, <span class="bookend"></span> }.into_any(),
                })}
            </div>
        </div>
        {in_hand.foot()}
        {shelved.foot()}
        <Row><Button label=t("Add a book", "加一本书") tone=Tone::Primary icon="plus" on_press=add /></Row>
        <DropZone label=t("Import TXT, Markdown or EPUB", "导入 TXT、Markdown 或 EPUB") />
        {maybe(move || open.get().map(|record| editor(record, open)))}
    }
}
