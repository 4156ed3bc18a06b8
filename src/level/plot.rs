//! Turns legend words into a cell, and knows which words can share one.

use std::mem::discriminant;

use crate::rules::{Pattern, Piece, Plot, Style, Word};

/// The cell that legend words describe. With no words, it holds a candy of any colour.
///
/// # Errors
///
/// A message for the designer, if two of the words cannot share a cell.
pub fn plot_of(words: &[Word]) -> Result<Plot, String> {
    let mut plot = Plot::default();
    for (index, &word) in words.iter().enumerate() {
        if let Some(earlier) = words[..index].iter().find(|&&earlier| clash(earlier, word)) {
            return Err(format!("`{earlier}` and `{word}` cannot be in one cell"));
        }
        match word {
            Word::Cover(cover) => plot.cover = Some(cover),
            Word::Block(block) => plot.block = Some(block),
            Word::Jelly(layers) => plot.jelly = layers,
            Word::Exit => plot.exit = true,
            Word::Conveyor(direction) => plot.conveyor = Some(direction),
            // Portals are paired over the whole picture.
            Word::Portal(_) | Word::PortalOut(_) => {}
            // These are for `piece_of`.
            Word::Color(_)
            | Word::Style(_)
            | Word::Rainbow
            | Word::Swirl
            | Word::Cherry
            | Word::Empty => {}
        }
    }
    plot.piece = piece_of(words);
    Ok(plot)
}

/// The piece, if the words describe a loose one and nothing else.
pub(super) fn loose_piece(words: &[Word]) -> Option<Pattern> {
    if !words.iter().copied().all(describes_piece) {
        return None;
    }
    plot_of(words).ok()?.piece
}

/// The piece that a cell starts with, given words that do not clash.
fn piece_of(words: &[Word]) -> Option<Pattern> {
    let mut color = None;
    let mut style = Style::Plain;
    for &word in words {
        match word {
            Word::Color(named) => color = Some(named),
            Word::Style(named) => style = named,
            Word::Rainbow => return Some(Pattern::Exact(Piece::Rainbow)),
            Word::Swirl => return Some(Pattern::Exact(Piece::Swirl)),
            Word::Cherry => return Some(Pattern::Exact(Piece::Cherry)),
            Word::Empty | Word::Block(_) => return None,
            _ => {}
        }
    }
    match color {
        Some(color) => Some(Pattern::Exact(Piece::Candy(color, style))),
        None => Some(Pattern::Dealt(style)),
    }
}

fn describes_piece(word: Word) -> bool {
    matches!(
        word,
        Word::Color(_) | Word::Style(_) | Word::Rainbow | Word::Swirl | Word::Cherry
    )
}

/// Whether a word says what is in a cell, as opposed to what lies under it or leads from it.
fn fills_cell(word: Word) -> bool {
    describes_piece(word) || matches!(word, Word::Cover(_) | Word::Block(_) | Word::Empty)
}

fn clash(first: Word, second: Word) -> bool {
    if discriminant(&first) == discriminant(&second) {
        return true;
    }
    if fills_cell(first) && fills_cell(second) {
        return !applies_to(first, second) && !applies_to(second, first);
    }
    shuts(first, second) || shuts(second, first)
}

/// Whether `detail` can be said of the piece that `piece` describes.
fn applies_to(detail: Word, piece: Word) -> bool {
    matches!(
        (detail, piece),
        (Word::Style(_), Word::Color(_))
            | (
                Word::Cover(_),
                Word::Color(_) | Word::Style(_) | Word::Rainbow
            )
    )
}

/// Whether `filling` is a block that would stop `passage` for ever.
fn shuts(filling: Word, passage: Word) -> bool {
    matches!(filling, Word::Block(block) if block.is_permanent())
        && matches!(
            passage,
            Word::Conveyor(_) | Word::Portal(_) | Word::PortalOut(_)
        )
}
