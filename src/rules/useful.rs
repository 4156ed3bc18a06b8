//! Which cell the goals need most, which is where a Bee flies.

use super::{
    Goal,
    layout::Layout,
    position::Position,
    set::{Set, Spot, Width},
};

/// A Fuse with this many turns or fewer comes before any goal.
const URGENT_FUSE: usize = 3;

impl<W: Width> Position<W> {
    /// The lowest, then leftmost, cell of the most useful kind that is not `taken`.
    pub(super) fn most_useful_cell(&self, layout: &Layout<W>, taken: Set<W>) -> Option<Spot> {
        let board = &self.board;
        let worth_hitting = board.breakable() - taken;
        let urgent = (1..=URGENT_FUSE).map(|turns| board.fuse_turns.equal_to(turns));
        let unmet = layout.setup.goals.iter().filter(|&&goal| self.missing(layout, goal) > 0);
        let wanted = unmet.map(|goal| match *goal {
            Goal::Clear(target) => board.cells_with(target),
            Goal::Collect(color, _) => board.of_color(color),
            Goal::Deliver(_) => board.cherries().and_below(),
            Goal::Fire(..) => board.special,
            Goal::Score(_) | Goal::Leave(_) => Set::default(),
        });
        let otherwise = [board.chocolate, board.fixed | board.swirls(), board.loose_plain(), worth_hitting];
        let best =
            urgent.chain(wanted).chain(otherwise).map(|cells| cells & worth_hitting).find(|cells| cells.any())?;
        best.spots().min_by_key(|&spot| Set::<W>::place(spot).1)
    }
}
