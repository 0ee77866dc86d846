use model::{
    chat::{Message, Role, Thread, message_id},
    words::Language,
};
use pollster::block_on;
use recall::{Library, Question, Recollection, Source};
use sync::{Batch, Database, Record, memory::device};

pub const SOURCES: [Source; 2] =
    [Source::shared("wishes", &["text"]), Source::private("doses", &["text"], ["Doses", "用药"])];

pub struct House {
    pub database: Database,
    pub library: Library,
    pub now: i64,
    /// The last message that is in the prompt, and the depth at which the prompt starts.
    pub open: Option<(String, u32)>,
}

impl House {
    pub fn at(now: i64) -> Self {
        Self { database: device(1, now), library: Library::new(&SOURCES), now, open: None }
    }

    pub fn commit(&self, batch: sync::Result<impl Into<Batch>>) {
        block_on(self.database.commit(&batch.unwrap().into())).unwrap();
    }

    /// Adds lines to a thread, the person's first, and returns the last.
    pub fn chat(&self, id: &str, at: i64, lines: &[&str]) -> Record<Message> {
        let add = |(text, index): (&&str, i64)| {
            let thread = block_on(self.database.get_or_default::<Thread>(id)).unwrap();
            let (parent, role) = (thread.value.head.clone(), if index % 2 == 0 { Role::User } else { Role::Assistant });
            let key = message_id(id, parent.as_deref(), &self.database.new_id());
            let message = Record::new(
                key,
                Message {
                    parent,
                    thread: id.into(),
                    role,
                    at: at + index * 30_000,
                    text: (*text).into(),
                    ..Message::default()
                },
            );
            self.commit(Thread::append(&thread, &message, None));
            message
        };
        lines.iter().zip(0..).map(add).reduce(|_, last| last).unwrap()
    }

    pub fn recall(&mut self, said: &str) -> String {
        self.recall_after(said, &[])
    }

    pub fn recall_after(&mut self, said: &str, before: &[&str]) -> String {
        block_on(self.library.catch_up(&self.database)).unwrap();
        self.recall_as_it_stands(said, before)
    }

    pub fn recall_as_it_stands(&self, said: &str, before: &[&str]) -> String {
        let (heads, cut): (Vec<_>, _) =
            (self.open.iter().map(|(head, _)| &**head).collect(), self.open.as_ref().map_or(0, |(_, cut)| *cut));
        let question = Question { said, before, now: self.now, zone: &|_| 0 };
        let turn = Recollection {
            question,
            heads: &heads,
            cut,
            known: &[],
            facts: &[],
            context: None,
            budget: None,
            language: Language::English,
        };
        block_on(self.library.recall(&self.database, &turn)).unwrap().note(&[], Language::English)
    }
}
