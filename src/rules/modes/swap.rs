//! Swap: every legal swap, from six same-colour masks.

use std::hint::select_unpredictable;

use super::{Action, Options};
use crate::rules::{
    board::Board,
    chance::Dice,
    set::{Set, Spot, Width},
};

#[inline(always)]
pub fn options<W: Width>(board: &Board<W>, squares: bool) -> Options<W> {
    let (across, upright) = (board.same(1, 0), board.same(0, 1));
    // Each holds the cells that have their own colour that way.
    let (two_right, two_up) = (board.same(2, 0), board.same(0, 2));
    let (up_right, down_right) = (board.same(1, 1), board.same(1, -1));
    let (two_left, two_down) = (two_right.at(-2, 0), two_up.at(0, -2));
    let (down_left, up_left) = (up_right.at(-1, -1), down_right.at(-1, 1));

    // Cells with two of their colour that a sideways step would join: ahead, or beside the landing.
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

    let (loose, special, candies, rainbows) = (
        board.loose(),
        board.special,
        board.candies(),
        board.rainbows(),
    );
    macro_rules! legal {
        ($matching:expr, $right:literal, $up:literal) => {{
            let combos = (special & special.at($right, $up))
                | (rainbows & candies.at($right, $up))
                | (candies & rainbows.at($right, $up));
            ($matching | combos) & loose & loose.at($right, $up)
        }};
    }
    Options {
        right: legal!(goes_right | goes_left.at(1, 0), 1, 0),
        up: legal!(goes_up | goes_down.at(0, 1), 0, 1),
        taps: board.loose_specials(),
    }
}

#[inline(always)]
fn swap<W: Width>(spot: Spot, sideways: bool) -> Action<W> {
    let (x, y) = Set::<W>::place(spot);
    let (from, to) = select_unpredictable(
        sideways,
        (spot, Set::<W>::spot(x + 1, y)),
        (Set::<W>::spot(x, y + 1), spot),
    );
    Action::Swap { from, to }
}

#[inline(always)]
pub fn each<W: Width>(options: &Options<W>, mut visit: impl FnMut(Action<W>)) {
    options
        .right
        .spots()
        .for_each(|spot| visit(swap(spot, true)));
    options.up.spots().for_each(|spot| visit(swap(spot, false)));
    options
        .taps
        .spots()
        .for_each(|spot| visit(Action::Fire(spot)));
}

#[inline(always)]
pub fn pick<W: Width>(options: &Options<W>, dice: &mut Dice) -> Action<W> {
    let sideways = options.right.count();
    let swaps = sideways + options.up.count();
    let n = dice.below(swaps + options.taps.count());
    if n >= swaps {
        return Action::Fire(options.taps.nth(n - swaps));
    }
    let is_sideways = n < sideways;
    let set = options.right.when(is_sideways) | options.up.when(!is_sideways);
    swap(set.nth(n - sideways * u32::from(!is_sideways)), is_sideways)
}
