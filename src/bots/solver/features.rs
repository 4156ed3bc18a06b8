//! Estimating how hard a Pop board will be to clear, as a weighted sum of its features.
//!
//! The weights are a ranking fit on random 15×15 boards of five colours: within each layer of a
//! wide beam, they favour the position that the best line went on from.

use crate::rules::{
    board::Board,
    position::Position,
    set::{Set, Width},
};

/// How many features the estimate has.
pub(super) const FEATURES: usize = 25;

/// Parts of the board, by how far the sweep has come.
pub(super) struct Zones<W: Width> {
    /// Before the first group that is still to be swept.
    pub passed: Set<W>,
    /// The columns that an even sweep would have cleared by now.
    pub overdue: Set<W>,
    /// Those and the next few.
    pub due: Set<W>,
}

/// What clearing the board is likely to cost, in SameGame points.
///
/// `saved` holds the candies that are kept for the last group. `progress` runs from 0 at the start
/// of the sweep to 1 at its end, and each feature's weight is multiplied by its `emphasis`.
#[inline(always)]
pub(super) fn clearing_cost<W: Width>(
    position: &Position<W>,
    saved: Set<W>,
    zones: &Zones<W>,
    progress: f32,
    emphasis: &[f32; FEATURES],
) -> f32 {
    let board = &position.board;
    let legal_moves = &position.legal_moves;
    let Zones {
        passed,
        overdue,
        due,
    } = *zones;

    let others = board.candies() - saved;
    let unstacked = others - legal_moves.up - legal_moves.up.at(0, -1);
    let lone = others - legal_moves.grouped();
    // No fall of one cell would give these a partner.
    let far = lone - paired(board, 1, 1) - paired(board, 1, -1) - paired(board, 0, 2);
    // Nor would a fall of two cells in the next column.
    let farther = far - paired(board, 1, 2) - paired(board, 1, -2);
    let buried = saved.and_below();
    let spread = Spread::of(board, others);
    // The lower a candy lies, the less will ever move past it.
    let bottom_rows = |rows: usize| Set::row(rows - 1).and_below();

    // Euler's formula counts groups without a flood fill: cells, less joins, plus 2×2 squares.
    // It is one too low for each ring, which is near enough.
    //
    //     R-R
    //     | |          5 cells - 5 joins + 1 square = 1 group
    //     R-R-R
    let squares = legal_moves.right & legal_moves.up & legal_moves.right.at(0, 1);
    let groups = |cells: Set<W>| {
        let joins = (legal_moves.right & cells).count() + (legal_moves.up & cells).count();
        (cells.count() + (squares & cells).count()).saturating_sub(joins)
    };

    // Each feature's count, its weight at the start of the sweep, and its weight at the end.
    let features: [(u32, f32, f32); FEATURES] = [
        (groups(others), 2.4, 5.5),
        (groups(saved) * saved.count(), 0.07, 0.96),
        (groups(saved & overdue) * saved.count(), 0.6, 1.33),
        ((board.pieces() & bottom_rows(1)).count(), 95.0, 17.0),
        ((others & bottom_rows(1)).count(), -24.5, -18.8),
        ((others & bottom_rows(2)).count(), -15.3, 3.2),
        ((others & due).count(), 11.2, -7.7),
        ((others & buried).count(), 12.1, -1.1),
        (unstacked.count(), 10.5, 1.9),
        ((lone & bottom_rows(1)).count(), 5.1, 13.4),
        ((lone & bottom_rows(3)).count(), 13.8, 3.6),
        ((lone & bottom_rows(6)).count(), 16.4, -0.6),
        ((lone & passed).count(), 11.4, 7.3),
        ((lone & overdue).count(), 27.7, -1.5),
        ((lone & due).count(), 14.6, 13.4),
        ((lone & buried).count(), 1.2, 18.1),
        ((lone & buried & overdue).count(), 9.6, -14.2),
        (far.count(), 13.4, 6.9),
        ((far & due).count(), 11.8, -4.7),
        (farther.count(), 25.3, 5.2),
        (spread.stranded.count(), 23.9, 18.4),
        ((spread.stranded & due).count(), 26.7, -12.5),
        (spread.stretches, 12.3, 14.7),
        (spread.squared_counts, -0.43, -0.38),
        (spread.last_of_their_color, 100.0, 100.0),
    ];
    let mut cost = 0.0;
    for ((count, at_start, at_end), emphasis) in features.into_iter().zip(emphasis) {
        let weight = at_start + progress * (at_end - at_start);
        cost += count as f32 * weight * emphasis;
    }
    cost
}

/// The candies with one of their colour this far away, in either direction.
#[inline(always)]
fn paired<W: Width>(board: &Board<W>, right: i32, up: i32) -> Set<W> {
    let same = board.same(right, up);
    same | same.at(-right, -up)
}

/// How the colours lie across the board, summed over them.
#[derive(Default)]
struct Spread<W: Width> {
    /// Candies with no other of their colour in their column or the two beside it.
    stranded: Set<W>,
    /// Runs of neighbouring columns that hold the colour.
    stretches: u32,
    /// The square of the colour's count, since a few common colours pair off more easily.
    squared_counts: u32,
    /// Colours with one candy left, which can never be cleared.
    last_of_their_color: u32,
}

impl<W: Width> Spread<W> {
    #[inline(always)]
    fn of(board: &Board<W>, mut candies: Set<W>) -> Self {
        let mut spread = Self::default();
        while let Some(color) = candies.first().and_then(|spot| board.color(spot)) {
            let cells = board.of_color(color);
            candies -= cells;

            // Smearing the colour down marks its columns in the bottom row, where each stretch
            // has one last column:
            //
            //     cells   . R . . R      below   . R . . R
            //             R . . . .              R R . . R      last   . R . . R
            let below = cells.and_below();
            let above = cells.and_above();
            let columns = below | above;
            let beside = columns.at(1, 0) | columns.at(-1, 0);
            let last_columns = (below - below.at(1, 0)) & Set::row(0);

            spread.stranded |= cells - below.at(0, 1) - above.at(0, -1) - beside;
            spread.stretches += last_columns.count();
            spread.squared_counts += cells.count().pow(2);
            spread.last_of_their_color += u32::from(cells.count() == 1);
        }
        spread
    }
}
