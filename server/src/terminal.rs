//! Text on its way to a terminal.

/// A control character in a file or a message would be a command to the terminal.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}
