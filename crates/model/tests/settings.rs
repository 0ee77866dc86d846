use llm::Usage;
use model::{
    layout::{Layout, Offer},
    numbers::{NotANumber, dollars, parse_count, parse_decimal, short_count},
    persona::Persona,
    profile::{Prices, Profile, bound_key, key_slot, stored_key},
    settings::Settings,
    words::{Language, fill},
};
use pollster::block_on;
use sync::{Batch, Record, memory::device};

#[test]
fn the_persona_is_filled_in_once() {
    let settings = Settings {
        user_name: "{{char}}".into(),
        companion_name: "Fox".into(),
        user_pronouns: "they".into(),
        ..Settings::default()
    };
    let prompt = |text: &str| {
        Persona { text: text.into(), scenario: "{{char}} is home.".into(), ..Persona::default() }
            .system_prompt(&settings, Language::English)
    };
    assert!(
        prompt("{{ Char_Name }} and {{USER}}: {{scenario}} {{odd}} {{")
            .starts_with("Fox and {{char}}: Fox is home. {{odd}} {{\n\nPronouns for {{char}}: they.\n\n")
    );
    assert!(prompt("Hello").starts_with("Hello\n\nFox is home.\n\n"));
    for language in [Language::English, Language::Chinese] {
        let default = Persona::default().system_prompt(&Settings::default(), language);
        assert!(default.contains("Kimi") && !default.contains("{{"));
    }
}

#[test]
fn a_key_goes_only_to_the_origin_it_was_typed_for() {
    let database = device(1, 0);
    let at = |endpoint: &str| Record::new("p", Profile { endpoint: endpoint.into(), ..Profile::default() });
    let batch = Batch::default().with_local(key_slot("p"), bound_key(&at("https://a.test/v1").value, " secret\n"));
    block_on(database.commit(&batch)).unwrap();
    for (endpoint, key) in
        [("a.test/v2", "secret"), ("https://b.test/v1", ""), ("http://a.test/v1", ""), ("a.test:8/v1", "")]
    {
        assert_eq!(block_on(stored_key(&database, &at(endpoint))).unwrap(), key);
    }
}

#[test]
fn cost_is_reported_or_priced_or_unknown() {
    let usage =
        Usage { context: Some(1_000_000), cache_read: Some(500_000), output: Some(100_000), ..Usage::default() };
    let prices = Prices { input: Some(2.0), cache_read: Some(1.0), output: Some(10.0), ..Prices::default() };
    assert_eq!(prices.cost(&usage), Some(2.5));
    assert_eq!(prices.cost(&Usage { output: None, ..usage }), Some(1.5));
    assert_eq!(prices.cost(&Usage { cost: Some(0.1), ..usage }), Some(0.1));
    assert_eq!((Prices::default().cost(&usage), prices.cost(&Usage::default())), (None, None));
}

#[test]
fn numbers_are_read_rightly_or_questioned() {
    assert_eq!(
        ["0.7", "0,7", "０。７", " "].map(parse_decimal),
        [Ok(Some(0.7)), Ok(Some(0.7)), Ok(Some(0.7)), Ok(None)]
    );
    assert_eq!(["1,250", "-1", "inf", "a"].map(parse_decimal), [Err(NotANumber); 4]);
    assert_eq!(["32000", "32,000", "３２K"].map(parse_count), [Ok(Some(32_000)); 3]);
    assert_eq!(["0", "1.5", "3,2", "9999999k"].map(parse_count), [Err(NotANumber); 4]);
    assert_eq!([999, 43_305, 128_000, 999_999].map(short_count), ["999", "43.3K", "128K", "1M"]);
    assert_eq!([0.00079, 12.5].map(dollars), ["$0.0008", "$12.50"]);
    assert_eq!(fill("{1}, {0}", &[&"{}", &2]), "2, {}");
}

#[test]
fn the_landing_has_six_tiles_at_most() {
    let rooms: Vec<Offer> =
        ["a", "b", "c", "d", "e", "f", "g"].into_iter().zip((0..6).map(Some).chain([None])).collect();
    let mut layout = Layout::default();
    layout.toggle(&rooms, "g");
    assert_eq!(layout.tiles(&rooms).concat(), "abcdef");
    layout.toggle(&rooms, "b");
    layout.toggle(&rooms, "g");
    layout.raise(&rooms, 5);
    assert_eq!(layout.tiles(&rooms).concat(), "acdegf");
}

#[test]
fn an_unknown_room_is_kept_and_a_new_one_takes_its_place() {
    let (old, new) = ([("a", Some(0)), ("c", Some(2))], [("a", Some(0)), ("b", Some(1)), ("c", Some(2))]);
    let mut layout = Layout::default();
    layout.raise(&old, 1);
    assert_eq!(layout.tiles(&new).concat(), "cba");
    layout.raise(&new, 1);
    layout.toggle(&old, "a");
    assert_eq!((layout.tiles(&old).concat(), layout.tiles(&new).concat()), ("c".into(), "bc".into()));
}
