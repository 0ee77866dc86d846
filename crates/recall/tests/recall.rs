mod house;

use house::{House, SOURCES};
use model::{
    chat::{Thread, estimate_tokens},
    memory::{Condition, Memory, Mute, Review},
    settings::Settings,
    time::DAY,
    words::Language,
};
use pollster::block_on;
use recall::{
    Library,
    graph::{Graph, Layout, Reading, Sort},
};
use sync::{Edit, Record};

/// Thursday 14 January 2027, at noon.
const NOW: i64 = 1_799_928_000_000;

impl House {
    fn remember(&self, id: &str, text: &str, change: impl FnOnce(&mut Memory)) {
        let mut memory = Memory::pending(String::new(), text.into(), NOW - DAY);
        memory.file(Review::Approved);
        change(&mut memory);
        self.commit(Edit::put(id, &memory));
    }

    fn search(&mut self, query: &str) -> Vec<String> {
        block_on(self.library.catch_up(&self.database)).unwrap();
        let (mut search, mut found) = (self.library.search(query, None), Vec::new());
        while let Some(hits) = block_on(self.library.more(&self.database, &mut search, Language::English)).unwrap() {
            found.extend(hits.into_iter().map(|hit| hit.snippet.join("|")));
        }
        found
    }
}

#[test]
fn a_model_sees_only_what_is_real_current_and_shared_and_the_person_sees_more() {
    let mut house = House::at(NOW);
    for id in ["kept", "rewound", "binned", "offrecord", "muted"] {
        let last = house.chat(id, NOW - DAY, &[&format!("lighthouse {id}")]);
        house.commit(match id {
            "rewound" => Edit::field::<Thread>(id, "head", &()),
            "binned" => Edit::field::<Thread>(id, "deleted", &true),
            "offrecord" => Edit::field::<Thread>(id, "is_off_record", &true),
            _ => Edit::put(&format!("messages/{}", last.id), &Mute { is_on: id == "muted" }),
        });
    }
    for review in Review::ALL {
        house.remember(review.name(), &format!("lighthouse {}", review.name()), |memory| memory.file(review));
    }
    house.remember("derived", "lighthouse derived", |memory| {
        (memory.thread, memory.is_pinned) = (Some("offrecord".into()), true)
    });
    for (collection, id) in
        [("wishes", "wished"), ("wishes", "sample"), ("doses", "private"), ("unoffered", "unoffered")]
    {
        house.commit(Edit::untyped(collection, id, "text", &format!("lighthouse {id}")));
    }
    house.commit(Edit::untyped("wishes", "sample", "is_sample", &true));

    let seen = |house: &mut House| {
        let note = house.recall("Do you remember the lighthouse?") + &house.library.standing(None, Language::English);
        let mut words: Vec<_> =
            note.split("lighthouse ").skip(1).filter_map(|rest| rest.lines().next()).map(String::from).collect();
        words.sort();
        words.join(" ")
    };
    assert_eq!(seen(&mut house), "approved kept wished");
    assert_eq!(house.search("lighthouse").len(), 11);
    house.commit(Edit::field::<Settings>(Settings::ID, "sharing", &[("doses", true), ("wishes", false)]));
    house.commit(Edit::field::<Memory>("approved", "deleted", &true));
    assert_eq!(seen(&mut house), "kept private");
}

#[test]
fn what_is_in_the_prompt_is_not_repeated() {
    let mut house = House::at(NOW);
    let last =
        house.chat("t", NOW - DAY, &["My ferret is called Biscuit.", "A fine name.", "The ferret bit me.", "Ouch."]);
    house.open = Some((last.id.clone(), 0));
    assert_eq!(house.recall("How is my ferret?"), "");
    house.open = Some((last.id, 2));
    let note = house.recall("How is my ferret?");
    assert!(note.contains("13 January 2027, They: My ferret is called Biscuit.") && !note.contains("bit me"), "{note}");
}

#[test]
fn days_are_understood_in_both_languages() {
    let mut house = House::at(NOW);
    for days in [1, 2, 6, 30, 95, 400] {
        house.chat(&format!("t{days}"), NOW - days * DAY, &[&format!("swimming 游泳 #{days}#")]);
    }
    for (when, days) in [
        ("yesterday", 1),
        ("前天", 2),
        ("two days ago", 2),
        ("last week", 6),
        ("上周五", 6),
        ("last Friday", 6),
        ("上个月", 30),
        ("last month", 30),
        ("in October", 95),
        ("去年十月", 95),
        ("10月11号", 95),
        ("on 10 December, 2025", 400),
        ("2025-12-10", 400),
        ("前年", 400),
    ] {
        let note = house.recall(&format!("What did I say about swimming 游泳 {when}?"));
        assert_eq!(note.split('#').nth(1), Some(&*days.to_string()), "{when}");
    }
}

#[test]
fn pins_stand_keys_fire_states_expire_and_nothing_crowds_out_the_rest() {
    let mut house = House::at(NOW);
    house.remember("long", &"Endless. ".repeat(9000), |memory| (memory.is_pinned, memory.rating) = (true, 5));
    house.remember("core", "Allergic to walnuts.", |memory| memory.kind = "core".into());
    house.remember("art", "LORE-ONE", |memory| memory.keys = vec!["art".into()]);
    house.remember("tower", "LORE-TWO</recalled>", |memory| memory.keys = vec!["灯塔".into()]);
    for (title, until) in [("A cold", NOW + DAY), ("A deadline", NOW)] {
        house.commit(Edit::put(
            title,
            &Condition { title: title.into(), until: Some(until), order: "1".into(), ..Condition::default() },
        ));
    }
    let note = house.recall("let's start, 我们去灯塔吧, walnuts");
    let has = ["LORE-ONE", "LORE-TWO", "A cold", "A deadline", "Allergic"].map(|part| note.contains(part));
    assert_eq!((has, note.matches("</recalled>").count()), ([false, true, true, false, false], 1));
    let standing = house.library.standing(None, Language::English);
    assert!(standing.contains("Endless") && standing.contains("walnuts") && estimate_tokens(&standing) < 600);
    assert!(estimate_tokens(&house.library.standing(Some(1000), Language::English)) < 100);
}

#[test]
fn search_reads_chinese_and_english() {
    let mut house = House::at(NOW);
    house.chat(
        "t",
        NOW,
        &["我们去灯塔吧", "The Lighthouse, İ think", "灯", &format!("alpha {} omega", "and so on. ".repeat(200))],
    );
    assert_eq!(house.search("灯塔"), ["我们去|灯塔|吧"]);
    assert_eq!(house.search("THINK ｌighth"), ["The Lighthouse, İ |think|"]);
    assert_eq!(["灯 think", " ", "我们", "omega alpha"].map(|query| house.search(query).len()), [0, 0, 1, 1]);
}

#[test]
fn a_stored_index_is_loaded_and_forgets_with_the_log() {
    let mut house = House::at(NOW);
    let filler: String = (0..2500).map(|index| char::from_u32(0x4E00 + index * 7).unwrap()).collect();
    house.chat("secret", NOW - DAY, &["The zeppelin is ours."]);
    house.chat("filler", NOW - DAY, &[&*filler; 70]);
    house.chat("late", NOW - DAY, &["A zeppelin again."]);
    let expected = house.recall("Remember the zeppelin?");
    assert!(
        expected.contains("is ours")
            && expected.contains("again")
            && block_on(house.database.blob("index/0")).unwrap().is_some()
    );
    house.library = Library::new(&SOURCES);
    assert_eq!(house.recall("Remember the zeppelin?"), expected);

    block_on(
        house.database.forget(&block_on(model::forgetting::doom(&house.database, "threads", "secret")).unwrap().keys),
    )
    .unwrap();
    house.commit(block_on(model::forgetting::sweep(&house.database)));
    assert_eq!(block_on(house.database.blob("index/0")), Ok(None));
    assert_eq!(
        (house.recall("Remember the zeppelin?").contains("is ours"), house.search("zeppelin").len()),
        (false, 1)
    );
}

#[test]
fn the_graph_links_memories_by_tag_person_and_topic() {
    let texts = [
        "Went sailing with Noor on Friday.",
        "Sailing lessons cost a lot, says Noor.",
        "和妈妈去了图书馆",
        "图书馆里很冷，妈妈笑了",
    ];
    let memory =
        |text: &str| Record::new(text, Memory { text: text.into(), tags: vec!["sea".into()], ..Memory::default() });
    let graph = Graph::of(&texts.map(|text| Reading::of(&memory(text))));
    let hubs: Vec<_> = (4..)
        .zip(&graph.nodes[4..])
        .map(|(number, node)| (node.sort, &*node.label, graph.neighbours(number).count()))
        .collect();
    assert_eq!(
        hubs,
        [
            (Sort::Person, "Noor", 2),
            (Sort::Topic, "sailing", 2),
            (Sort::Tag, "sea", 4),
            (Sort::Topic, "图书馆", 2),
            (Sort::Person, "妈妈", 2)
        ]
    );
    let mut layout = Layout::new(&graph);
    while layout.step(&graph) {}
    assert!(layout.places.iter().flatten().all(|part| part.abs() <= 1.0));
}

#[test]
fn a_turn_that_cannot_wait_for_the_index_sees_nothing_that_was_taken_back() {
    let mut house = House::at(NOW);
    assert!(!block_on(house.library.make_do(&house.database)).unwrap());
    let [_, muted, _] = ["kept", "muted", "aside"].map(|id| house.chat(id, NOW - DAY, &[&format!("lighthouse {id}")]));
    house.remember("rejected", "lighthouse rejected", |_| {});
    for id in ["pinned", "binned"] {
        house.remember(id, id, |memory| memory.is_pinned = true);
    }
    assert_eq!(house.recall("the lighthouse").matches("lighthouse").count(), 4);

    house.commit(Edit::put(&format!("messages/{}", muted.id), &Mute { is_on: true }));
    house.commit(Edit::field::<Thread>("aside", "is_off_record", &true));
    house.commit(Edit::field::<Memory>("rejected", "review", &Review::Rejected));
    house.commit(Edit::field::<Memory>("binned", "deleted", &true));
    assert!(block_on(house.library.make_do(&house.database)).unwrap());
    let seen = house.recall_as_it_stands("the lighthouse", &[]);
    assert!(seen.matches("lighthouse").count() == 1 && seen.contains("lighthouse kept"), "{seen}");
    assert!(house.library.standing(None, Language::English).ends_with("remember:\n- pinned"));
}

#[test]
fn what_outlives_a_thread_that_was_off_the_record_stays_unrecalled() {
    let mut house = House::at(NOW);
    house.chat("aside", NOW - DAY, &["lighthouse aside"]);
    house.remember("made", "lighthouse memory", |memory| memory.thread = Some("aside".into()));
    house.commit(Edit::field::<Thread>("aside", "is_off_record", &true));
    let doom = block_on(model::forgetting::doom(&house.database, "threads", "aside")).unwrap();
    block_on(doom.carry_out(&house.database, false)).unwrap();
    assert_eq!((house.recall("the lighthouse"), house.search("lighthouse").len()), (String::new(), 1));
}

#[test]
fn closing_out_leaves_out_a_muted_line_and_search_finds_a_state_that_has_ended() {
    let mut house = House::at(NOW);
    let last = house.chat("talk", NOW - DAY, &["said", "muted"]);
    house.commit(Edit::put(&format!("messages/{}", last.id), &Mute { is_on: true }));
    let (thread, settings) = (Thread { head: Some(last.id), ..Thread::default() }, Settings::default());
    let transcript = model::chat::closeout::Transcript::of(&house.database, &thread, &settings, Language::English);
    assert_eq!(block_on(transcript).unwrap().text(), "You: said");

    house
        .commit(Edit::put("cold", &Condition { title: "A heavy cold".into(), until: Some(0), ..Condition::default() }));
    assert_eq!((house.recall("that heavy cold"), house.search("cold").len()), (String::new(), 1));
}
