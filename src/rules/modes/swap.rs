//! Swap: finding every legal swap at once, without trying any.

use std::hint::select_unpredictable;

use crate::rules::{
    action::Action,
    board::Board,
    chance::Dice,
    legal_moves::LegalMoves,
    set::{Set, Spot, Width},
};

/// The swaps that make a match or a combo, and the specials that can be tapped.
///
/// A candy `X` matches by a step to the right, onto `_`, if the cells marked `o` have its colour:
///
/// ```text
/// ahead      between    above    below    a square
///                       . o
///            . o        . o               . o o
/// X _ o o    X _        X _      X _      X _ o
///            . o                 . o
///                                . o
/// ```
///
/// Each picture is an `&` of two or three sets of cells that have their own colour some way off.
/// The other three steps are the same pictures, turned.
#[inline(always)]
pub fn legal_moves<W: Width>(board: &Board<W>, squares: bool) -> LegalMoves<W> {
    // Each holds the cells that have their own colour that way.
    let across = board.same(1, 0);
    let upright = board.same(0, 1);
    let two_right = board.same(2, 0);
    let two_up = board.same(0, 2);
    let up_right = board.same(1, 1);
    let down_right = board.same(1, -1);
    let two_left = two_right.at(-2, 0);
    let two_down = two_up.at(0, -2);
    let down_left = up_right.at(-1, -1);
    let up_left = down_right.at(-1, 1);

    // The cells whose candy would match after one step that way.
    let mut goes_right = (two_right & across.at(2, 0))
        | (up_right & (down_right | upright.at(1, 1)))
        | (down_right & upright.at(1, -2));
    let mut goes_left = (two_left & across.at(-3, 0))
        | (up_left & (down_left | upright.at(-1, 1)))
        | (down_left & upright.at(-1, -2));
    let mut goes_up = (two_up & upright.at(0, 2))
        | (up_right & (up_left | across.at(1, 1)))
        | (up_left & across.at(-2, 1));
    let mut goes_down = (two_down & upright.at(0, -3))
        | (down_right & (down_left | across.at(1, -1)))
        | (down_left & across.at(-2, -1));
    if squares {
        goes_right |= two_right & ((up_right & across.at(1, 1)) | (down_right & across.at(1, -1)));
        goes_left |= two_left & ((up_left & across.at(-2, 1)) | (down_left & across.at(-2, -1)));
        goes_up |= two_up & ((up_right & upright.at(1, 1)) | (up_left & upright.at(-1, 1)));
        goes_down |=
            two_down & ((down_right & upright.at(1, -2)) | (down_left & upright.at(-1, -2)));
    }

    LegalMoves {
        right: legal_swaps(board, goes_right | goes_left.at(1, 0), 1, 0),
        up: legal_swaps(board, goes_up | goes_down.at(0, 1), 0, 1),
        taps: board.loose_specials(),
    }
}

/// The cells that can swap with the neighbour `right` and `up` from them: both are loose, and the
/// swap is one of `matching` or makes a combo.
#[inline(always)]
fn legal_swaps<W: Width>(board: &Board<W>, matching: Set<W>, right: i32, up: i32) -> Set<W> {
    let specials = board.specials();
    let candies = board.candies();
    let rainbows = board.rainbows();
    let loose = board.loose();
    let combos = (specials & specials.at(right, up))
        | (rainbows & candies.at(right, up))
        | (candies & rainbows.at(right, up));
    (matching | combos) & loose & loose.at(right, up)
}

/// The swap of this cell with the one to its right or above it, from the left or upper of the two.
#[inline]
fn swap_at<W: Width>(spot: Spot, is_sideways: bool) -> Action<W> {
    let (x, y) = Set::<W>::place(spot);
    let sideways = (spot, Set::<W>::spot(x + 1, y));
    let upright = (Set::<W>::spot(x, y + 1), spot);
    let (from, to) = select_unpredictable(is_sideways, sideways, upright);
    Action::Swap { from, to }
}

#[inline(always)]
pub fn each<W: Width>(legal_moves: &LegalMoves<W>, mut visit: impl FnMut(Action<W>)) {
    for spot in legal_moves.right.spots() {
        visit(swap_at(spot, true));
    }
    for spot in legal_moves.up.spots() {
        visit(swap_at(spot, false));
    }
    for spot in legal_moves.taps.spots() {
        visit(Action::Fire(spot));
    }
}

/// An even pick from the moves, which are ranked as [`each`] visits them.
#[inline(always)]
pub fn pick<W: Width>(legal_moves: &LegalMoves<W>, dice: &mut Dice) -> Action<W> {
    let sideways = legal_moves.right.count();
    let swaps = sideways + legal_moves.up.count();
    let rank = dice.below(swaps + legal_moves.taps.count());
    if rank >= swaps {
        return Action::Fire(legal_moves.taps.nth(rank - swaps));
    }
    // A processor cannot predict which way the swap runs, so there is no branch on it.
    let is_sideways = rank < sideways;
    let cells = legal_moves.right.when(is_sideways) | legal_moves.up.when(!is_sideways);
    let passed = sideways * u32::from(!is_sideways);
    swap_at(cells.nth(rank - passed), is_sideways)
}
