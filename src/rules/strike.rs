//! What a round hits, gathered while its specials fire and applied all at once.

use super::set::{Set, Spot, Width};

/// No obstacle has more layers than this, so more blasts on one cell make no difference.
const MAX_BLASTS: usize = 5;

/// What a round hits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strike<W: Width> {
    pub hit: Set<W>,
    /// `blasts[n]` holds the cells under more than `n` blasts.
    blasts: [Set<W>; MAX_BLASTS],
    /// Candies of the colours that Rainbows took.
    pub taken: Set<W>,
    /// Specials that have fired, or been spent in a combo.
    pub used: Set<W>,
    /// Where the round leaves embers.
    pub embers: Set<W>,
    /// Those of them that reach 5×5.
    pub big_embers: Set<W>,
}

impl<W: Width> Strike<W> {
    /// Hits these cells, and counts one more blast on each. The counts are tally marks:
    ///
    /// ```text
    ///             before     cells      after
    /// blasts[1]   . . . .               . x . .
    /// blasts[0]   x x . .    . x x .    x x x .
    /// ```
    #[inline(always)]
    pub fn add_blast(&mut self, cells: Set<W>) {
        self.hit |= cells;
        for count in (1..MAX_BLASTS).rev() {
            let under_one_fewer = self.blasts[count - 1];
            self.blasts[count] |= under_one_fewer & cells;
        }
        self.blasts[0] |= cells;
    }

    /// [`Self::add_blast`] for one cell, which touches one word of each set.
    #[inline]
    pub fn add_blast_at(&mut self, spot: Spot) {
        self.hit.put(spot, true);
        for cells in &mut self.blasts {
            if !cells.has(spot) {
                cells.put(spot, true);
                return;
            }
        }
    }

    /// The cells that are under a second blast, then those under a third, and so on.
    #[inline]
    pub fn further_blasts(&self) -> &[Set<W>] {
        &self.blasts[1..]
    }
}
