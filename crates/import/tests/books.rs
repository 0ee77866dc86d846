mod moving;

use household::study::{Book, Contents, Leaf};
use moving::{Imported, import, refusal, zip};
use pollster::block_on;
use sync::Collection;

/// Its text, and each chapter's title with the first line that it points at.
fn read(imported: &Imported) -> (String, Vec<String>) {
    let text: String = block_on(imported.database.slices(Leaf::NAME).all::<Leaf>())
        .unwrap()
        .into_iter()
        .map(|leaf| leaf.value.text)
        .collect();
    let contents = block_on(imported.database.slices(Contents::NAME).all::<Contents>()).unwrap().remove(0).value;
    let chapters = contents
        .chapters
        .iter()
        .map(|(title, start)| format!("{title}>{}", text[*start as usize..].lines().next().unwrap()))
        .collect();
    (text, chapters)
}

#[test]
fn a_contents_list_is_no_chapter_in_any_encoding() {
    let novel = "目录\n第一章 雨\n第二章 晴\n\n　　第一章　雨\n第三回合开始了。他们都在屋檐下等着这场雨停下来。\n第二章 晴\n天晴了，院子里的石板路慢慢变干。\n";
    let wide: Vec<u8> = "\u{FEFF}"
        .encode_utf16()
        .chain(novel.replace('\n', "\r\n").encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    let first = import("雨.txt", novel);
    assert_eq!(read(&first).1, ["第一章 雨>第一章 雨", "第二章 晴>第二章 晴"]);
    for file in [wide, encoding_rs::GB18030.encode(novel).0.into()] {
        assert_eq!((read(&import("a.txt", &file)), first.then("a.txt", &file).news()), (read(&first), String::new()));
    }
}

#[test]
fn wrapped_lines_are_joined() {
    let line = "The lamp was lit and the kettle was on and nobody was in any hurry";
    let imported = import(
        "a.txt",
        format!(
            "Title: Lamp\n\nCHAPTER IV. Tea\n\n{}\nChapter two of the story was dull.\n",
            format!("{line}\n").repeat(14)
        ),
    );
    let (text, chapters) = read(&imported);
    assert_eq!((&*imported.all::<Book>()[0].title, chapters.len(), text.matches("hurry The").count()), ("Lamp", 1, 13));
}

#[test]
fn an_epub_is_read_in_spine_order_with_chapters_inside_a_file() {
    let package = r#"<package xmlns="http://www.idpf.org/2007/opf" version="2.0"><metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Moor</dc:title><dc:creator>A</dc:creator><dc:creator>B</dc:creator></metadata>
        <manifest><item id="n" href="n.html" media-type="application/xhtml+xml"/><item id="t" href="the%20text.html" media-type="application/xhtml+xml"/><item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>
        <spine toc="ncx"><itemref idref="n" linear="no"/><itemref idref="t"/></spine></package>"#;
    let point = |label, at| {
        format!(
            r#"<navPoint id="{label}"><navLabel><text>{label}</text></navLabel><content src="the%20text.html{at}"/></navPoint>"#
        )
    };
    let contents = format!("<ncx><navMap>{}{}</navMap></ncx>", point("One", ""), point("Two", "#b"));
    let text = "<html><head><title/><script>alert(1)</script></head><body><p>Caf&eacute;\n  <i>noir</i></p><h2 id='b'><ruby>雨<rt>あめ</rt></ruby></h2></body></html>";
    let epub = |text: &[u8]| {
        zip(&[
        ("META-INF/container.xml", br#"<container><rootfiles><rootfile full-path="o/p.opf" media-type="application/oebps-package+xml"/></rootfiles></container>"#),
        ("o/p.opf", package.as_bytes()), ("o/toc.ncx", contents.as_bytes()), ("o/the text.html", text), ("o/n.html", b"<p>Notes</p>"),
    ])
    };
    let imported = import("a.epub", epub(text.as_bytes()));
    assert_eq!(read(&imported), ("Café noir\n\n雨\n\nNotes\n\n".into(), vec!["One>Café noir".into(), "Two>雨".into()]));
    assert_eq!(imported.all::<Book>()[0].author, "A, B");
    assert!(refusal("a.epub", epub(b"\x93\x01\xF2")).contains("DRM"));
}
