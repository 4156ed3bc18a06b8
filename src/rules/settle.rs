//! A round's last phase: pieces fall, enter, slide and close up, and the round is scored.

use super::{
    cell::Cell,
    event::{Event, Path},
    layout::Layout,
    play::Play,
    set::{Set, Width},
    setup::Mode,
    sink::Sink,
};

impl<W: Width, S: Sink> Play<'_, W, S> {
    #[inline(always)]
    pub fn settle(&mut self) {
        if self.layout.setup.mode != Mode::Cross {
            self.move_until_still();
        }
        let round = self.turn.round.max(1);
        let earned = std::mem::take(&mut self.turn.points);
        let points = self.layout.setup.scoring.chained(earned, round);
        self.position.standing.score += points;
        self.sink.report(|| Event::Scored { points, round });
    }

    /// [`Self::settle`], compiled once for the callers that are not in a hurry.
    #[inline(never)]
    pub fn settle_out_of_line(&mut self) {
        self.settle();
    }

    /// Pieces move sideways only when nothing more can fall, enter or go through a portal.
    #[inline(always)]
    fn move_until_still(&mut self) {
        let layout = self.layout;
        let mut portal_passes = if layout.portals.is_empty() {
            0
        } else {
            self.portal_allowance()
        };
        loop {
            self.fall();
            let delivered_on_entry = self.enter();
            let teleported = portal_passes > 0 && self.teleport(&mut portal_passes);
            if delivered_on_entry || teleported {
                continue;
            }
            let moved_sideways = if layout.setup.mode == Mode::Swap {
                self.slide()
            } else {
                self.close_columns()
            };
            if !moved_sideways {
                break;
            }
        }
        self.report_skipped_steps();
    }

    /// Each step lowers every loose piece that has a gap beneath it, with nothing fixed between.
    /// One addition finds them all, as a carry from each gap. With the bottom at the left:
    ///
    /// ```text
    /// column    R . G B # Y    a gap, and a block
    /// open      x x x x . .
    /// carry     . . x x x .
    /// falling   . . x x . .
    /// after     R G B . # Y
    /// ```
    #[inline(always)]
    fn fall(&mut self) {
        let layout = self.layout;
        let open = layout.open_above - self.position.board.fixed();
        loop {
            if layout.has_cherries {
                self.deliver_cherries();
            }
            let board = &mut self.position.board;
            let falling = (layout.gaps(board) & open).rise_through(open) & board.loose();
            if falling.is_empty() {
                return;
            }
            board.pull_pieces(layout.piece_kinds, falling, 0, 1);
            // A piece crosses a hole within the one step.
            if layout.shafts.any() {
                while (board.pieces() & layout.shafts).any() {
                    board.pull_pieces(layout.piece_kinds, layout.shafts, 0, 1);
                }
            }
            self.report_moved(Path::Fall, || steps_down(layout, falling));
        }
    }

    /// The cells that no piece can drop into from the top of their column.
    #[inline(always)]
    pub(super) fn sheltered(&self) -> Set<W> {
        self.position.board.fixed().and_below() | self.layout.roofed
    }

    /// Fills sheltered gaps from above and to the left, or failing that from above and to the
    /// right. Returns whether any piece moved.
    #[inline(always)]
    fn slide(&mut self) -> bool {
        let board = &self.position.board;
        let gaps = self.layout.gaps(board);
        if gaps.is_empty() {
            return false;
        }
        let sheltered_gaps = gaps & self.sheltered();
        let from_left = sheltered_gaps.at(1, -1) & board.loose();
        let from_right = sheltered_gaps.at(-1, -1) & board.loose();
        if from_left.any() {
            self.shift(from_left, -1, 1, Path::Slide);
        } else if from_right.any() {
            self.shift(from_right, 1, 1, Path::Slide);
        }
        (from_left | from_right).any()
    }

    /// Moves Pop's columns left, over the empty ones. Returns whether any moved.
    #[inline(always)]
    fn close_columns(&mut self) -> bool {
        if !self.layout.closes_columns || self.position.board.fixed().any() {
            return false;
        }
        let mut closed = false;
        loop {
            let pieces = self.position.board.pieces();
            let bottom_row = pieces & Set::row(0);
            // An empty place with a piece to its right: in `x x . . x`, the fourth.
            let Some(empty_column) = (bottom_row.at(1, 0) - bottom_row).first() else {
                return closed;
            };
            self.shift(pieces - Set::before(empty_column), 1, 0, Path::Close);
            closed = true;
        }
    }

    /// Moves pieces as [`Set::at`] moves a set, and reports it.
    #[inline(always)]
    fn shift(&mut self, cells: Set<W>, right: i32, up: i32, path: Path) {
        let layout = self.layout;
        self.position
            .board
            .pull_pieces(layout.piece_kinds, cells, right, up);
        self.report_moved(path, || {
            let arrivals = layout.list(cells.at(right, up));
            layout.list(cells).into_iter().zip(arrivals).collect()
        });
    }
}

/// Each of these cells and the next cell down its column, lowest first.
fn steps_down<W: Width>(layout: &Layout<W>, falling: Set<W>) -> Vec<(Cell, Cell)> {
    let mut steps = Vec::new();
    for cell in layout.list(falling).into_iter().rev() {
        let mut column = layout.setup.column(cell.column);
        if let Some(below) = column.find(|below| below.row > cell.row) {
            steps.push((cell, below));
        }
    }
    steps
}
