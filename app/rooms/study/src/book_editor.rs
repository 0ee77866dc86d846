use household::study::{Book, Status, bind, chapters};
use leptos::prelude::*;
use sync::{Batch, Edit, Record};
use ui::{Editing, Field, FieldKind, Open, Row, Text, browser::keep_while_shown, listed, save, t};

const COLOURS: [(&str, Text); 8] = [
    ("0", t("Crimson", "绛红")),
    ("1", t("Ochre", "赭黄")),
    ("2", t("Teal", "青碧")),
    ("3", t("Indigo", "靛蓝")),
    ("4", t("Moss", "苔绿")),
    ("5", t("Plum", "梅紫")),
    ("6", t("Russet", "赤褐")),
    ("7", t("Slate", "石灰")),
];
const HEIGHTS: [(&str, Text); 3] = [("100", t("Short", "矮")), ("120", t("Middling", "中")), ("140", t("Tall", "高"))];

pub fn name(book: &Book) -> String {
    if book.title.trim().is_empty() { t("Untitled", "无题").into() } else { book.title.clone() }
}

/// A pasted text is cut into pages, so it is stored whole when the editor closes.
fn paste_field(it: Editing<Book>) -> AnyView {
    let (text, id) = (ArcRwSignal::new(String::new()), it.id());
    let value = RwSignal::from(text.clone());
    let store = move || {
        let pasted = std::mem::take(&mut *text.write_untracked());
        if !pasted.trim().is_empty() {
            let (text, contents) = chapters::from_text(&pasted);
            save(bind(&id, &text, &contents).and_then(|edits| {
                Ok(Batch { edits, ..Batch::default() }.with(Edit::field::<Book>(&id, "length", &text.len())?))
            }));
        }
    };
    on_cleanup(store.clone());
    keep_while_shown(move || {
        Some(store.clone()).map(|store| ui::browser::listen(&window(), "pagehide", move |_| store()))
    });
    view! { <Field label=t("Paste its text", "粘贴正文") kind=FieldKind::Lines value on_input=move || it.change(|_| {}) /> }.into_any()
}

pub fn editor(record: Record<Book>, open: Open<Book>) -> AnyView {
    let (has_text, it) = (record.value.length > 0, Editing::open(record));
    let statuses = vec![t("To read", "想读"), t("Reading", "在读"), t("Read", "读完"), t("Put down", "放下")];
    it.dialog(t("A book", "一本书"), open, move || view! {
        {it.line(t("Title", "书名"), "title", |it| &it.title)}
        {it.line(t("Author", "作者"), "author", |it| &it.author)}
        {it.choice(t("Status", "状态"), statuses, |it| it.status as usize, |it, index| it.status = Status::ALL[index])}
        {listed((!has_text).then(|| paste_field(it)))}
        {it.line(t("On the spine", "书脊上的字"), "label", |it| &it.label)}
        <Row>
            {it.select(t("Cloth", "封面"), &COLOURS, str::to_owned, |it| it.colour.to_string(), |it, value| it.colour = value.parse().unwrap_or(0))}
            {it.select(t("Height", "高度"), &HEIGHTS, |_| t("As it is", "保持原样").into(), |it| it.height.to_string(), |it, value| it.height = value.parse().unwrap_or(120))}
        </Row>
    }.into_any())
}
