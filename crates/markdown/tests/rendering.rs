use markdown::{Step, blocks, plain};
use proptest::{prelude::*, test_runner::RngSeed};

/// Elements as `name[…]`, and links with their address.
fn outline(source: &str) -> String {
    let show = |step| match step {
        Step::Open(name) => format!("{name}["),
        Step::Attribute("href", url) => format!("{url}|"),
        Step::Attribute(..) => String::new(),
        Step::Text(text) => text,
        Step::Close => "]".into(),
    };
    blocks(source).into_iter().flat_map(|block| block.steps).map(show).collect()
}

fn check(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(outline(source), *expected);
    }
}

#[test]
fn emphasis_beside_chinese_punctuation() {
    check(&[
        ("**记得：**带伞", "p[strong[记得：]带伞]"),
        ("她说**“晚安”**就睡了", "p[她说strong[“晚安”]就睡了]"),
        ("*笑了。*好吧，**真的**。", "p[em[笑了。]好吧，strong[真的]。]"),
        ("好，**重点**，和**（这个）**吧", "p[好，strong[重点]，和strong[（这个）]吧]"),
        ("~~不对！~~是这样", "p[del[不对！]是这样]"),
        ("`“a”**字` 和 \\*星", "p[code[“a”**字] 和 *星]"),
    ]);
}

#[test]
fn only_two_tildes_strike() {
    check(&[
        ("好呀~明天见~", "p[好呀~明天见~]"),
        ("3~5天，7~9点", "p[3~5天，7~9点]"),
        ("~a~ ~~b~~ `~` <https://a.test/~b>", "p[~a~ del[b] code[~] a[https://a.test/~b|https://a.test/~b]]"),
    ]);
}

#[test]
fn prices_are_not_mathematics() {
    check(&[("Tea is $4 and **cake** is $6.", "p[Tea is $4 and strong[cake] is $6.]")]);
}

#[test]
fn a_line_that_looks_like_a_link_definition_is_shown() {
    check(&[("[Fox]: hello", "p[[Fox]: hello]")]);
}

#[test]
fn lists_quotes_code_and_tables() {
    check(&[
        ("- a\n- b\n\n> q\n> r", "ul[li[a]li[b]]blockquote[p[qbr[]r]]"),
        ("```rust\na *b*\n```", "pre[a *b*\n]"),
        ("|a|b|\n|-|-:|\n|1|2|", "table[tr[th[a]th[b]]tr[td[1]td[2]]]"),
    ]);
}

#[test]
fn nothing_can_run_or_fetch() {
    check(&[
        ("<script>alert(1)</script>", "p[<script>alert(1)</script>]"),
        ("[a](javascript:alert(1)) [b](//a.test) [c](/chat)", "p[a b c]"),
        ("![cat](https://a.test/c.png)", "p[a[https://a.test/c.png|span[cat]]]"),
    ]);
    assert!(outline(&format!("{} deep", ">".repeat(5000))).matches('[').count() < 30);
}

#[test]
fn previews_drop_the_marks() {
    assert_eq!(plain("# Hi\n\n**你好**，\n- a\n- b", 9), "Hi 你好， a ");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn parsing_can_resume_at_any_block(source in "(a|字|。|\\*\\*|~|\n|\n\n|- |> |```|    |\u{FDD0}){0,30}") {
        let whole = blocks(&source);
        for (index, block) in whole.iter().enumerate() {
            let resumed = blocks(&source[block.start..]).into_iter().map(|block| block.steps);
            prop_assert!(resumed.eq(whole[index..].iter().map(|block| block.steps.clone())));
        }
    }
}
