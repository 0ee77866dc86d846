mod moving;

use model::{
    lore::{Lore, Scene, activate},
    persona::Persona,
    settings::Settings,
    words::Language,
};
use moving::{Imported, import, png, refusal, zip};
use pollster::block_on;
use serde_json::{Value, json};

fn in_use(imported: &Imported) -> (Settings, Persona) {
    let settings = block_on(imported.database.get_or_default::<Settings>(Settings::ID)).unwrap().value;
    (settings.clone(), block_on(Persona::in_use(&imported.database, &settings)).unwrap().value)
}

/// The texts that are sent. `sent` is how many messages ago they all last were.
fn fired(entries: Value, said: &str, sent: &[u32]) -> String {
    let lore = import("World.json", json!({"entries": entries}).to_string()).all::<Lore>();
    let sent: Vec<_> = sent.iter().flat_map(|ago| lore.iter().map(|lore| (lore.text.clone(), *ago))).collect();
    let scene = Scene {
        lines: &[said.into()],
        length: 5,
        sent: &sent,
        budget: 100,
        expand: &str::to_owned,
        roll: &|_, bound| bound / 2,
    };
    activate(&lore.iter().map(|lore| (&*lore.text, lore)).collect::<Vec<_>>(), &scene)
        .iter()
        .map(|(text, _)| *text)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_card_with_no_name_takes_its_files_and_the_one_before_is_kept() {
    let imported =
        import("Mira.json", r#"{"spec":"chara_card_v2","data":{"name":"","character_book":null,"first_mes":"Hi"}}"#);
    let (settings, persona) = in_use(&imported);
    assert_eq!(
        (imported.news(), settings.companion(), persona.greetings),
        ("personas 1".into(), "Mira", vec!["Hi".into()])
    );
    assert_eq!(imported.all::<Persona>().iter().map(|persona| &*persona.name).collect::<Vec<_>>(), ["Kimi", "Mira"]);
    block_on(imported.undoing.run(&imported.database)).unwrap();
    assert_eq!((in_use(&imported).0, imported.all::<Persona>().len()), (Settings::default(), 0));
}

#[test]
fn a_charx_after_a_jpeg_goes_out_as_a_png_and_comes_back_the_same() {
    let book = json!({"entries": [{"keys": ["moor"], "content": "@@depth 4\nThe moor is wide.", "use_regex": true, "extensions": {"position": 4}}]});
    let data = json!({
        "name": "Vixen", "nickname": "Vix", "description": "<BOT> likes {{User}}.{{// aside}} {{pick:a,a}}", "system_prompt": "{{original}} Be sly.", "creator_notes": "for people",
        "alternate_greetings": ["Psst"], "extensions": {"kept": 1}, "character_book": book, "assets": [{"type": "icon", "name": "main", "uri": "embeded://x/1.png"}],
    });
    let card = json!({"spec": "chara_card_v3", "spec_version": "9", "data": data}).to_string();
    let imported = import(
        "v.jpg",
        [&b"\xFF\xD8\xFF.."[..], &zip(&[("card.json", card.as_bytes()), ("x/1.png", &png())])].concat(),
    );
    let (settings, persona) = in_use(&imported);
    let prompt = persona.system_prompt(&settings, Language::English);
    assert!(
        prompt.starts_with("You are Vix, talking")
            && prompt.contains("Be sly.\n\nVix likes your person. a\n")
            && !prompt.contains("for people"),
        "{prompt}"
    );
    assert_eq!((persona.portrait.as_ref().unwrap().width, &*imported.all::<Lore>()[0].text), (2, "The moor is wide."));

    let written = import::cards::write_png(&persona, &imported.all(), &[0; 4], [1, 1]).unwrap();
    let again = import("v.png", &written);
    assert_eq!((in_use(&again).1.text, imported.then("v.png", &written).news()), (persona.text, String::new()));
    assert!(
        in_use(&again).1.card.unwrap().1.contains("\"kept\":1")
            && again.all::<Lore>()[0].imported.contains("\"position\":4")
            && again.all::<Lore>()[0].imported.contains("@@depth 4")
    );
    assert!(refusal("photo.jpg", b"\xFF\xD8\xFF\xE0").contains("strips the card"));
}

#[test]
fn keys_are_whole_words_where_there_are_words() {
    let entries = json!({"0": {"key": ["art"], "content": "A"}, "1": {"key": ["灯塔"], "content": "B"}, "2": {"key": ["/(?<=x)y/", "/dr[ao]gons?/i"], "content": "C"}, "3": {"key": ["art"], "content": "D", "matchWholeWords": false}});
    assert_eq!(
        ["let's start", "我们去灯塔吧", "Dragons!"].map(|said| fired(entries.clone(), said, &[])),
        ["D", "B", "C"]
    );
    assert_eq!(fired(json!([{"keys": ["дракон"], "content": "R"}]), "вижу дракона", &[]), "R");
}

#[test]
fn logic_groups_recursion_and_the_budget_follow_sillytavern() {
    let logics = Value::from_iter((0..4).map(|logic| json!({"keys": ["k"], "secondary_keys": ["a", "b"], "selective": true, "content": logic.to_string(), "insertion_order": logic, "extensions": {"selectiveLogic": logic}})));
    assert_eq!(["k", "k a", "k a b"].map(|said| fired(logics.clone(), said, &[])), ["1 2", "0 1", "0 3"]);
    let chain = json!([
        {"key": ["k"], "content": "fox", "order": 1}, {"key": ["fox"], "content": "k", "order": 2}, {"key": ["fox"], "content": "deaf", "excludeRecursion": true},
        {"key": ["late"], "content": "later", "delayUntilRecursion": true, "order": 3}, {"constant": true, "content": "off", "disable": true}, {"key": ["k"], "content": "x".repeat(999)},
    ]);
    assert_eq!(["k", "late", "k late"].map(|said| fired(chain.clone(), said, &[])), ["fox k", "", "fox k later"]);
    let chances = json!([
        {"key": ["k"], "content": "heavy", "group": "g", "groupWeight": 900}, {"key": ["k"], "content": "light", "group": "g", "groupWeight": 1},
        {"key": ["k"], "content": "rare", "probability": 10}, {"key": ["k"], "content": "early", "delay": 6},
    ]);
    assert_eq!(fired(chances, "k", &[]), "heavy");
    let timed =
        |said, sent: &[u32]| fired(json!([{"key": ["k"], "content": "T", "sticky": 3, "cooldown": 4}]), said, sent);
    assert_eq!([timed("", &[2]), timed("k", &[2, 4]), timed("k", &[6, 8]), timed("", &[8])], ["T", "", "T", ""]);
}
