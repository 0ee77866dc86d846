use import::notes::split;
use leptos::{prelude::*, task::spawn_local};
use sync::{Batch, Edit, Result, blob_key};
use ui::{
    Button, Dialog, Field, FieldKind, FileButton, Hint, LocalZone, Row, Tone, attempt, browser::now, commit, maybe, t,
    tell,
};
use web_sys::File;

const MEMORIES_PER_COMMIT: usize = 200;

/// An id comes from the words, so importing a text again adds only what is new. Returns how many that was.
async fn store(text: &str) -> Result<usize> {
    let mut added = 0;
    for memories in split(text, &LocalZone, now()).chunks(MEMORIES_PER_COMMIT) {
        let edits = memories.iter().map(|memory| {
            Ok(Edit::put(&blob_key(format!("{}\n{}", memory.title, memory.text).as_bytes())[..20], memory)?.if_absent())
        });
        added +=
            commit(&Batch { edits: edits.collect::<Result<_>>()?, ..Batch::default() }).await?.iter().flatten().count();
    }
    Ok(added)
}

/// What has been pasted outlasts the dialog.
#[component]
pub fn Importing(open: RwSignal<bool>) -> impl IntoView {
    let text = RwSignal::new(String::new());
    let count = Memo::new(move |_| text.with(|text| split(text, &LocalZone, 0).len()));
    let on_files = move |files: Vec<File>| {
        spawn_local(async move {
            for file in files {
                ui::read_text(&file).await.and_then(|read| text.try_set(read));
            }
        });
    };
    let keep = move || {
        attempt(async move {
            tell(t("New memories to review: {}", "新增 {} 条待审记忆").with(&[&store(&text.get_untracked()).await?]));
            text.try_set(String::new());
            open.try_set(false);
            Ok(())
        });
    };
    maybe(move || {
        open.get().then(|| view! {
            <Dialog title=t("Import a text", "导入文本") sheet=true on_close=move || open.set(false)>
                <Field label=t("Paste your notes", "粘贴你的笔记") kind=FieldKind::Lines value=text
                    hint=t("It is split at headings; or else at lines that start with a date; or at rules; or into groups of paragraphs.", "按标题拆分；没有标题就按以日期开头的行，再没有就按分隔线，最后按段落分组。") />
                <div role="status"><Hint>{move || t("Memories found: {}. They arrive pending.", "共 {} 条记忆，导入后为待审。").with(&[&count.get()])}</Hint></div>
                <Row>
                    <FileButton label=t("Choose a file", "选择文件") icon="upload" accept=".txt,.md,text/*" handle="notes-file" on_files />
                    <Button label=t("Import", "导入") tone=Tone::Primary disabled=Signal::derive(move || count.get() == 0) on_press=keep />
                </Row>
            </Dialog>
        })
    })
}
