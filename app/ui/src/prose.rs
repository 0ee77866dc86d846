//! Markdown on the page. Elements are made one by one from a fixed list, and text only ever becomes a text node.

use leptos::{html, prelude::*};
use markdown::{Block, Step};
use wasm_bindgen::JsValue;
use web_sys::{Element, Node};

use crate::{browser::logged, styles::PROSE};

/// New text can still change the last block, and join it to the one before.
const UNSETTLED: usize = 2;

#[derive(Default)]
struct Drawn {
    /// The source of the blocks that will not be parsed or drawn again.
    settled: String,
    tail: Vec<(Vec<Step>, Node)>,
}

/// While `text` grows, only its end is drawn again.
#[component]
pub fn Prose(#[prop(into)] text: Signal<String>) -> impl IntoView {
    let root = NodeRef::<html::Div>::new();
    Effect::new(move |drawn: Option<Drawn>| {
        let mut drawn = drawn.unwrap_or_default();
        if let Some(root) = root.get() {
            logged(text.with(|text| drawn.update(&root, text)));
        }
        drawn
    });
    view! { class=PROSE, <div class="prose" node_ref=root></div> }
}

impl Drawn {
    fn update(&mut self, root: &Element, text: &str) -> Result<(), JsValue> {
        if !text.starts_with(&self.settled) {
            *self = Self::default();
            root.set_text_content(None);
        }
        let rest = &text[self.settled.len()..];
        let blocks = markdown::blocks(rest);
        let same = self.tail.iter().zip(&blocks).take_while(|((steps, _), block)| *steps == block.steps).count();
        for (_, stale) in self.tail.drain(same..) {
            root.remove_child(&stale)?;
        }
        let now_settled = blocks.len().saturating_sub(UNSETTLED);
        if now_settled > 0 {
            self.settled += &rest[..blocks[now_settled].start];
        }
        for Block { steps, .. } in blocks.into_iter().skip(same) {
            let node = root.append_child(&build(&steps)?)?;
            self.tail.push((steps, node));
        }
        self.tail.drain(..now_settled);
        Ok(())
    }
}

fn build(steps: &[Step]) -> Result<Node, JsValue> {
    let (document, mut open) = (document(), Vec::<Element>::new());
    for step in steps {
        match (step, open.last()) {
            (Step::Open(name), parent) => {
                let element = document.create_element(name)?;
                parent.map(|parent| parent.append_child(&element)).transpose()?;
                open.push(element);
            }
            (Step::Attribute(name, value), Some(element)) => element.set_attribute(name, value)?,
            (Step::Text(text), Some(element)) => element.append_with_str_1(text)?,
            (Step::Close, _) if open.len() > 1 => drop(open.pop()),
            _ => {}
        }
    }
    open.pop().map(Into::into).ok_or_else(|| "a block with no element".into())
}
