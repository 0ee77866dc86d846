//! The one message that a CLI is given for a turn.

use llm::{Role, Turn};

pub(super) enum Block {
    Text(String),
    /// Its media type and its base64.
    Picture((&'static str, String)),
}

/// A resumed session has heard all but the newest turn. A new one is told the whole conversation.
pub(super) fn blocks(turns: &[Turn], note: &str, is_resumed: bool) -> Vec<Block> {
    let Some((newest, earlier)) = turns.split_last() else { return Vec::new() };
    // The space keeps a line that starts with a slash from being taken as a command.
    let (mut blocks, mut text) = (Vec::new(), String::from(" "));
    let mut add_pictures = |text: &mut String, pictures: &[Vec<u8>]| {
        for picture in pictures {
            blocks.extend(
                Some(std::mem::replace(text, " ".into())).filter(|text| !text.trim().is_empty()).map(Block::Text),
            );
            blocks.push(Block::Picture(llm::encode_picture(picture)));
        }
    };
    if !is_resumed && !earlier.is_empty() {
        text += "This is our conversation so far. Answer only the message that follows it, without these tags.\n<earlier>\n";
        for turn in earlier {
            let speaker = if turn.role == Role::User { "me" } else { "you" };
            text += &format!("<{speaker}>");
            add_pictures(&mut text, &turn.pictures);
            text += &format!("{}</{speaker}>\n", turn.text);
        }
        text += "</earlier>\n\n";
    }
    add_pictures(&mut text, &newest.pictures);
    blocks.push(Block::Text(format!("{text}{}\n\n{note}", newest.text).trim_end().into()));
    blocks
}
