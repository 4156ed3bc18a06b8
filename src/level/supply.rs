//! Which pieces a level starts with and which can enter it, for the checks of its goals.

use crate::rules::{Color, Mode, Pattern, Piece, Refill, Setup};

pub(super) const CHERRY: Pattern = Pattern::Exact(Piece::Cherry);

/// Whether new candies keep entering. None ever do in Cross, whatever `refill` says.
pub(super) fn refills(setup: &Setup) -> bool {
    setup.refill != Refill::Off && setup.mode != Mode::Cross
}

/// The pieces that are drawn on the board.
pub(super) fn on_board(setup: &Setup) -> impl Iterator<Item = Pattern> {
    setup.cells().filter_map(|(_, plot)| plot.piece)
}

/// The pieces that are drawn in `above`.
pub(super) fn above(setup: &Setup) -> impl Iterator<Item = Pattern> {
    setup.above.iter().flatten().copied()
}

/// The pieces of `drops`, which enter only with the refill.
pub(super) fn dropped(setup: &Setup) -> Vec<Pattern> {
    if !refills(setup) {
        return Vec::new();
    }
    setup.drops.iter().map(|drop| drop.piece).collect()
}

/// The figure that `counts` gives for a colour.
pub(super) fn count_of(setup: &Setup, color: Color) -> Option<usize> {
    let (_, count) = setup.counts.iter().find(|(counted, _)| *counted == color)?;
    Some(*count as usize)
}

/// The sum of the figures in `counts`.
pub(super) fn total_counted(setup: &Setup) -> usize {
    setup.counts.iter().map(|&(_, count)| count as usize).sum()
}

/// Whether the dealt cells that `counts` leaves over get candies. In Cross they stay empty.
pub(super) fn deals_uncounted_colors(setup: &Setup) -> bool {
    setup.mode != Mode::Cross || setup.counts.is_empty()
}

/// Whether a piece's colour is left to chance.
pub(super) fn is_dealt(pattern: Pattern) -> bool {
    matches!(pattern, Pattern::Dealt(_))
}

/// Whether a piece is drawn in this very colour.
pub(super) fn has_color(pattern: Pattern, color: Color) -> bool {
    matches!(pattern, Pattern::Exact(piece) if piece.color() == Some(color))
}
