use import::notes::split;

fn pieces(text: &str) -> Vec<String> {
    split(text, &|_| 0, 0).into_iter().map(|memory| format!("{}|{}", memory.title, memory.text)).collect()
}

#[test]
fn the_first_rule_that_applies_splits_a_text() {
    assert_eq!(pieces("\u{FEFF}before\r\n# One\r\na\r\n---\r\n## Two\r\n"), ["|before", "One|a\n---", "|Two"]);
    assert_eq!(pieces("2026/3/1 rain\nmore\n２０２６年3月2日 晴"), ["|2026/3/1 rain\nmore", "|２０２６年3月2日 晴"]);
    assert_eq!(pieces("a\n***\nb"), ["|a", "|b"]);
    assert_eq!(pieces(&format!("{0}\n\n{0}\n\nend", "x".repeat(700))).len(), 3);
    assert_eq!(pieces(" \n").len(), 0);
}

#[test]
fn a_dated_piece_takes_its_date() {
    assert_eq!(split("1970-01-02 a", &|_| 0, 5)[0].at, 36 * 3_600_000);
}
