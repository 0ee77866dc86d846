//! A shared log, a clock that the test moves, a phone, and servers whose model is a closure.
#![allow(dead_code)] // Each test file uses a part.

use std::{
    any::Any,
    cell::{Cell, RefCell},
    rc::Rc,
    sync::Arc,
};

use async_trait::async_trait;
use futures::lock::{Mutex, OwnedMutexGuard};
use household::vigil::{Run, Terms};
use llm::{Ending, Event, Prompt, Usage};
use model::{
    chat::{Message, Role, Thread, message_id},
    contents::Today,
    foyer::Place,
    remote::{Route, TurnRequest},
    time::{Iana, Millis, Zone, parse_clock, parse_date},
};
use pollster::block_on;
use recall::Library;
use sync::{
    Batch, Collection, Database, Edit, Log, Record, Result, Surroundings, Window, exchange, memory::MemoryStore,
};
use vigil::{Events, Outside};

pub struct Clock(pub Cell<Millis>, Cell<u64>);

impl Surroundings for Clock {
    fn now(&self) -> i64 {
        self.0.get()
    }

    fn random(&self) -> u64 {
        self.1.replace(self.1.get().wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1))
    }
}

pub fn zone() -> Iana {
    Iana::named("America/Los_Angeles").unwrap()
}

/// From `2027-03-01 09:00`.
pub fn at(local: &str) -> Millis {
    zone().instant(parse_date(&local[..10]).unwrap().and_time(parse_clock(&local[11..]).unwrap()))
}

pub fn text_of(prompt: &Prompt) -> String {
    prompt.turns.iter().map(|turn| &*turn.text).chain([&*prompt.system, &prompt.note]).collect()
}

pub const PAPER: &str = r#"{"genre": "wakepaper", "title": "All quiet", "news": "Rain, then none.", "today": []}"#;
pub const DOLLARS_A_CALL: f64 = 0.02;

type Model = dyn FnMut(&World, &str) -> String;

pub struct World {
    pub clock: Rc<Clock>,
    pub log: Database,
    pub model: RefCell<Box<Model>>,
    /// When each was sent, and its whole text.
    pub prompts: RefCell<Vec<(Millis, String)>>,
    pub is_sky_clear: Cell<bool>,
    turn: Arc<Mutex<()>>,
}

impl World {
    pub fn at(local: &str, terms: Terms) -> Rc<Self> {
        let clock = Rc::new(Clock(at(local).into(), 0x9E37_79B9_7F4A_7C15.into()));
        let log = Database::new(Rc::new(MemoryStore::default()), clock.clone());
        let model = |_: &Self, prompt: &str| match () {
            () if prompt.contains("Compose today's paper") => PAPER.into(),
            () if prompt.contains("looking back") => r#"{"diary": "A plain day."}"#.into(),
            () => "Thinking of you.".to_owned(),
        };
        let (prompts, is_sky_clear, turn) = Default::default();
        let world = Self { clock, log, model: RefCell::new(Box::new(model)), prompts, is_sky_clear, turn };
        world.put(Terms::ID, &terms);
        Rc::new(world)
    }

    pub fn server(self: &Rc<Self>) -> Server {
        let sources = [household::calendar::SOURCES, household::ephemera::SOURCES, household::atlas::SOURCES].concat();
        let database = Database::new(Rc::new(MemoryStore::default()), self.clock.clone());
        Server { world: self.clone(), database, library: Arc::new(Mutex::new(Library::new(&sources))) }
    }

    pub fn commit(&self, batch: Batch) {
        block_on(self.log.commit(&batch)).unwrap();
    }

    pub fn put<T: Collection>(&self, id: &str, value: &T) {
        self.commit(Edit::put(id, value).unwrap().into());
    }

    pub fn all<T: Collection>(&self) -> Vec<Record<T>> {
        block_on(self.log.list(&Window::default())).unwrap()
    }

    pub fn say(&self, thread: &str, role: Role, text: &str) {
        let thread = block_on(self.log.get_or_default::<Thread>(thread)).unwrap();
        let (parent, at) = (thread.value.head.clone(), self.log.now());
        let id = message_id(&thread.id, parent.as_deref(), &self.log.new_id());
        let message = Message { parent, thread: thread.id.clone(), role, at, text: text.into(), ..Message::default() };
        self.commit(Thread::append(&thread, &Record::new(id, message), None).unwrap());
    }

    pub fn go_to(&self, local: &str) {
        self.clock.0.set(at(local));
    }
}

pub struct Server {
    world: Rc<World>,
    database: Database,
    library: Arc<Mutex<Library>>,
}

impl Server {
    pub async fn look(&self) -> Option<Run> {
        Some(vigil::begin(self, None).await.unwrap().ok()?.finish().await.unwrap())
    }

    /// Until nothing is due.
    pub fn settle(&self) -> Vec<Run> {
        std::iter::from_fn(|| block_on(self.look())).collect()
    }
}

/// Lets the other server have a turn.
async fn pause() {
    let mut has_paused = false;
    let once = |context: &mut std::task::Context| {
        context.waker().wake_by_ref();
        if std::mem::replace(&mut has_paused, true) { std::task::Poll::Ready(()) } else { std::task::Poll::Pending }
    };
    std::future::poll_fn(once).await;
}

#[async_trait(?Send)]
impl Outside for Server {
    fn database(&self) -> &Database {
        &self.database
    }

    async fn exchange(&self) -> Result<()> {
        pause().await;
        exchange(&self.database, &self.world.log, &mut self.world.log.state().await?, &|_| {}).await
    }

    async fn alone(&self) -> Result<Box<dyn Any>> {
        Ok(Box::new(self.world.turn.clone().lock_owned().await))
    }

    async fn library(&self) -> Result<OwnedMutexGuard<Library>> {
        let mut library = self.library.clone().lock_owned().await;
        library.catch_up(&self.database).await.map(|()| library)
    }

    fn rooms(&self) -> &[Option<Today>] {
        &[Some(|database, moment| Box::pin(household::calendar::today(database, moment)))]
    }

    async fn zone(&self) -> Result<Box<dyn Zone>> {
        Ok(Box::new(zone()))
    }

    fn models(&self) -> Vec<(Route, Vec<String>)> {
        vec![(Route::Gateway, vec!["small".into()])]
    }

    fn ask(&self, _: Route, request: TurnRequest) -> Events {
        let (world, prompt) = (&self.world, text_of(&request.prompt));
        let answer = world.model.borrow_mut()(world, &prompt);
        let usage = Usage {
            context: Some(prompt.len() as u64 / 4),
            output: Some(900),
            cost: Some(DOLLARS_A_CALL),
            ..Usage::default()
        };
        world.prompts.borrow_mut().push((world.log.now(), prompt));
        Box::pin(futures::stream::iter(
            [Event::Text(answer), Event::Usage(usage), Event::Done(Ending::Complete)].map(Ok),
        ))
    }

    async fn is_night_clear(&self, _: &Place) -> bool {
        self.world.is_sky_clear.get()
    }
}
