//! One legal move, in terms of spots and planes.

use super::{
    layout::Layout,
    moves::Move,
    set::{Set, Spot, Width},
    setup::Mode,
};

/// A move that is known to be legal, and that uses a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action<W: Width> {
    Swap {
        from: Spot,
        to: Spot,
    },
    /// A tap on a special in Swap.
    Fire(Spot),
    /// A tap in Pop or Cross, and the cells that it matches.
    Clear {
        at: Spot,
        cells: Set<W>,
    },
}

impl<W: Width> Action<W> {
    /// How far above the bottom of the board it is made.
    #[inline]
    pub fn height(self) -> usize {
        let (Self::Swap { to: at, .. } | Self::Fire(at) | Self::Clear { at, .. }) = self;
        let (_, y) = Set::<W>::place(at);
        y
    }

    /// Its notation, which names a group by its first cell.
    pub fn to_move(self, layout: &Layout<W>) -> Move {
        match self {
            Self::Swap { from, to } => Move::Swap(layout.cell(from), layout.cell(to)),
            Self::Clear { cells, .. } if layout.setup.mode == Mode::Pop => {
                Move::Tap(layout.list(cells)[0])
            }
            Self::Fire(at) | Self::Clear { at, .. } => Move::Tap(layout.cell(at)),
        }
    }
}
