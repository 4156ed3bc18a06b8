//! Which cell the goals need most, which is where a Bee flies.

use super::{
    goal::{Goal, Target},
    layout::Layout,
    position::Position,
    set::{Set, Spot, Width},
};

/// A Fuse with this many turns or fewer comes before any goal.
const URGENT_FUSE: usize = 3;

/// Where Bees are wanted. A board can hold hundreds, so this is worked out once for all that fly
/// together.
pub(super) struct BeeTargets<W: Width> {
    /// The most useful kind of cell that is left.
    best: Set<W>,
    /// How many kinds have been used up.
    kinds_passed: usize,
    is_exhausted: bool,
}

impl<W: Width> BeeTargets<W> {
    pub fn new() -> Self {
        Self {
            best: Set::default(),
            kinds_passed: 0,
            is_exhausted: false,
        }
    }

    /// The lowest, then leftmost, cell of the most useful kind that is not `taken`.
    /// From one call to the next the position stays the same, and `taken` only grows.
    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position<W>,
        layout: &Layout<W>,
        taken: Set<W>,
    ) -> Option<Spot> {
        while !self.is_exhausted {
            if let Some(spot) = (self.best - taken).lowest() {
                return Some(spot);
            }
            self.take_next_kind(position, layout);
        }
        None
    }

    #[inline(never)]
    fn take_next_kind(&mut self, position: &Position<W>, layout: &Layout<W>) {
        match cells_of_kind(position, layout, self.kinds_passed) {
            Some(cells) if cells.any() => self.best = cells & position.board.breakable(),
            Some(_) => {}
            None => self.is_exhausted = true,
        }
        self.kinds_passed += 1;
    }
}

/// The cells that a goal would have hit, or none if it is met.
fn cells_for_goal<W: Width>(position: &Position<W>, layout: &Layout<W>, goal: Goal) -> Set<W> {
    if position.missing(layout, goal) <= 0 {
        return Set::default();
    }
    let board = &position.board;
    match goal {
        Goal::Clear(target) => board.cells_with(target),
        Goal::Collect(color, _) => board.of_color(color),
        Goal::Deliver(_) => board.cherries().and_below(),
        Goal::Fire(..) => board.specials(),
        Goal::Score(_) | Goal::Leave(_) => Set::default(),
    }
}

/// The cells of one kind, by its rank: urgent Fuses from the shortest, each goal in turn,
/// Chocolate, other obstacles, plain candies, and then anything. `None` is past the last kind.
fn cells_of_kind<W: Width>(
    position: &Position<W>,
    layout: &Layout<W>,
    rank: usize,
) -> Option<Set<W>> {
    let board = &position.board;
    let goals = &layout.setup.goals;
    if rank < URGENT_FUSE {
        return Some(board.fuses_with(rank + 1));
    }
    if let Some(&goal) = goals.get(rank - URGENT_FUSE) {
        return Some(cells_for_goal(position, layout, goal));
    }
    match rank - URGENT_FUSE - goals.len() {
        0 => Some(board.cells_with(Target::Chocolate)),
        1 => Some(board.fixed() | board.swirls()),
        2 => Some(board.loose_plain()),
        3 => Some(layout.cells),
        _ => None,
    }
}
