use pulldown_cmark::{Alignment, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

use crate::emphasis::{padded, restored, source_length};

/// Deeper nesting is flattened, since a page cannot lay out thousands of levels.
const DEEPEST: usize = 24;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    Open(&'static str),
    /// On the element just opened.
    Attribute(&'static str, String),
    Text(String),
    Close,
}

/// A paragraph, list, quote, table or the like at the top level.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Block {
    /// The start of its first line in the source. Parsing from there gives this block and those after it.
    pub start: usize,
    pub steps: Vec<Step>,
}

pub fn blocks(source: &str) -> Vec<Block> {
    let source = padded(source);
    let mut blocks = Vec::new();
    let mut builder = Builder::default();
    let (mut measured, mut start) = (0, 0);
    for (event, range) in
        Parser::new_ext(&source, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).into_offset_iter()
    {
        if builder.open.is_empty() {
            let line =
                source[measured..range.start].rfind(['\n', '\r']).map_or(measured, |newline| measured + newline + 1);
            start += source_length(&source[measured..line]);
            measured = line;
        }
        builder.take(event);
        if builder.open.is_empty() {
            blocks.push(Block { start, steps: std::mem::take(&mut builder.steps) });
        }
    }
    blocks
}

#[derive(Default)]
struct Builder {
    steps: Vec<Step>,
    /// For each Markdown tag that is open, how many elements it opened.
    open: Vec<usize>,
    columns: Vec<Alignment>,
    column: usize,
    is_in_table_head: bool,
}

impl Builder {
    fn take(&mut self, event: Event) {
        match event {
            Event::Start(tag) => {
                let before = self.steps.len();
                if self.open.len() < DEEPEST {
                    self.start(tag);
                }
                self.open.push(self.steps[before..].iter().filter(|step| matches!(step, Step::Open(_))).count());
            }
            Event::End(tag) => {
                self.is_in_table_head &= tag != TagEnd::TableHead;
                self.steps.extend(vec![Step::Close; self.open.pop().unwrap_or(0)]);
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.text(&text),
            Event::Code(code) => self.steps.extend([Step::Open("code"), Step::Text(restored(&code)), Step::Close]),
            // In a chat, a new line is meant.
            Event::SoftBreak | Event::HardBreak => self.steps.extend([Step::Open("br"), Step::Close]),
            Event::Rule => self.steps.extend([Step::Open("hr"), Step::Close]),
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        match self.steps.last_mut() {
            Some(Step::Text(before)) => *before += &restored(text),
            _ => self.steps.push(Step::Text(restored(text))),
        }
    }

    fn element(&mut self, name: &'static str, attributes: &[(&'static str, &str)]) {
        self.steps.push(Step::Open(name));
        self.steps.extend(attributes.iter().map(|(name, value)| Step::Attribute(name, (*value).into())));
    }

    fn start(&mut self, tag: Tag) {
        const SCROLLS: (&str, &str) = ("tabindex", "0");
        match tag {
            Tag::Paragraph | Tag::HtmlBlock => self.element("p", &[]),
            Tag::Heading { level, .. } => self.element(if level <= HeadingLevel::H2 { "h3" } else { "h4" }, &[]),
            Tag::BlockQuote(_) => self.element("blockquote", &[]),
            Tag::CodeBlock(_) => self.element("pre", &[SCROLLS]),
            Tag::List(Some(first)) => self.element("ol", &[("start", &first.to_string())]),
            Tag::List(None) => self.element("ul", &[]),
            Tag::Item => self.element("li", &[]),
            Tag::Emphasis => self.element("em", &[]),
            Tag::Strong => self.element("strong", &[]),
            Tag::Strikethrough => self.element("del", &[]),
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => self.link(&format!("mailto:{dest_url}")),
            Tag::Link { dest_url, .. } => self.link(&dest_url),
            Tag::Image { dest_url, .. } => {
                self.link(&dest_url);
                self.element("span", &[("data-picture", "")]);
            }
            Tag::Table(columns) => {
                self.columns = columns;
                self.element("table", &[SCROLLS]);
            }
            Tag::TableHead | Tag::TableRow => {
                (self.column, self.is_in_table_head) = (0, tag == Tag::TableHead);
                self.element("tr", &[]);
            }
            Tag::TableCell => {
                let alignment: &[_] = match self.columns.get(self.column) {
                    Some(Alignment::Center) => &[("data-align", "center")],
                    Some(Alignment::Right) => &[("data-align", "end")],
                    _ => &[],
                };
                self.column += 1;
                self.element(if self.is_in_table_head { "th" } else { "td" }, alignment);
            }
            _ => {}
        }
    }

    fn link(&mut self, url: &str) {
        let has_scheme =
            |scheme: &&str| url.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme));
        if ["https://", "http://", "mailto:"].iter().any(has_scheme) {
            let url = restored(url);
            self.element("a", &[("href", &url), ("title", &url), ("target", "_blank"), ("rel", "noopener noreferrer")]);
        }
    }
}
