//! Pop: groups of one colour.

use super::{Action, Options};
use crate::rules::{
    board::Board,
    chance::Dice,
    set::{Set, Spot, Width},
};

#[inline(always)]
pub fn options<W: Width>(board: &Board<W>) -> Options<W> {
    let (right, up) = (board.same(1, 0), board.same(0, 1));
    Options { right, up, taps: (right | up) - right.at(-1, 0) - up.at(0, -1) }
}

#[inline(always)]
pub fn each<W: Width>(options: &Options<W>, mut visit: impl FnMut(Spot, Set<W>)) {
    let mut corners = options.taps;
    while let Some(at) = corners.first() {
        let cells = options.group_at(at);
        corners -= cells;
        visit(at, cells);
    }
}

/// Even without listing the groups: of a group's corners, only its first spot counts.
#[inline(always)]
pub fn pick<W: Width>(options: &Options<W>, dice: &mut Dice) -> Action<W> {
    loop {
        let at = options.taps.nth(dice.below(options.taps.count()));
        let cells = options.group_at(at);
        if (cells & Set::before(at)).is_empty() {
            return Action::Clear { at, cells };
        }
    }
}
