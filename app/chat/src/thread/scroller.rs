//! Keeps the reader's place, and slides the stretch of messages that is drawn as they near either end of it.

use leptos::{html, prelude::*};
use model::chat::depth_of;
use ui::browser::{find, focus, keep_while_shown, logged};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{HtmlElement, ResizeObserver};

use crate::session::{Landing, STRIDE, Session, Stretch};

const MOST_DRAWN: u32 = 3 * STRIDE;
/// How near an end, in pixels, the next messages are read.
const READ_AHEAD: i32 = 600;
const AT_THE_BOTTOM: i32 = 24;

#[derive(Clone, Copy, Default)]
struct Place {
    /// The depth of the first message in view, and how far down the content it was. A depth, unlike an element,
    /// outlasts a change of candidate.
    anchor: Option<(u32, i32)>,
    /// The scroll position when last seen or set.
    top: i32,
}

#[derive(Clone, Copy)]
pub struct Scroller {
    session: Session,
    frame: NodeRef<html::Div>,
    content: NodeRef<html::Div>,
    place: StoredValue<Place>,
    pub is_following: RwSignal<bool>,
}

struct Watching(ResizeObserver, #[expect(dead_code, reason = "kept alive for the observer")] Closure<dyn Fn()>);

impl Drop for Watching {
    fn drop(&mut self) {
        self.0.disconnect();
    }
}

fn line_at(depth: u32) -> Option<HtmlElement> {
    find(&format!("[data-depth='{depth}']"))
}

impl Scroller {
    pub fn new(session: Session, frame: NodeRef<html::Div>, content: NodeRef<html::Div>) -> Self {
        let scroller =
            Self { session, frame, content, place: StoredValue::default(), is_following: RwSignal::new(true) };
        // An observer is called after layout and before paint, so a correction made there is never seen.
        keep_while_shown(move || {
            session.shown.value.track();
            session.landing.track();
            let callback = Closure::<dyn Fn()>::new(move || scroller.settle().unwrap_or_default());
            let observer = logged(ResizeObserver::new(callback.as_ref().unchecked_ref()))?;
            // A new observer reports once even if no size changed, which covers one stretch replacing another.
            observer.observe(&*frame.get()?);
            observer.observe(&*content.get()?);
            Some(Watching(observer, callback))
        });
        scroller
    }

    pub fn scrolled(self) {
        let Some(frame) = self.frame.get_untracked() else { return };
        let (top, place) = (frame.scroll_top(), self.place.get_value());
        if top == place.top {
            return;
        }
        let is_at_end = self.session.shown.peek(|shown| shown.is_at_end) == Some(true);
        let is_at_bottom = frame.scroll_height() - frame.client_height() - top < AT_THE_BOTTOM;
        // Only scrolling up stops the following: a reply that grows also leaves the bottom behind for a moment.
        self.follow(is_at_end && (is_at_bottom || (top > place.top && self.is_following.get_untracked())));
        self.take_bearings(&frame);
    }

    fn follow(self, is_following: bool) {
        self.is_following.maybe_update(|was| std::mem::replace(was, is_following) != is_following);
    }

    fn settle(self) -> Option<()> {
        let (frame, session) = (self.frame.try_get_untracked()??, self.session);
        let is_at_end = session.shown.peek(|shown| shown.is_at_end)?;
        let holds = |id: &String| {
            session.shown.peek(|shown| shown.page.lines.iter().any(|line| line.message.id == *id)) == Some(true)
        };
        let landing = session.landing.try_update_untracked(|landing| {
            landing.take_if(|landing| match landing {
                Landing::End => is_at_end,
                Landing::Message(id) | Landing::Candidate(id, _) => holds(id),
            })
        })?;
        if let Some(Landing::Candidate(id, arrow)) = &landing {
            let arrows = format!("[data-depth='{}'] [data-testid", depth_of(id));
            find(&format!("{arrows}={arrow}]:enabled"))
                .or_else(|| find(&format!("{arrows}=copy]")))
                .iter()
                .for_each(focus);
            // Only the last message stays pinned to the bottom, where its arrows are.
            let is_last = session.shown.peek(|shown| shown.thread.value.head.as_ref() == Some(id)) == Some(true);
            self.follow(is_last && self.is_following.get_untracked());
        }
        match landing {
            Some(Landing::Message(id)) => {
                let line = line_at(depth_of(&id))?;
                logged(line.set_attribute("data-found", ""));
                self.follow(false);
                frame.set_scroll_top(line.offset_top() - frame.client_height() / 4);
            }
            _ if is_at_end && (landing == Some(Landing::End) || self.is_following.get_untracked()) => {
                self.follow(true);
                frame.set_scroll_top(frame.scroll_height());
            }
            _ => {
                let moved =
                    self.place.get_value().anchor.and_then(|(depth, was)| Some(line_at(depth)?.offset_top() - was));
                if let Some(moved) = moved.filter(|moved| *moved != 0) {
                    frame.set_scroll_top(self.place.get_value().top + moved);
                }
                self.follow(
                    is_at_end && frame.scroll_height() - frame.client_height() - frame.scroll_top() < AT_THE_BOTTOM,
                );
            }
        }
        self.take_bearings(&frame)
    }

    fn take_bearings(self, frame: &HtmlElement) -> Option<()> {
        let (top, lines) = (frame.scroll_top(), self.content.get_untracked()?.children());
        // From the end, where the reader usually is.
        let lines =
            (0..lines.length()).rev().filter_map(|index| lines.item(index)).map(JsCast::unchecked_into::<HtmlElement>);
        let mut anchor = None;
        for (depth, offset) in
            lines.filter_map(|line| Some((line.get_attribute("data-depth")?.parse().ok()?, line.offset_top())))
        {
            anchor = Some((depth, offset));
            if offset <= top {
                break;
            }
        }
        self.place.set_value(Place { anchor, top });
        self.read_ahead(top, frame.scroll_height() - frame.client_height() - top)
    }

    fn read_ahead(self, above: i32, below: i32) -> Option<()> {
        let session = self.session;
        let wanted = session.shown.peek(|shown| {
            let (count, last) = (shown.page.lines.len() as u32, depth_of(&shown.page.lines.last()?.message.id));
            let here = (!shown.is_at_end).then_some(last);
            match () {
                () if above < READ_AHEAD && shown.page.has_older() && count < MOST_DRAWN => {
                    Some(Stretch { last: here, count: (count + STRIDE).min(MOST_DRAWN) })
                }
                () if above < READ_AHEAD && shown.page.has_older() && below > READ_AHEAD => {
                    Some(Stretch { last: Some(last - STRIDE), count })
                }
                () if below < READ_AHEAD && !shown.is_at_end => {
                    Some(Stretch { last: Some(last + STRIDE), count: (count + STRIDE).min(MOST_DRAWN) })
                }
                () if self.is_following.get_untracked() => {
                    Some(Stretch { last: None, ..session.stretch.get_untracked() })
                }
                () => None,
            }
        })??;
        if session.landing.with_untracked(Option::is_none) && session.stretch.get_untracked() != wanted {
            session.stretch.set(wanted);
        }
        Some(())
    }
}
