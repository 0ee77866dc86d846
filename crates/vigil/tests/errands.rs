mod world;

use std::rc::Rc;

use household::{
    Kept,
    atlas::Journey,
    calendar::{Dose, Event},
    ephemera::{Diary, GENRES, Paper},
    vigil::{Ending, Promise, Reason, Run, Terms},
};
use model::{
    chat::{Role, Thread},
    memory::{Memory, Mute, Review},
    remote::Told,
    settings::Settings,
};
use pollster::block_on;
use serde_json::{Value, json};
use sync::Edit;
use vigil::{herald::news, tools};
use world::{PAPER, World, at, zone};

fn evening() -> Rc<World> {
    let world = World::at("2027-03-01 21:45", Terms { is_on: true, works_at_night: true, ..Terms::default() });
    world.say("talk", Role::User, "My interview at the observatory is tomorrow.");
    world.say("talk", Role::Assistant, "Good luck with the observatory.");
    world
}

fn answer(world: &World, model: impl FnMut(&World, &str) -> String + 'static) {
    *world.model.borrow_mut() = Box::new(model);
}

fn reasons(runs: Vec<Run>) -> Vec<(Reason, Ending)> {
    runs.iter().map(|run| (run.reason, run.ending)).collect()
}

const REFLECTION: &str = r#"```json
{"diary": "They were nervous.", "memories": [{"line": 1, "text": "They applied to an observatory."}, {"line": 99, "text": "Made up."}],
 "promises": [{"line": "2", "text": "How the interview went", "day": "2027-03-02", "time": "18:00"}]}
```"#;

#[test]
fn the_night_keeps_a_diary_and_a_promise_which_is_kept_once() {
    let (world, mut told) = (evening(), Told::default());
    answer(&world, |_, prompt| match () {
        () if prompt.contains("looking back") => REFLECTION.into(),
        () if prompt.contains("Compose") => PAPER.into(),
        () => "How did it go?".into(),
    });
    let server = world.server();
    world.go_to("2027-03-02 04:00");
    assert_eq!(reasons(server.settle()), [(Reason::Night, Ending::Done)]);
    assert_eq!(
        world.all::<Diary>().iter().map(|page| (&*page.value.day, &*page.value.text)).collect::<Vec<_>>(),
        [("2027-03-01", "They were nervous.")]
    );
    let memories = world.all::<Memory>();
    assert!(matches!(&memories[..], [one] if one.value.review == Review::Pending && one.value.message.is_some()));
    assert_eq!(block_on(news(&server, &mut told)).unwrap(), [], "nothing sounds in the quiet hours");

    world.go_to("2027-03-02 17:59");
    assert_eq!(server.settle(), []);
    let [paper] = &block_on(news(&server, &mut told)).unwrap()[..] else { panic!("one paper") };
    assert_eq!(
        paper.payload(false),
        json!({"title": "kimi-room", "body": "Today’s paper has come.", "address": "/room/ephemera?d=2027-03-02", "silent": true})
    );
    world.go_to("2027-03-02 18:00");
    assert_eq!(reasons(server.settle()), [(Reason::FollowUp, Ending::Done)]);
    assert_eq!(world.all::<Thread>()[0].value.preview, "How did it go?");
    assert_eq!(block_on(news(&server, &mut told)).unwrap()[0].payload(true)["body"], "How did it go?");
    assert_eq!(block_on(news(&server, &mut told)).unwrap(), []);

    let doomed = block_on(model::forgetting::doom(&world.log, "threads", "talk")).unwrap().memories;
    assert_eq!(
        doomed.iter().map(|key| key.split('/').next().unwrap()).collect::<Vec<_>>(),
        ["memories", "promises", "diary", "papers"]
    );
}

#[test]
fn a_promise_for_the_same_day_is_noted_after_a_lull() {
    let world = World::at("2027-03-02 09:00", Terms { is_on: true, works_at_night: false, ..Terms::default() });
    world.say("talk", Role::User, "The interview is at two.");
    world.say("talk", Role::Assistant, "I’ll ask you tonight.");
    for thread in ["talk"; 15].into_iter().chain(["other"]) {
        world.say(thread, Role::User, "And another thing.");
    }
    answer(&world, |_, _| REFLECTION.into());
    assert_eq!(world.server().settle(), []);
    world.go_to("2027-03-02 09:30");
    assert_eq!(reasons(world.server().settle()), [(Reason::Promise, Ending::Done)]);
    assert_eq!(
        (world.all::<Promise>()[0].value.at, world.all::<Diary>().len(), world.all::<Memory>().len()),
        (at("2027-03-02 18:00"), 0, 0)
    );
}

#[test]
fn it_may_say_nothing_and_never_talks_over_the_person() {
    let world = evening();
    world.put(Terms::ID, &Terms { is_on: true, works_at_night: false, ..Terms::default() });
    answer(&world, |_, _| " [pass]. ".into());
    world.go_to("2027-03-04 12:00");
    assert_eq!(reasons(world.server().settle()), [(Reason::Silence, Ending::Done)]);
    answer(&world, |world, _| (world.say("talk", Role::User, "I am back."), "Hello?".into()).1);
    world.go_to("2027-03-10 12:00");
    assert_eq!(reasons(world.server().settle()), [(Reason::Silence, Ending::Overtaken)]);
    assert_eq!(world.all::<Thread>()[0].value.length(), 3);
}

#[test]
fn the_loop_and_the_tools_see_only_what_is_shared() {
    let world = evening();
    world.go_to("2027-03-01 21:50");
    world.say("talk", Role::User, "HIDDEN observatory slip");
    world.put(&format!("messages/{}", world.all::<Thread>()[0].value.head.clone().unwrap()), &Mute { is_on: true });
    world.say("aside", Role::User, "HIDDEN observatory aside");
    world.commit(Edit::field::<Thread>("aside", "is_off_record", &true).unwrap().into());
    world.put("pending", &Memory::pending(String::new(), "HIDDEN observatory guess".into(), at("2027-03-01 20:00")));
    world.put(
        "dose",
        &Dose { name: "HIDDEN observatory pill".into(), ..Dose::default() }.made_at(at("2027-03-02 01:00"), &zone()),
    );
    let event = Event {
        title: "HIDDEN observatory visit".into(),
        time: "12:00".into(),
        is_anniversary: true,
        ..Event::default()
    };
    world.put("event", &event.made_at(at("2027-03-02 12:00"), &zone()));
    world.put(Settings::ID, &Settings { sharing: vec![("events".into(), false)], ..Settings::default() });
    let server = world.server();
    world.go_to("2027-03-02 11:00");
    assert_eq!(reasons(server.settle()), [(Reason::Night, Ending::Done)]);
    block_on(async { vigil::begin(&server, Some(Reason::Asked)).await.unwrap().unwrap().finish().await.unwrap() });

    let mut seen: Vec<_> = world.prompts.borrow().iter().map(|(_, prompt)| prompt.clone()).collect();
    seen.push(block_on(tools::call(&server, "recall", &json!({"query": "the observatory"}))).unwrap());
    assert_eq!(
        seen.iter().map(|text| text.contains("My interview")).collect::<Vec<_>>(),
        [true; 4],
        "{:?}",
        seen.last()
    );
    seen.push(block_on(tools::call(&server, "today", &json!({}))).unwrap());
    assert!(seen.iter().all(|text| !text.contains("HIDDEN")));
    assert_eq!(world.all::<Thread>().last().unwrap().id, "talk");
}

fn paper_on(day: &str, prepare: impl FnOnce(&World)) -> (String, usize) {
    let world = World::at(&format!("{day} 04:00"), Terms::default());
    prepare(&world);
    block_on(async {
        vigil::begin(&world.server(), Some(Reason::Night)).await.unwrap().unwrap().finish().await.unwrap()
    });
    let forms: Vec<_> = world.prompts.borrow()[0]
        .1
        .split(r#"{"genre": ""#)
        .skip(1)
        .map(|form| form.split('"').next().unwrap().to_owned())
        .collect();
    (forms[0].clone(), forms.len())
}

#[test]
fn the_rules_choose_the_genre_in_order() {
    let clear = |world: &World, since: &str| {
        let place = model::foyer::Place { name: "Here".into(), latitude: 0.0, longitude: 0.0 };
        world.put(Settings::ID, &Settings { place: Some(place), together_since: since.into(), ..Settings::default() });
        world.is_sky_clear.set(true);
    };
    // The spring equinox of 2027 falls on a Sunday in China.
    assert_eq!(paper_on("2027-03-21", |world| clear(world, "2024-03-21")), ("emblem".into(), 1));
    assert_eq!(paper_on("2027-03-21", |world| clear(world, "")), ("starmap".into(), 1));
    assert_eq!(paper_on("2027-03-21", |_| {}), ("almanac".into(), 1));
    assert_eq!(paper_on("2027-03-28", |_| {}), ("weekly-chart".into(), 1));
    assert_eq!(paper_on("2027-02-28", |world| clear(world, "2024-02-29")).0, "emblem");
    assert_eq!(paper_on("2027-03-29", |_| {}), ("wakepaper".into(), 17));
    let poem = Paper { genre: "poem".into(), ..Paper::default() }.made_at(at("2027-03-25 04:00"), &zone());
    assert_eq!(
        paper_on("2027-03-29", |world| world.put("poem", &poem)),
        ("wakepaper".into(), 1),
        "the others are rare"
    );
}

#[test]
fn a_faulty_paper_is_mended_once_and_then_printed_plainly() {
    let printed = |answers: [&'static str; 2]| {
        let (world, mut answers) = (World::at("2027-03-29 04:00", Terms::default()), answers.into_iter());
        answer(&world, move |_, _| answers.next().expect("no third try").into());
        block_on(async {
            vigil::begin(&world.server(), Some(Reason::Night)).await.unwrap().unwrap().finish().await.unwrap()
        });
        let repair = world.prompts.borrow()[1].1.clone();
        (world.all::<Paper>().pop().unwrap().value, repair)
    };
    let (paper, repair) = printed([r#"{"genre": "poem", "title": "", "lines": ["one"]}"#, PAPER]);
    assert!(
        paper.title == "All quiet" && repair.contains(r#""title" is missing; "lines" has 1 items, and takes 2 to 10"#),
        "{repair}"
    );
    let (paper, _) = printed([r#"{"genre": "wakepaper", "news": "The kettle was mended at last.", "tod"#, "no"]);
    assert_eq!((&*paper.title, &*paper.text), ("A Word for Today", "The kettle was mended at last."));
    assert_eq!(printed(["Just good morning.", "no"]).0.text, "Just good morning.");
}

#[test]
fn every_genre_has_a_paper_that_fits_its_form() {
    let samples: Value = serde_json::from_str(include_str!("../../../end2end/fixtures/papers.json")).unwrap();
    let genres: Vec<_> = GENRES.iter().collect();
    let read: Vec<_> =
        samples["en"].as_array().unwrap().iter().map(|json| Paper::read(json, json, &genres).unwrap().genre).collect();
    assert!(GENRES.iter().all(|genre| read.iter().any(|id| id == genre.id)));
}

#[test]
fn what_a_cap_put_off_is_done_once_it_fits_and_a_dear_model_is_not_held_against_another() {
    let (world, terms) = (evening(), Terms { is_on: true, works_at_night: false, ..Terms::default() });
    let dear = |model: &str| {
        let run = Run { ending: Ending::Done, model: model.into(), calls: 1, dollars: Some(2.0), ..Run::default() };
        world.put("dear", &run.made_at(at("2027-03-01 12:00"), &zone()));
    };
    world.put(Terms::ID, &terms);
    dear("small");
    for noon in ["2027-03-04 12:00", "2027-03-05 12:00"] {
        world.go_to(noon);
        assert_eq!(reasons(world.server().settle()), [(Reason::Silence, Ending::OverCap)]);
    }
    dear("large");
    assert_eq!(world.server().settle(), []);
    world.put(Terms::ID, &Terms { cents: 101, ..terms });
    assert_eq!(reasons(world.server().settle()), [(Reason::Silence, Ending::Done)]);
}

#[test]
fn a_night_that_is_run_by_day_dates_the_diary_by_its_talk_and_prints_no_second_paper() {
    let world = World::at("2027-03-02 09:00", Terms::default());
    world.say("talk", Role::User, "Good morning.");
    for time in ["2027-03-02 10:00", "2027-03-02 11:00"] {
        world.go_to(time);
        let server = world.server();
        block_on(async { vigil::begin(&server, Some(Reason::Night)).await.unwrap().unwrap().finish().await.unwrap() });
    }
    assert_eq!((&*world.all::<Diary>()[0].value.day, world.all::<Paper>().len()), ("2027-03-02", 1));
}

#[test]
fn the_recall_tool_gives_the_passage_that_matched_and_says_what_was_imagined() {
    let world = evening();
    let text = format!("{}The locker code is 4417.", "We walked on and on. ".repeat(200));
    world.put("j", &Journey { text, is_imagined: true, ..Journey::default() }.made_at(at("2027-03-01 12:00"), &zone()));
    let server = world.server();
    let found = block_on(tools::call(&server, "recall", &json!({"query": "locker code"}))).unwrap();
    assert!(found.contains("4417") && found.contains("Imagined together"), "{found}");
}
