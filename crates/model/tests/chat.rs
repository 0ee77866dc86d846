use llm::{Event, Usage};
use model::{
    chat::*,
    time::{HOUR, Millis},
    words::Language,
};
use pollster::block_on;
use sync::{Batch, Database, Edit, Record, memory::device};

/// 2026-03-01 17:30 UTC.
const START: Millis = 1_772_386_200_000;

struct Chat {
    database: Database,
    id: String,
}

impl Chat {
    /// The person and the companion take turns to say these.
    fn of(lines: &[&str]) -> Self {
        let chat = Self { database: device(1, START), id: "t".into() };
        lines.iter().for_each(|text| drop(chat.say(text)));
        chat
    }

    fn thread(&self) -> Record<Thread> {
        block_on(self.database.get_or_default(&self.id)).unwrap()
    }

    fn commit(&self, batch: sync::Result<Batch>) {
        block_on(self.database.commit(&batch.unwrap())).unwrap();
    }

    fn add(&self, text: &str, parent: Option<String>, displaced: Option<&str>) -> Record<Message> {
        let thread = self.thread();
        let id = message_id(thread.value.tree(&self.id), parent.as_deref(), &self.database.new_id());
        let role = if depth_of(&id).is_multiple_of(2) { Role::User } else { Role::Assistant };
        let message = Message {
            parent,
            role,
            text: text.into(),
            thread: self.id.clone(),
            at: START - 3 * HOUR,
            ..Message::default()
        };
        let message = Record::new(id, message);
        self.commit(Thread::append(&thread, &message, displaced));
        message
    }

    fn say(&self, text: &str) -> Record<Message> {
        self.add(text, self.thread().value.head, None)
    }

    fn lines(&self) -> Vec<Line> {
        let thread = self.thread();
        block_on(Page::read(&self.database, &thread, thread.value.head.as_deref(), 99)).unwrap().lines
    }

    /// Each text, with the number of candidates where there are several.
    fn shown(&self) -> String {
        let show = |line: &Line| format!("{}{}", line.message.value.text, "*".repeat(line.candidates.len() - 1));
        self.lines().iter().map(show).collect::<Vec<_>>().join(" ")
    }

    fn context(&self, budget: Option<u32>) -> Context {
        let Thread { head, cut, .. } = self.thread().value;
        let zone = &|_| 8 * HOUR;
        let request = PromptRequest {
            last: head.as_deref(),
            newest: None,
            left_out: &[],
            system: "s".into(),
            budget,
            cut,
            with_pictures: true,
            language: Language::English,
            zone,
        };
        let context = block_on(request.assemble(&self.database)).unwrap();
        self.commit(self.thread().edit(|thread| thread.cut = context.cut).map(Into::into));
        context
    }

    fn begin_reply(&self) -> PendingReply {
        let (thread, at) = (self.thread(), self.database.now());
        let id = message_id(thread.value.tree(&thread.id), thread.value.head.as_deref(), &self.database.new_id());
        let message = Message { parent: thread.value.head.clone(), at, ..Message::default() };
        PendingReply::begin(thread, Record::new(id, message), None, &Default::default())
    }
}

#[test]
fn each_candidate_keeps_what_followed_it() {
    let chat = Chat::of(&["q", "a", "q2", "a2"]);
    let first = chat.lines().remove(1).message;
    let second = chat.add("b", first.value.parent.clone(), Some(&first.id));
    chat.say("q3");
    assert_eq!(chat.shown(), "q b* q3");
    chat.commit(block_on(switch_to(&chat.database, &chat.thread(), Some(&second.id), &first.id)));
    assert_eq!(chat.shown(), "q a* q2 a2");
    chat.commit(block_on(switch_to(&chat.database, &chat.thread(), Some(&first.id), &second.id)));
    assert_eq!(chat.shown(), "q b* q3");
}

#[test]
fn a_fork_and_its_parent_do_not_see_each_other() {
    let chat = Chat::of(&["q", "a", "q2"]);
    let forked = fork(&chat.database, &chat.thread(), &chat.lines()[1].message);
    chat.commit(Edit::put(&forked.id, &forked.value).map(Into::into));
    let other = Chat { database: chat.database.clone(), id: forked.id };
    other.say("else");
    assert_eq!((chat.shown(), other.shown()), ("q a q2".into(), "q a else".into()));

    let grandchild = fork(&chat.database, &other.thread(), &other.lines()[2].message);
    chat.commit(Edit::put(&grandchild.id, &grandchild.value).map(Into::into));
    let late = Message { at: START + HOUR, ..chat.lines().remove(1).message.value };
    chat.commit(Edit::put(&message_id("t", late.parent.as_deref(), "z"), &late).map(Into::into));
    assert_eq!(chat.shown(), "q a* q2");
    assert_eq!(Chat { database: chat.database.clone(), id: grandchild.id }.shown(), "q a else");

    chat.commit(Edit::field::<Thread>("t", "deleted", &true).map(Into::into));
    assert_eq!(other.shown(), "q a else");
}

#[test]
fn rewinding_returns_the_prompt_and_hides_the_rest_from_the_model() {
    let chat = Chat::of(&["q", "a", "q2", "a2", "q3"]);
    let (batch, prompt) = block_on(rewind(&chat.database, &chat.thread(), &chat.lines()[3].message.id)).unwrap();
    chat.commit(Ok(batch));
    assert_eq!((chat.shown(), prompt.unwrap().text), ("q a".into(), "q2".into()));
    chat.say("again");
    let texts: Vec<_> = chat.context(None).prompt.turns.into_iter().map(|turn| turn.text).collect();
    assert_eq!(texts, ["q", "a", "again"]);
}

#[test]
fn two_replies_to_one_head_both_stay_live() {
    let chat = Chat::of(&["q"]);
    for (mut reply, text) in [(chat.begin_reply(), "a"), (chat.begin_reply(), "b")] {
        reply.absorb(Event::Text(text.into()), START);
        chat.commit(reply.finish());
    }
    assert_eq!(chat.shown(), "q b*");
    assert_eq!(chat.thread().other_versions::<String>("head").unwrap().len(), 1);
}

#[test]
fn an_abandoned_checkpoint_becomes_a_cut_off_reply_whose_reasoning_is_never_sent() {
    let chat = Chat::of(&["q"]);
    let mut reply = chat.begin_reply();
    reply.absorb(Event::Thinking("hm".into()), START);
    reply.absorb(Event::Text("\n\nso".into()), START + 3000);
    reply.absorb(Event::Text(" far".into()), START + 9000);
    chat.commit(reply.checkpoint());
    chat.commit(block_on(block_on(PendingReply::checkpoints(&chat.database)).unwrap()[0].recover(&chat.database)));
    let kept = chat.lines().remove(1).message.value;
    assert_eq!((&*kept.text, kept.outcome, kept.thinking_millis), ("so far", Outcome::CutOff, Some(3000)));
    assert_eq!(block_on(PendingReply::checkpoints(&chat.database)).unwrap(), []);
    assert!(!format!("{:?}", chat.context(None).prompt).contains("hm"));
}

#[test]
fn the_clock_is_local_and_rides_outside_the_cached_prefix() {
    let chat = Chat::of(&["q", "a", "q2"]);
    let first = chat.context(None).prompt;
    assert_eq!(first.note, "[Now: Monday 2 March 2026, 01:30. The message before was 3 hours ago.]");
    chat.say("a2");
    chat.say("q3");
    let second = chat.context(None).prompt;
    assert_eq!((&second.system, &second.turns[..3]), (&first.system, &first.turns[..]));
}

#[test]
fn a_budget_moves_the_start_rarely_and_in_large_steps() {
    let (chat, mut starts) = (Chat::of(&[]), Vec::new());
    for _ in 0..100 {
        chat.say(&"字".repeat(21));
        let context = chat.context(Some(1000));
        assert!(context.estimate <= 1000 && context.prompt.turns[0].role == Role::User);
        starts.push(context.cut.map_or(0, |cut| cut.depth));
        chat.say(&"字".repeat(21));
    }
    starts.dedup();
    assert!(starts.len() > 2 && starts.windows(2).all(|pair| pair[1] - pair[0] >= 16), "{starts:?}");
    assert_eq!(chat.context(None).prompt.turns.len(), 201);
}

#[test]
fn long_threads_are_read_across_slices() {
    let texts: Vec<_> = (0..1200).map(|index| index.to_string()).collect();
    let chat = Chat::of(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    let head = chat.thread().value.head;
    let path = block_on(whole_path(&chat.database, head.as_deref())).unwrap();
    assert!(path.iter().map(|message| &message.value.text).eq(&texts));
    assert_eq!(block_on(Trail::default().at(&chat.database, head.as_ref().unwrap(), 5)).unwrap(), path[5].id);
    assert!(block_on(bring_on_path(&chat.database, &chat.thread(), &path[5].id)).unwrap().edits.is_empty());
    chat.add("other", None, None);
    chat.commit(block_on(bring_on_path(&chat.database, &chat.thread(), &path[5].id)));
    assert_eq!(chat.thread().value.head, head);
}

#[test]
fn closeout_keeps_facts_that_name_their_source() {
    let (chat, known) =
        (Chat::of(&["I moved to Leeds.", "Congratulations!"]), [Record::new("old", Default::default())]);
    let transcript = block_on(closeout::Transcript::of(
        &chat.database,
        &chat.thread().value,
        &Default::default(),
        Language::English,
    ))
    .unwrap();
    let answer = "Moving\n- [1] Lives in Leeds. [M1]\n2. 【2】 Was glad. [M7]\n- [9] Invented.\n- No source.";
    chat.commit(transcript.keep(&chat.database, &chat.thread(), &known, answer).map(|kept| kept.unwrap().1));
    let memories = block_on(chat.database.list::<model::memory::Memory>(&Default::default())).unwrap();
    let facts: Vec<_> = memories[1..]
        .iter()
        .map(|memory| {
            (&*memory.value.text, memory.value.message.as_deref().map(depth_of), memory.value.contradicts.as_deref())
        })
        .collect();
    assert_eq!(facts, [("Lives in Leeds.", Some(0), Some("old")), ("Was glad.", Some(1), None)]);
}

#[test]
fn only_money_billed_counts_and_a_short_count_warns() {
    let chat = Chat::of(&["q"]);
    let answer = |usage, estimate| {
        let mut reply = chat.begin_reply();
        [Event::Text("a".into()), Event::Usage(usage)].into_iter().for_each(|event| reply.absorb(event, START));
        reply.message.value.receipt.get_or_insert_default().estimate = estimate;
        reply.settle(Outcome::Done, None);
        chat.commit(reply.finish());
        reply.message.value.receipt.unwrap().was_truncated
    };
    let spent = |since| block_on(spent_since(&chat.database, since)).unwrap();
    assert!(answer(Usage { context: Some(256), ..Usage::default() }, 1200));
    assert_eq!(spent(START), None);
    assert!(!answer(Usage { context: Some(700), cost: Some(0.25), ..Usage::default() }, 1200));
    assert!(!answer(Usage { cost: Some(0.5), ..Usage::default() }, 1200));
    assert_eq!((spent(START), spent(START + HOUR)), (Some(0.75), None));
    let totals = block_on(Totals::of_path(&chat.database, chat.thread().value.head.as_deref())).unwrap();
    assert_eq!(totals, Totals { cached: None, fresh: Some(956), output: None });
}

#[test]
fn closeout_titles_are_tidy_and_short() {
    assert_eq!(closeout::title_from("\n**Title:** “Tea and rain”\nMore").unwrap(), "Tea and rain");
    assert_eq!(closeout::title_from(&"雨".repeat(60)).unwrap().chars().count(), 40);
    assert_eq!(closeout::title_from(" … "), None);
}

#[test]
fn at_most_twenty_pictures_are_sent_and_the_oldest_go_ten_at_a_time() {
    for (count, sent) in [(20, 20), (21, 11), (30, 20), (200, 20)] {
        let chat = Chat::of(&[]);
        let pictures = vec![model::picture::Picture { source: "key".into(), width: 1, height: 1 }; count];
        let message = Record::new(message_id("t", None, "a"), Message { pictures, ..Message::default() });
        chat.commit(
            Thread::append(&chat.thread(), &message, None)
                .map(|batch| Batch { blobs: vec![("key".into(), Some(vec![1]))], ..batch }),
        );
        let mut context = chat.context(None);
        assert_eq!(context.size - context.estimate, 20_000);
        let turn = context.prompt.turns.remove(0);
        assert_eq!((turn.pictures.len(), turn.text.matches("cannot see").count()), (sent, count - sent));
    }
}
