//! Tiles and pieces in the words of a level's legend.

use crate::rules::{Piece, Tile, Word};

pub fn tile_words(tile: &Tile) -> String {
    words_or_nothing(&tile.words())
}

pub fn piece_words(piece: &Piece) -> String {
    match piece {
        // An ember exists only during a turn, so a legend has no word for it.
        Piece::Ember { .. } => "an ember".into(),
        _ => words_or_nothing(&piece.words()),
    }
}

fn words_or_nothing(words: &[Word]) -> String {
    if words.is_empty() {
        "nothing".into()
    } else {
        spaced(words)
    }
}

/// The items with a space between each two.
pub fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
    let texts: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    texts.join(" ")
}
