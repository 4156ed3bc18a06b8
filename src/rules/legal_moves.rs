//! All the legal moves of a board, as planes. Each of the `modes` finds its own.

use super::set::{Set, Spot, Width};

/// The legal moves of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LegalMoves<W: Width> {
    /// In Swap, the cells that can swap with the one to their right; in Pop, those joined to it.
    pub right: Set<W>,
    /// The same, for the cell above.
    pub up: Set<W>,
    /// In Swap, the loose specials. In Pop, each group's corners: its cells with no join left or
    /// down. In Cross, the cells where a tap is no miss.
    pub taps: Set<W>,
}

impl<W: Width> LegalMoves<W> {
    #[inline]
    pub fn any(&self) -> bool {
        (self.right | self.up | self.taps).any()
    }

    /// The cells of every Pop group.
    #[inline(always)]
    pub fn grouped(&self) -> Set<W> {
        self.right | self.up | self.right.at(-1, 0) | self.up.at(0, -1)
    }

    /// The cells of the Pop group that holds this one.
    #[inline(always)]
    pub fn group_at(&self, at: Spot) -> Set<W> {
        Set::of(at).flood(self.right, self.up)
    }
}
