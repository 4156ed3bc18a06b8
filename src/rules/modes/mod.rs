//! The three modes differ in what a move is and which cells it matches.

mod cross;
mod pop;
mod swap;

use super::{
    Cell, IllegalMove, Mode, Move,
    board::Board,
    chance::Dice,
    layout::Layout,
    position::Position,
    set::{Set, Spot, Width},
};

/// The legal moves of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options<W: Width> {
    /// Swap: cells that can swap with the one to their right. Pop: cells joined to it.
    pub right: Set<W>,
    /// The same, for the cell above.
    pub up: Set<W>,
    /// Swap: loose specials. Pop: a group's cells with no join left or down. Cross: cells that are no miss.
    pub taps: Set<W>,
}

/// A legal move that uses a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action<W: Width> {
    Swap {
        from: Spot,
        to: Spot,
    },
    Fire(Spot),
    /// A tap in Pop or Cross, and the cells that it matches.
    Clear {
        at: Spot,
        cells: Set<W>,
    },
}

impl<W: Width> Options<W> {
    #[inline(always)]
    pub fn of(layout: &Layout<W>, board: &Board<W>) -> Self {
        match layout.setup.mode {
            Mode::Swap => swap::options(board, layout.setup.squares),
            Mode::Pop => pop::options(board),
            Mode::Cross => cross::options(layout, board),
        }
    }

    #[inline(always)]
    pub fn of_pop(board: &Board<W>) -> Self {
        pop::options(board)
    }

    /// [`Self::of`], compiled once, for callers that are not in a hurry.
    #[inline(never)]
    pub fn of_any_mode(layout: &Layout<W>, board: &Board<W>) -> Self {
        Self::of(layout, board)
    }

    /// The cells of every Pop group.
    #[inline(always)]
    pub fn grouped(&self) -> Set<W> {
        self.right | self.up | self.right.at(-1, 0) | self.up.at(0, -1)
    }

    #[inline(always)]
    pub fn group_at(&self, at: Spot) -> Set<W> {
        Set::of(at).flood(self.right, self.up)
    }

    #[inline(always)]
    pub fn sum_over_groups(&self, of_size: impl Fn(u32) -> i64) -> i64 {
        pop::sum_over_groups(self, of_size)
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        (self.right | self.up | self.taps).any()
    }
}

impl<W: Width> Action<W> {
    /// How far above the bottom of the board it is made.
    #[inline(always)]
    pub fn height(self) -> usize {
        let (Self::Swap { to: at, .. } | Self::Fire(at) | Self::Clear { at, .. }) = self;
        Set::<W>::place(at).1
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

impl<W: Width> Position<W> {
    /// Visits each legal move once, a swap from its upper or left cell.
    #[inline(always)]
    pub fn each_action(&self, layout: &Layout<W>, mut visit: impl FnMut(Action<W>)) {
        match layout.setup.mode {
            Mode::Swap => swap::each(&self.options, visit),
            Mode::Pop => pop::each(&self.options, |at, cells| {
                visit(Action::Clear { at, cells })
            }),
            Mode::Cross => cross::each(self, visit),
        }
    }

    /// An even pick from the legal moves, of which there is at least one.
    #[inline(always)]
    pub fn random_action(&self, layout: &Layout<W>, dice: &mut Dice) -> Action<W> {
        match layout.setup.mode {
            Mode::Swap => swap::pick(&self.options, dice),
            Mode::Pop => pop::pick(&self.options, dice),
            Mode::Cross => cross::action(
                &self.board,
                self.options.taps.nth(dice.below(self.options.taps.count())),
            ),
        }
    }

    /// `None` is a miss.
    pub fn check_tap(
        &self,
        layout: &Layout<W>,
        cell: Cell,
    ) -> Result<Option<Action<W>>, IllegalMove> {
        let at = layout.spot(cell).ok_or(IllegalMove::NoSuchCell(cell))?;
        match layout.setup.mode {
            Mode::Swap if self.options.taps.has(at) => Ok(Some(Action::Fire(at))),
            Mode::Swap => Err(IllegalMove::NotSpecial),
            Mode::Pop => {
                let cells = self.options.group_at(at);
                if cells.count() > 1 {
                    Ok(Some(Action::Clear { at, cells }))
                } else {
                    Err(IllegalMove::NoGroup)
                }
            }
            Mode::Cross if layout.gaps(&self.board).has(at) => Ok(self
                .options
                .taps
                .has(at)
                .then(|| cross::action(&self.board, at))),
            Mode::Cross => Err(IllegalMove::NotEmpty),
        }
    }

    pub fn check_swap(
        &self,
        layout: &Layout<W>,
        from: Cell,
        to: Cell,
    ) -> Result<Action<W>, IllegalMove> {
        if layout.setup.mode != Mode::Swap {
            return Err(IllegalMove::WrongMode);
        }
        let (from_spot, to_spot) = self.check_loose_pair(layout, from, to)?;
        let legal = if from.row == to.row {
            self.options.right
        } else {
            self.options.up
        };
        legal
            .has(from_spot.min(to_spot))
            .then_some(Action::Swap {
                from: from_spot,
                to: to_spot,
            })
            .ok_or(IllegalMove::NoMatch)
    }

    pub fn check_loose_pair(
        &self,
        layout: &Layout<W>,
        from: Cell,
        to: Cell,
    ) -> Result<(Spot, Spot), IllegalMove> {
        let loose = |cell| {
            let spot = layout.spot(cell).ok_or(IllegalMove::NoSuchCell(cell))?;
            self.board
                .loose()
                .has(spot)
                .then_some(spot)
                .ok_or(IllegalMove::NotLoose(cell))
        };
        let pair = (loose(from)?, loose(to)?);
        from.is_next_to(to)
            .then_some(pair)
            .ok_or(IllegalMove::NotAdjacent)
    }
}
