//! Text from a file or its name, made safe to print on a terminal.

use std::path::Path;

/// The text with each control character spelt out, as in `\u{1b}`, so that no terminal obeys it.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A path as [`printable`] text.
pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A file's text, ready to be quoted in a snippet.
///
/// The snippets' renderer makes the one-byte controls harmless. The two-byte ones get a stand-in
/// of the same length, so that every span still holds.
pub(super) fn quotable(source: &str) -> String {
    let is_two_byte_control = |character: char| character.is_control() && !character.is_ascii();
    source.replace(is_two_byte_control, "¿")
}
