//! The signs that a Pop board will be hard to clear, and what each costs.
//!
//! The costs are a ranking fit on random 15×15 boards of five colours: within each layer of a wide beam,
//! they favour the position that the best line went on from.

use crate::rules::{
    board::Board,
    position::Position,
    set::{Set, Width},
};

pub const SIGNS: usize = 25;

/// Parts of the board, by how far the sweep has come.
pub struct Zones<W: Width> {
    /// Before the first group that is still to be swept.
    pub passed: Set<W>,
    /// The columns that an even sweep would have cleared by now.
    pub overdue: Set<W>,
    /// Those and the next few.
    pub due: Set<W>,
}

/// In SameGame points. `progress` runs from 0 to 1.
#[inline(always)]
pub fn trouble<W: Width>(
    position: &Position<W>,
    saved: Set<W>,
    &Zones {
        passed,
        overdue,
        due,
    }: &Zones<W>,
    progress: f32,
    leanings: &[f32; SIGNS],
) -> f32 {
    let (board, options) = (&position.board, &position.options);
    let others = board.candies() - saved;
    let lone = others - options.grouped();
    // No fall of one cell would give these a partner, and no fall of two the next.
    let far = lone - paired(board, 1, 1) - paired(board, 1, -1) - paired(board, 0, 2);
    let farther = far - paired(board, 1, 2) - paired(board, 1, -2);
    let (buried, spread) = (saved.and_below(), Spread::of(board, others));
    // The lower a candy lies, the less will ever move past it.
    let lowest = |rows: usize| Set::row(rows - 1).and_below();
    // Euler's formula counts groups without a flood: cells, less joins, plus 2×2 squares.
    let squares = options.right & options.up & options.right.at(0, 1);
    let groups = |cells: Set<W>| {
        let joins = (options.right & cells).count() + (options.up & cells).count();
        (cells.count() + (squares & cells).count()).saturating_sub(joins)
    };

    // Each sign, and its cost at the start and at the end.
    let signs: [(u32, f32, f32); SIGNS] = [
        (groups(others), 2.4, 5.5),
        (groups(saved) * saved.count(), 0.07, 0.96),
        (groups(saved & overdue) * saved.count(), 0.6, 1.33),
        ((board.pieces & lowest(1)).count(), 95.0, 17.0),
        ((others & lowest(1)).count(), -24.5, -18.8),
        ((others & lowest(2)).count(), -15.3, 3.2),
        ((others & due).count(), 11.2, -7.7),
        ((others & buried).count(), 12.1, -1.1),
        (
            (others - options.up - options.up.at(0, -1)).count(),
            10.5,
            1.9,
        ),
        ((lone & lowest(1)).count(), 5.1, 13.4),
        ((lone & lowest(3)).count(), 13.8, 3.6),
        ((lone & lowest(6)).count(), 16.4, -0.6),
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
        (spread.squares, -0.43, -0.38),
        (spread.last_of_their_color, 100.0, 100.0),
    ];
    let mut cost = 0.0;
    for ((count, at_start, at_end), leaning) in signs.into_iter().zip(leanings) {
        cost += count as f32 * (at_start + progress * (at_end - at_start)) * leaning;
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
    /// Runs of columns that hold the colour.
    stretches: u32,
    /// The square of the colour's number: few large colours pair off more easily.
    squares: u32,
    last_of_their_color: u32,
}

impl<W: Width> Spread<W> {
    #[inline(always)]
    fn of(board: &Board<W>, mut candies: Set<W>) -> Self {
        let mut spread = Self::default();
        while let Some(color) = candies.first().and_then(|spot| board.color(spot)) {
            let cells = board.of_color(color);
            candies -= cells;
            let (below, above) = (cells.and_below(), cells.and_above());
            let beside = (below | above).at(1, 0) | (below | above).at(-1, 0);
            spread.stranded |= cells - below.at(0, 1) - above.at(0, -1) - beside;
            spread.stretches += ((below - below.at(1, 0)) & Set::row(0)).count();
            spread.squares += cells.count().pow(2);
            spread.last_of_their_color += u32::from(cells.count() == 1);
        }
        spread
    }
}
