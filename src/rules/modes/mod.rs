//! The three modes differ in what a move is and which cells it matches. Each has a file that
//! finds its legal moves, and this one chooses between them.

mod cross;
mod pop;
mod swap;

use super::{
    action::Action,
    board::Board,
    cell::Cell,
    chance::Dice,
    layout::Layout,
    legal_moves::LegalMoves,
    moves::IllegalMove,
    position::Position,
    set::{Spot, Width},
    setup::Mode,
};

impl<W: Width> LegalMoves<W> {
    /// The legal moves of a board, in the level's mode.
    #[inline(always)]
    pub fn of(layout: &Layout<W>, board: &Board<W>) -> Self {
        match layout.setup.mode {
            Mode::Swap => swap::legal_moves(board, layout.setup.squares),
            Mode::Pop => pop::legal_moves(board),
            Mode::Cross => cross::legal_moves(layout, board),
        }
    }

    /// [`Self::of`] for a level that is known to be Pop.
    #[inline(always)]
    pub fn of_pop(board: &Board<W>) -> Self {
        pop::legal_moves(board)
    }

    /// [`Self::of`], compiled once, for callers that are not in a hurry.
    #[inline(never)]
    pub fn of_out_of_line(layout: &Layout<W>, board: &Board<W>) -> Self {
        Self::of(layout, board)
    }

    /// The sum of what each Pop group is worth, given its size.
    #[inline(always)]
    pub fn sum_over_groups(&self, of_size: impl Fn(u32) -> i64) -> i64 {
        pop::sum_over_groups(self, of_size)
    }
}

impl<W: Width> Position<W> {
    /// Visits each legal move once, a swap from its upper or left cell.
    #[inline(always)]
    pub fn each_action(&self, layout: &Layout<W>, mut visit: impl FnMut(Action<W>)) {
        match layout.setup.mode {
            Mode::Swap => swap::each(&self.legal_moves, visit),
            Mode::Pop => pop::each(&self.legal_moves, |at, cells| {
                visit(Action::Clear { at, cells })
            }),
            Mode::Cross => cross::each(self, visit),
        }
    }

    /// An even pick from the legal moves, of which there is at least one.
    #[inline(always)]
    pub fn random_action(&self, layout: &Layout<W>, dice: &mut Dice) -> Action<W> {
        match layout.setup.mode {
            Mode::Swap => swap::pick(&self.legal_moves, dice),
            Mode::Pop => pop::pick(&self.legal_moves, dice),
            Mode::Cross => {
                let taps = self.legal_moves.taps;
                cross::action(&self.board, taps.nth(dice.below(taps.count())))
            }
        }
    }

    /// What a tap on this cell does. `None` is a miss in Cross, which is legal.
    pub fn check_tap(
        &self,
        layout: &Layout<W>,
        cell: Cell,
    ) -> Result<Option<Action<W>>, IllegalMove> {
        let at = layout.spot(cell).ok_or(IllegalMove::NoSuchCell(cell))?;
        match layout.setup.mode {
            Mode::Swap if self.legal_moves.taps.has(at) => Ok(Some(Action::Fire(at))),
            Mode::Swap => Err(IllegalMove::NotSpecial),
            Mode::Pop => {
                let cells = self.legal_moves.group_at(at);
                if cells.count() > 1 {
                    Ok(Some(Action::Clear { at, cells }))
                } else {
                    Err(IllegalMove::NoGroup)
                }
            }
            Mode::Cross if !layout.gaps(&self.board).has(at) => Err(IllegalMove::NotEmpty),
            Mode::Cross if self.legal_moves.taps.has(at) => {
                Ok(Some(cross::action(&self.board, at)))
            }
            Mode::Cross => Ok(None),
        }
    }

    /// The swap of these cells, if it makes a match or a combo.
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
            self.legal_moves.right
        } else {
            self.legal_moves.up
        };
        // A swap is kept under its left or lower cell.
        if !legal.has(from_spot.min(to_spot)) {
            return Err(IllegalMove::NoMatch);
        }
        Ok(Action::Swap {
            from: from_spot,
            to: to_spot,
        })
    }

    /// The spots of two cells, if they are neighbours and each holds a loose piece.
    pub fn check_loose_pair(
        &self,
        layout: &Layout<W>,
        from: Cell,
        to: Cell,
    ) -> Result<(Spot, Spot), IllegalMove> {
        let from_spot = self.check_loose(layout, from)?;
        let to_spot = self.check_loose(layout, to)?;
        if !from.is_next_to(to) {
            return Err(IllegalMove::NotAdjacent);
        }
        Ok((from_spot, to_spot))
    }

    fn check_loose(&self, layout: &Layout<W>, cell: Cell) -> Result<Spot, IllegalMove> {
        let spot = layout.spot(cell).ok_or(IllegalMove::NoSuchCell(cell))?;
        if !self.board.loose().has(spot) {
            return Err(IllegalMove::NotLoose(cell));
        }
        Ok(spot)
    }
}
