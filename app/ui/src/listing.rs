//! A room's records, a page at a time.

use household::Kept;
use leptos::prelude::*;
use sync::{Collection, Record, Window};

use crate::{Button, Live, LocalZone, ReadError, Row, browser::now, database, keyed_list, live, maybe, t};

/// A record that is dated now, and not stored yet.
pub fn fresh<T: Kept>(value: T) -> Record<T> {
    Record::new(database().new_id(), value.made_at(now(), &LocalZone))
}

pub struct Listing<T: 'static> {
    /// One more than is shown, if there are more.
    pub found: Live<Vec<Record<T>>>,
    limit: RwSignal<u32>,
    page: u32,
}

impl<T> Clone for Listing<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Listing<T> {}

impl<T: Collection + PartialEq + Send + Sync> Listing<T> {
    /// The last of `window` first.
    pub fn new(page: u32, window: impl Fn() -> Window + 'static) -> Self {
        let limit = RwSignal::new(page);
        let found = live(const { &[T::NAME] }, move |database| {
            let window = Window { descending: true, limit: Some(limit.get() + 1), ..window() };
            async move { database.list(&window).await }
        });
        Self { found, limit, page }
    }

    pub fn shown(self) -> Vec<Record<T>> {
        self.found.map(|all| all.iter().take(self.limit.get() as usize).cloned().collect()).unwrap_or_default()
    }

    /// `false` until it has been read.
    pub fn is_empty(self) -> bool {
        self.found.map(Vec::is_empty) == Some(true)
    }

    /// An item is drawn again only when it changes.
    pub fn each<V: IntoAny>(self, draw: impl Fn(Record<T>) -> V + Clone + Send + 'static) -> AnyView {
        keyed_list(move || self.shown(), Record::version, draw)
    }

    /// A failure to read, and the way to the next page.
    pub fn foot(self) -> AnyView {
        let has_more = Signal::derive(move || self.found.map(Vec::len) > Some(self.limit.get() as usize));
        view! { <ReadError of=self.found.reading />{show_more(has_more, self.limit, self.page)} }.into_any()
    }
}

pub fn show_more(has_more: Signal<bool>, limit: RwSignal<u32>, page: u32) -> AnyView {
    let has_more = Memo::new(move |_| has_more.get());
    maybe(move || {
        has_more.get().then(|| view! { <Row><Button label=t("Show more", "显示更多") on_press=move || limit.update(|limit| *limit += page.max(*limit / 2)) /></Row> })
    })
}
