//! Cross: what an empty cell sees in four directions.

use super::{Action, Options};
use crate::rules::{
    board::{Board, Counter},
    layout::Layout,
    position::Position,
    set::{Set, Spot, Width},
};

/// For every see-through place, the colour of the first thing that way, if it can match.
#[inline(always)]
fn seen<W: Width>(board: &Board<W>, mut clear: Set<W>, right: i32, up: i32) -> Counter<W, 4> {
    let mut seen = board.colors.map(
        #[inline(always)]
        |plane| plane - board.lock,
    );
    macro_rules! look {
        ($($distance:literal)*) => {$(
            seen = seen.map(#[inline(always)] |plane| plane | (clear & plane.at(right * $distance, up * $distance)));
            clear &= clear.at(right * $distance, up * $distance);
        )*};
    }
    look!(1 2 4 8);
    seen.map(
        #[inline(always)]
        |plane| plane | (clear & plane.at(right * 16, up * 16)),
    )
}

#[inline(always)]
pub fn options<W: Width>(layout: &Layout<W>, board: &Board<W>) -> Options<W> {
    let clear = layout.frame - board.pieces - board.fixed;
    let sights = [
        seen(board, clear, 1, 0),
        seen(board, clear, -1, 0),
        seen(board, clear, 0, 1),
        seen(board, clear, 0, -1),
    ];
    let mut taps = Set::default();
    for first in 0..3 {
        for second in first + 1..4 {
            taps |= sights[first].any() - sights[first].differs_from(&sights[second]);
        }
    }
    Options {
        taps: taps & clear & layout.cells,
        ..Options::default()
    }
}

#[inline(always)]
pub fn action<W: Width>(board: &Board<W>, at: Spot) -> Action<W> {
    let (x, y) = Set::<W>::place(at);
    let (solid, before) = (board.pieces | board.fixed, Set::before(at));
    let (row, column) = (solid & Set::row(y), solid & Set::column(x));
    let found = [
        (row & before).last(),
        (row - before).first(),
        (column & before).last(),
        (column - before).first(),
    ];
    let colors = found.map(
        #[inline(always)]
        |spot| {
            spot.filter(|&spot| !board.lock.has(spot))
                .map_or(0, |spot| board.colors.get(spot))
        },
    );
    let mut cells = Set::default();
    for (spot, color) in found.into_iter().zip(colors) {
        let times = colors.iter().filter(|&&other| other == color).count();
        cells |= Set::of(spot.unwrap_or(at)).when(color != 0 && times > 1);
    }
    Action::Clear { at, cells }
}

#[inline(always)]
pub fn each<W: Width>(position: &Position<W>, mut visit: impl FnMut(Action<W>)) {
    for at in position.options.taps.spots() {
        visit(action(&position.board, at));
    }
}
