//! Where a text breaks into pages. It depends on the text alone, so a page is the same on every screen.

/// In the width of a Latin letter. A Chinese character is two and a half.
const PAGE_WIDTH: usize = 1300;
const LINE_BREAK: usize = 24;

/// The length in bytes of the first page. It ends with a paragraph if it can, or else a sentence, or else a word.
pub fn first_page(text: &str) -> usize {
    let mut width = 0;
    let is_over = |(_, c): &(usize, char)| {
        width += match *c {
            '\n' => 2 * LINE_BREAK,
            c if c.len_utf8() > 2 => 5,
            _ => 2,
        };
        width > 2 * PAGE_WIDTH
    };
    let Some((most, _)) = text.char_indices().find(is_over) else { return text.len() };
    let ends = [&['\n'][..], &['。', '！', '？', '.', '!', '?'], &[' ', '，']].into_iter();
    let mut found =
        ends.filter_map(|marks| text[..most].rmatch_indices(marks).next().map(|(at, mark)| at + mark.len()));
    let end = found.find(|end| *end > most * 3 / 5).unwrap_or(most);
    let closing = text[end..].chars().take(8).take_while(|c| c.is_whitespace() || "”’」』）)".contains(*c));
    end + closing.map(char::len_utf8).sum::<usize>()
}

/// Each page's start within `text`, and the page.
pub fn pages(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let page = Some(&text[start..][..first_page(&text[start..])]).filter(|page| !page.is_empty())?;
        start += page.len();
        Some((start - page.len(), page))
    })
}
