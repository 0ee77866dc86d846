use household::disc::{Audio, Chooser, Embed, Song};
use leptos::{prelude::*, task::spawn_local};
use model::words::split_list;
use sync::{Batch, Record, blob_key};
use ui::{
    Button, Editing, FieldKind, FileButton, Hint, Open, Row, Tone,
    browser::{bytes_of, describe},
    commit, complain, maybe, t,
};
use web_sys::File;

/// What sync carries in one piece.
const LARGEST_AUDIO: f64 = 32e6;

async fn store(file: &File) -> Result<Audio, String> {
    if file.size() > LARGEST_AUDIO {
        return Err(t("It is over 32 MB.", "超过了 32 MB。").into());
    }
    let bytes = bytes_of(file).await.map_err(|error| describe(&error))?;
    let audio = Audio { source: blob_key(&bytes), name: file.name(), media_type: file.type_() };
    commit(&Batch { blobs: vec![(audio.source.clone(), Some(bytes))], ..Batch::default() })
        .await
        .map_err(|error| error.to_string())?;
    Ok(audio)
}

pub fn editor(record: Record<Song>, open: Open<Song>) -> AnyView {
    let it = Editing::open(record);
    let on_files = move |files: Vec<File>| {
        let keep = it.setter(|song, audio| song.audio = Some(audio));
        spawn_local(async move {
            for file in files {
                match store(&file).await {
                    Ok(audio) => keep(audio),
                    Err(why) => {
                        complain(t("“{}” could not be kept. {}", "没能保存“{}”。{}").with(&[&file.name(), &why]))
                    }
                }
            }
        })
    };
    let about_link = it.get(|song| match Embed::of(&song.link) {
        Some(embed) => t("It will play through {}.", "将通过 {} 播放。").with(&[&embed.service]),
        None => t(
            "A song’s full link on NetEase, Spotify or YouTube can be played here.",
            "网易云音乐、Spotify 或 YouTube 的完整歌曲链接可以在这里播放。",
        )
        .into(),
    });
    let audio = it.get(|song| song.audio.clone());
    it.dialog(t("A song", "一首歌"), open, move || view! {
        {it.line(t("Title", "歌名"), "title", |it| &it.title)}
        {it.line(t("Artist", "歌手"), "artist", |it| &it.artist)}
        {it.lines(t("Why this one", "为什么是这首"), "note", |it| &it.note)}
        {it.choice(t("Chosen by", "谁选的"), vec![t("Me", "我"), t("Them", "TA"), t("Both", "两个人")], |it| it.chosen_by as usize, |it, index| it.chosen_by = Chooser::ALL[index])}
        {it.typed(FieldKind::Line, t("Tags, with commas between", "标签，用逗号分隔"), |it| it.tags.join(", "), |it, typed| { it.tags = split_list(typed); Ok(()) })}
        {it.text(FieldKind::Address, t("Link", "链接"), "link", |it| &it.link)}
        <Hint>{move || about_link.get()}</Hint>
        <Row>
            <FileButton label=t("Choose an audio file", "选择音频文件") icon="listen" accept="audio/*" handle="audio-file" on_files />
            {maybe(move || audio.get().map(|audio| view! { <Hint>{audio.name}</Hint><Button label=t("Remove the file", "移除文件") tone=Tone::Quiet on_press=move || it.change(|song| song.audio = None) /> }))}
        </Row>
    }.into_any())
}
