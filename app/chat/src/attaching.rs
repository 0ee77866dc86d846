//! Pictures on their way into the draft.

use leptos::{prelude::*, task::spawn_local};
use model::picture::Picture;
use ui::{IconButton, LARGE, PicturePicker, PictureView, keyed_list, t, take_file, take_url};
use web_sys::File;

use crate::{draft::Draft, styles::COMPOSER};

pub fn attach_files(draft: Draft, files: Vec<File>) {
    prepare(draft, async move {
        for file in files {
            add(draft, take_file(&file, LARGE).await);
        }
    });
}

pub fn picker(open: RwSignal<bool>) -> impl IntoView {
    let draft = Draft::current();
    let on_pick = move |picture: Option<Picture>| match picture {
        // One of the site's own is copied, since a model cannot fetch it and the site may drop it.
        Some(picture) if !picture.is_stored() => {
            prepare(draft, async move { add(draft, take_url(&picture.source, &picture.source, LARGE).await) })
        }
        stored => add(draft, stored),
    };
    view! { <PicturePicker title=t("Add a picture", "添加图片") longest=LARGE open on_pick /> }
}

fn prepare(draft: Draft, work: impl Future<Output = ()> + 'static) {
    draft.preparing.try_update(|count| *count += 1);
    spawn_local(async move {
        work.await;
        draft.preparing.try_update(|count| *count -= 1);
    });
}

fn add(draft: Draft, picture: Option<Picture>) {
    draft.change(|words| words.pictures.extend(picture.filter(|picture| !words.pictures.contains(picture))));
}

pub fn attachments(pictures: Memo<Vec<Picture>>) -> impl IntoView {
    let draft = Draft::current();
    let attachment = move |picture: Picture| {
        let shown = picture.clone();
        let remove = move || draft.change(|words| words.pictures.retain(|kept| *kept != picture));
        view! { class=COMPOSER,
            <div class="attachment" data-testid="attachment">
                <PictureView picture=shown alt=t("A picture to send", "待发送的图片") />
                <IconButton icon="close" label=t("Remove this picture", "移除这张图片") on_press=remove />
            </div>
        }
    };
    keyed_list(move || pictures.get(), |picture| picture.source.clone(), attachment)
}
