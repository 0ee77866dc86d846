use household::{
    Kept,
    atlas::{Journey, parse_position, spell_position},
    disc::{Embed, turns},
    finance::{Direction, Transaction, parse_amount, spell, sums},
    sample,
    study::{Book, Contents, Highlight, Page, bind, read_page},
    wellbeing::{Night, Summary},
};
use model::{
    contents::Moment,
    numbers::{Misread, parse_dose},
    time::{DAY, parse_date},
    words::Language,
};
use pollster::block_on;
use sync::{Batch, Edit, Record, Window, memory::device};

#[test]
fn amounts_and_doses_are_read_rightly_or_questioned() {
    for (typed, minor) in [
        ("1,234.50", 123_450),
        ("12,5", 1250),
        ("１２．５０", 1250),
        ("1.234,50", 123_450),
        ("1 234,5", 123_450),
        ("€1,234", 123_400),
        ("1,23,456", 12_345_600),
        (".5", 50),
    ] {
        assert_eq!(parse_amount(typed, "EUR"), Ok(minor), "{typed}");
    }
    assert_eq!([parse_amount("1.234", "EUR"), parse_amount("1,234", "KWD")], [Err(Misread::Ambiguous); 2]);
    assert_eq!(["$5", "€5"].map(|typed| parse_amount(typed, "USD")), [Ok(500), Err(Misread::OtherCurrency)]);
    assert_eq!([parse_amount("12.5", "JPY"), parse_amount("0.001", "EUR")], [Err(Misread::TooFine); 2]);
    assert!(
        ["", "12 5", "1,2,3", "1e3", "-4", "9".repeat(30).as_str(), "1.2.3"]
            .iter()
            .all(|typed| parse_amount(typed, "EUR").is_err())
    );
    assert_eq!(
        ["200", "０,５", "1,234.50", "0.125", "2.500"].map(|typed| parse_dose(typed).unwrap()),
        ["200", "0.5", "1234.5", "0.125", "2.5"]
    );
    assert_eq!(parse_dose("1,000"), Err(Misread::Ambiguous));
    assert_eq!(
        [spell(-123_456_789, "EUR"), spell(1000, "JPY"), spell(5, "KWD")],
        ["−1,234,567.89 EUR", "1,000 JPY", "0.005 KWD"]
    );
}

#[test]
fn currencies_are_never_added_together() {
    let spent = |category: &str, currency: &str, amount| {
        Record::new(
            "",
            Transaction { category: category.into(), currency: currency.into(), amount, ..Transaction::default() },
        )
    };
    let all = [spent("Tea", "EUR", 1), spent("tea ", "EUR", 2), spent("Tea", "JPY", 9)];
    assert_eq!(sums(&all, Direction::Out, |it| &it.category), [("Tea", "JPY", 9), ("Tea", "EUR", 3)]);
}

#[test]
fn bedtimes_average_across_midnight() {
    let night = |day, bedtime: &str, minutes| {
        Record::new("", Night { bedtime: bedtime.into(), minutes, ..Night::default() }.made_at(day * DAY, &|_| 0))
    };
    let summary = Summary::of(
        &[night(0, "23:00", 420), night(1, "01:00", 420), night(1, "14:00", 60)],
        Default::default(),
        parse_date("1970-01-02").unwrap(),
    );
    assert_eq!(summary, Summary { nights: 2, sleep: Some(450), bedtime: Some(0), drift: Some(60) });
}

#[test]
fn a_book_is_read_whole_page_by_page_and_the_companion_no_further() {
    let (database, first) = (device(1, 0), "雨下了一夜。“Is it so?” she said. ".repeat(2000));
    let text = format!("{first}SECOND\n\n{}", "x".repeat(3000));
    let contents = Contents { chapters: vec![("Two".into(), first.len() as u32)], ..Contents::default() };
    block_on(database.commit(&Batch { edits: bind("b", &text, &contents).unwrap(), ..Batch::default() })).unwrap();
    let at = |offset| block_on(read_page(&database, "b", offset)).unwrap();
    let pages: Vec<_> = std::iter::successors(at(0), |page| at(page.end())).collect();
    assert_eq!(pages.iter().map(|page| &*page.text).collect::<String>(), text);
    assert!(
        pages.iter().all(|page| at(page.end() - 1).as_ref() == Some(page))
            && at(first.len() as u32 + 9).unwrap().text.starts_with("SECOND")
    );
    let talk = block_on(at(first.len() as u32 - 1).unwrap().talk(
        &database,
        &Record::new("b", Book::default()),
        Language::English,
    ))
    .unwrap();
    assert!(talk[0].text.contains("she said") && !talk[0].text.contains("SECOND"));
}

#[test]
fn highlights_may_overlap() {
    let mark = |start, text: &str| Record::new("", Highlight { start, text: text.into(), ..Highlight::default() });
    let page = Page { start: 10, text: "abcdef".into() };
    assert_eq!(
        page.marked(&[mark(11, "bc"), mark(12, "cd")]),
        [(false, "a"), (true, "bc"), (true, "d"), (false, "ef")]
    );
}

#[test]
fn transcripts_links_and_places_are_read() {
    let said = turns("Lan: at 10:30\nnote: still me\n\n**她：** 好", ["Lan", "Kimi"]);
    assert_eq!(said, [(true, "at 10:30\nnote: still me".into()), (false, "好".into())]);
    let address = |link| Embed::of(link).map(|embed| embed.address);
    assert_eq!(
        address("分享单曲 https://y.music.163.com/m/song?app=1&id=42 (来自@网易云)").unwrap(),
        "https://music.163.com/outchain/player?type=2&id=42&auto=0&height=66"
    );
    assert_eq!(
        address("https://open.spotify.com/intl-de/track/Ab1?si=x").unwrap(),
        "https://open.spotify.com/embed/track/Ab1"
    );
    assert_eq!(address("youtu.be/a-_1?t=3").unwrap(), "https://www.youtube-nocookie.com/embed/a-_1");
    assert_eq!(
        [address("https://youtube.com.example.org/watch?v=a"), address("javascript:alert(1)//youtu.be/a")],
        [None, None]
    );
    assert_eq!(
        ["48.86，-2.35", "33.9°S 151.2°E"].map(|typed| spell_position(parse_position(typed).unwrap())),
        ["48.86, -2.35", "-33.9, 151.2"]
    );
    assert_eq!(["91, 0", "48,86 2,35", "2E 48N"].map(parse_position), [None; 3]);
    assert!(
        Journey::from_answer("```json\n{\"title\": \"Ys\", \"text\": \"Bells.\"}\n```").is_some()
            && Journey::from_answer("{\"title\": \"Ys\"}").is_none()
    );
}

#[test]
fn the_sample_is_labelled_and_leaves_whole_but_for_what_was_changed() {
    for (file, language) in [
        (include_str!("../../../public/sample/en.json"), Language::English),
        (include_str!("../../../public/sample/zh-Hans.json"), Language::Chinese),
    ] {
        let database = device(1, 0);
        block_on(
            database.commit(&sample::furnish(file, "u", Moment { now: 20_000 * DAY, zone: &|_| 0, language }).unwrap()),
        )
        .unwrap();
        let journeys = block_on(database.list::<Journey>(&Window::default())).unwrap();
        assert!(journeys.iter().all(|journey| journey.value.is_sample && journey.value.title.ends_with([')', '）'])));
        block_on(database.commit(&Edit::field::<Journey>(&journeys[0].id, "text", &"mine").unwrap().into())).unwrap();
        let (batch, keys) = block_on(sample::removal(&database)).unwrap();
        block_on(async { database.commit(&batch).await.and(database.forget(&keys).await) }).unwrap();
        let left = block_on(model::contents::space_by_collection(&database))
            .unwrap()
            .into_iter()
            .filter(|(_, space)| space.records > 0);
        assert_eq!(
            left.map(|(name, space)| format!("{name} {}", space.records)).collect::<Vec<_>>(),
            ["journeys 1", "samples 1"]
        );
    }
}
