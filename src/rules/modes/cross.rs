//! Cross: what an empty cell sees in four directions.

use crate::rules::{
    action::Action,
    board::Board,
    counter::ColorPlanes,
    layout::Layout,
    legal_moves::LegalMoves,
    position::Position,
    set::{Set, Spot, Width},
};

/// The view in one direction from every place at once. Each step doubles how far it reaches:
///
/// ```text
/// looking right    . . . R . G
/// after 1          . . R R G G
/// after 2          R R R R G G
/// ```
struct View<W: Width> {
    /// The colour that each place has, or has seen so far.
    colors: ColorPlanes<W>,
    /// The places whose view is clear so far.
    clear: Set<W>,
}

impl<W: Width> View<W> {
    /// Each place with a clear view takes over the view of the place at this offset.
    #[inline(always)]
    fn extend(&mut self, right: i32, up: i32) {
        let clear = self.clear;
        self.colors = self.colors.map(
            #[inline(always)]
            |plane| plane | (clear & plane.at(right, up)),
        );
        self.clear &= clear.at(right, up);
    }
}

/// For every see-through place, the colour of the first thing that way, if it can match.
#[inline(always)]
fn colors_seen<W: Width>(board: &Board<W>, clear: Set<W>, right: i32, up: i32) -> ColorPlanes<W> {
    let mut view = View {
        colors: board.matchable_colors(),
        clear,
    };
    // These are not a loop, so that each offset is a constant.
    view.extend(right, up);
    view.extend(right * 2, up * 2);
    view.extend(right * 4, up * 4);
    view.extend(right * 8, up * 8);
    view.extend(right * 16, up * 16);
    view.colors
}

/// The empty cells that see the same colour in two directions.
#[inline(always)]
pub fn legal_moves<W: Width>(layout: &Layout<W>, board: &Board<W>) -> LegalMoves<W> {
    let clear = layout.frame - board.pieces() - board.fixed();
    let views = [
        colors_seen(board, clear, 1, 0),
        colors_seen(board, clear, -1, 0),
        colors_seen(board, clear, 0, 1),
        colors_seen(board, clear, 0, -1),
    ];
    let mut taps = Set::default();
    for first in 0..views.len() - 1 {
        for second in first + 1..views.len() {
            taps |= views[first].any() - views[first].differs_from(&views[second]);
        }
    }
    LegalMoves {
        taps: taps & clear & layout.cells,
        ..LegalMoves::default()
    }
}

/// A tap on this empty cell, with the candies that it sees and that share a colour with another.
#[inline(always)]
pub fn action<W: Width>(board: &Board<W>, at: Spot) -> Action<W> {
    let (x, y) = Set::<W>::place(at);
    let solid = board.pieces() | board.fixed();
    let row = solid & Set::row(y);
    let column = solid & Set::column(x);
    let before = Set::before(at);
    let nearest = [
        (row & before).last(),
        (row - before).first(),
        (column & before).last(),
        (column - before).first(),
    ];
    let colors = nearest.map(
        #[inline(always)]
        |spot| board.matchable_color(spot?),
    );
    let mut cells = Set::default();
    for (spot, color) in nearest.into_iter().zip(colors) {
        let times_seen = colors.iter().filter(|&&other| other == color).count();
        // Which of them match is as good as random, so there is no branch here.
        cells |= Set::of(spot.unwrap_or(at)).when(color.is_some() && times_seen > 1);
    }
    Action::Clear { at, cells }
}

#[inline(always)]
pub fn each<W: Width>(position: &Position<W>, mut visit: impl FnMut(Action<W>)) {
    for at in position.legal_moves.taps.spots() {
        visit(action(&position.board, at));
    }
}
