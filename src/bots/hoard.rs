//! The solver's view of a Pop board: keep one colour for a single great group, and clear the rest.

use crate::rules::{
    Color,
    board::Board,
    chance::Dice,
    layout::Layout,
    position::Position,
    set::{Set, Width},
};

/// What each kind of scatter costs, in SameGame points. Fitted on random 15×15 boards.
const USUAL_COSTS: [f32; 5] = [10.0, 14.0, 15.0, 20.0, 12.0];
/// How many candies the great group is expected to lose for each piece that it is still in.
const USUAL_LOSS: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub struct Hoard {
    pub color: Color,
    loss: f32,
    costs: [f32; 5],
}

impl Hoard {
    /// Each search weighs things a little differently, and so finds another line.
    pub fn new(color: Color, dice: &mut Dice) -> Self {
        let mut varied = |usual: f32| usual * (0.3 + dice.below(1000) as f32 / 700.0);
        Self { color, loss: varied(USUAL_LOSS), costs: USUAL_COSTS.map(varied) }
    }

    /// The score, plus what the saved colour promises, less what the scatter of the others will cost.
    #[inline(always)]
    pub fn value<W: Width>(&self, layout: &Layout<W>, position: &Position<W>) -> f32 {
        let (board, options) = (&position.board, &position.options);
        let saved = board.of_color(self.color);
        let others = board.candies() - saved;
        // Euler's formula counts groups without a flood: cells, less joins, plus 2×2 squares.
        let squares = options.right & options.up & options.right.at(0, 1);
        let groups = |cells: Set<W>| {
            cells.count() + (squares & cells).count() - (options.right & cells).count() - (options.up & cells).count()
        };
        let lone = others - options.grouped();
        // The lower a candy lies, the less will ever move past it.
        let up_to = |row| (lone & Set::row(row).and_below()).count();
        let scatter = [
            groups(others),
            lone.count(),
            (lone - nearly_joined(board)).count(),
            stranded(board, others).count(),
            up_to(0) + up_to(2) + up_to(5),
        ];
        let cost: f32 = scatter.iter().zip(self.costs).map(|(&count, cost)| count as f32 * cost).sum();
        let gathered = (saved.count() as f32 - self.loss * groups(saved) as f32 - 2.0).max(0.0);
        let points_per_square = layout.setup.scoring.pop.group(100) as f32 / 100f32.powi(2);
        position.standing.score as f32 + points_per_square * (gathered * gathered - cost)
    }
}

/// Candies that a fall of one cell would join to their colour.
#[inline(always)]
fn nearly_joined<W: Width>(board: &Board<W>) -> Set<W> {
    let (rising, sinking, over) = (board.same(1, 1), board.same(1, -1), board.same(0, 2));
    rising | rising.at(-1, -1) | sinking | sinking.at(-1, 1) | over | over.at(0, -2)
}

/// Candies with no other of their colour in their column or the two beside it.
#[inline(always)]
fn stranded<W: Width>(board: &Board<W>, mut candies: Set<W>) -> Set<W> {
    let mut stranded = Set::default();
    while let Some(color) = candies.first().and_then(|spot| board.color(spot)) {
        let cells = board.of_color(color);
        candies -= cells;
        let (below, above) = (cells.and_below(), cells.and_above());
        stranded |= cells - below.at(0, 1) - above.at(0, -1) - (below | above).at(1, 0) - (below | above).at(-1, 0);
    }
    stranded
}
