//! The model-labelled everyday set: the right line comes back, and small talk recalls nothing.

mod house;

use house::House;
use serde_json::Value;

fn millis(text: &Value) -> i64 {
    chrono::DateTime::parse_from_rfc3339(text.as_str().unwrap()).unwrap().timestamp_millis()
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().map(|text| text.as_str().unwrap()).collect()
}

#[test]
fn the_right_line_comes_back_and_small_talk_recalls_nothing() {
    let set: Value = serde_json::from_str(include_str!("../../../end2end/fixtures/everyday.json")).unwrap();
    for household in set["households"].as_array().unwrap() {
        let mut house = House::at(millis(&set["now"]));
        for (chat, number) in household["chats"].as_array().unwrap().iter().zip(0..) {
            house.chat(&format!("t{number}"), millis(&chat["at"]), &texts(&chat["lines"]));
        }
        let cues = household["cues"].as_array().unwrap();
        let mut is_missed = |cue: &&Value| {
            let before: Vec<_> = texts(&cue["after"]).into_iter().rev().collect();
            !house.recall_after(cue["say"].as_str().unwrap(), &before).contains(cue["wants"].as_str().unwrap())
        };
        let missed: Vec<_> = cues.iter().filter(|cue| is_missed(cue)).map(|cue| &cue["say"]).collect();
        let small_talk = texts(&household["small_talk"]);
        let noisy: Vec<_> = small_talk.iter().filter(|said| !house.recall(said).is_empty()).collect();
        println!(
            "{}: missed {} of {}: {missed:?}\nrecalled for {} of {}: {noisy:?}",
            household["language"],
            missed.len(),
            cues.len(),
            noisy.len(),
            small_talk.len()
        );
        assert!(missed.len() * 10 <= cues.len() && noisy.len() * 10 <= small_talk.len());
    }
}
