//! Falling, sliding and closing columns.

use super::{
    Cell, Event, Mode, Path, Sink,
    set::{Set, Width},
    turn::Play,
};

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Steps 6 and 7.
    #[inline(always)]
    pub fn settle(&mut self) {
        let layout = self.layout;
        if layout.setup.mode != Mode::Cross {
            let mut portal_passes = if layout.portals.is_empty() {
                0
            } else {
                self.portal_allowance()
            };
            loop {
                self.fall();
                let delivered_on_entry = self.enter();
                let teleported = portal_passes > 0 && self.teleport(&mut portal_passes);
                if !(delivered_on_entry
                    || teleported
                    || if layout.setup.mode == Mode::Swap {
                        self.slide()
                    } else {
                        self.close()
                    })
                {
                    break;
                }
            }
            self.tell_unreported_steps();
        }
        let round = self.turn.round.max(1);
        let points = layout
            .setup
            .scoring
            .chained(std::mem::take(&mut self.turn.points), round);
        self.position.standing.score += points;
        self.sink.tell(|| Event::Scored { points, round });
    }

    /// Each step lowers every loose piece that has a gap beneath it, with nothing fixed between.
    #[inline(always)]
    fn fall(&mut self) {
        let layout = self.layout;
        let open = layout.open_above - self.position.board.fixed;
        loop {
            if layout.has_cherries {
                self.deliver_cherries();
            }
            let board = &mut self.position.board;
            let falling = (layout.gaps(board) & open).rise_through(open) & board.loose();
            if falling.is_empty() {
                return;
            }
            board.pull_pieces(layout.cargo, falling, 0, 1);
            if layout.shafts.any() {
                while (board.pieces & layout.shafts).any() {
                    board.pull_pieces(layout.cargo, layout.shafts, 0, 1);
                }
            }
            self.tell_moved(Path::Fall, || {
                let below = |cell: Cell| {
                    layout
                        .setup
                        .column(cell.column)
                        .find(|below| below.row > cell.row)
                };
                layout
                    .list(falling)
                    .into_iter()
                    .rev()
                    .filter_map(|cell| Some((cell, below(cell)?)))
                    .collect()
            });
        }
    }

    /// The cells that no piece can drop into from the top of their column.
    #[inline(always)]
    pub(super) fn sheltered(&self) -> Set<W> {
        self.position.board.fixed.and_below() | self.layout.roofed
    }

    #[inline(always)]
    fn slide(&mut self) -> bool {
        let board = &self.position.board;
        let gaps = self.layout.gaps(board);
        if gaps.is_empty() {
            return false;
        }
        let (takers, loose) = (gaps & self.sheltered(), board.loose());
        let (from_left, from_right) = (takers.at(1, -1) & loose, takers.at(-1, -1) & loose);
        if from_left.any() {
            self.shift(from_left, -1, 1, Path::Slide);
        } else if from_right.any() {
            self.shift(from_right, 1, 1, Path::Slide);
        }
        (from_left | from_right).any()
    }

    #[inline(always)]
    fn close(&mut self) -> bool {
        if !self.layout.closes_columns || self.position.board.fixed.any() {
            return false;
        }
        let mut closed = false;
        loop {
            let pieces = self.position.board.pieces;
            let feet = pieces & Set::row(0);
            let Some(empty_column) = (feet.at(1, 0) - feet).first() else {
                return closed;
            };
            self.shift(pieces - Set::before(empty_column), 1, 0, Path::Close);
            closed = true;
        }
    }

    #[inline(always)]
    fn shift(&mut self, cells: Set<W>, right: i32, up: i32, path: Path) {
        self.position
            .board
            .pull_pieces(self.layout.cargo, cells, right, up);
        let layout = self.layout;
        self.tell_moved(path, || {
            layout
                .list(cells)
                .into_iter()
                .zip(layout.list(cells.at(right, up)))
                .collect()
        });
    }
}
