//! A portal carries a piece from its entrance to its outlet, when that is empty.

use crate::rules::{
    cell::Cell,
    event::{Event, Path},
    play::Play,
    set::Width,
    sink::Sink,
};

/// Pieces in a loop of portals can make tens of thousands of passes in one settling. Only this many
/// are reported.
const MOST_PASSES_REPORTED: u32 = 300;

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Enough passes to fill every gap through every portal. Only portals in a loop use them up.
    pub fn portal_allowance(&self) -> u32 {
        let board = &self.position.board;
        let waiting = self.layout.setup.above.iter().map(Vec::len).sum::<usize>()
            + self.layout.setup.drops.len();
        let cherries = if self.layout.has_cherries {
            board.cherries().count() + waiting as u32
        } else {
            0
        };
        let allowance =
            (self.layout.gaps(board).count() + cherries) * self.layout.portals.len() as u32;
        allowance.min(self.turn.passes_foreseeable.unwrap_or(u32::MAX))
    }

    /// Sends a piece through each portal that is ready, while passes are left. Returns whether any
    /// went.
    pub fn teleport(&mut self, passes_left: &mut u32) -> bool {
        let layout = self.layout;
        let loose = self.position.board.loose();
        let gaps = layout.gaps(&self.position.board);
        let mut passes = 0;
        for &(entrance, outlet) in &layout.portals {
            if passes < *passes_left && loose.has(entrance) && gaps.has(outlet) {
                self.position
                    .board
                    .swap_pieces(layout.piece_kinds, entrance, outlet);
                passes += 1;
                if S::RECORDS {
                    self.turn.portal_passes += 1;
                }
                self.report_moved(Path::Portal, || {
                    vec![(layout.cell(entrance), layout.cell(outlet))]
                });
            }
        }
        *passes_left -= passes;
        if let Some(foreseeable) = &mut self.turn.passes_foreseeable {
            *foreseeable -= passes;
        }
        passes > 0
    }

    /// Reports one step of a settling, unless it has had too many passes through portals.
    #[inline]
    pub fn report_moved(&mut self, path: Path, steps: impl FnOnce() -> Vec<(Cell, Cell)>) {
        if S::RECORDS && self.turn.portal_passes <= MOST_PASSES_REPORTED {
            self.sink.record(Event::Moved {
                path,
                steps: steps(),
            });
        }
    }

    /// Ends a settling's report with where everything came to rest, if steps were left out of it.
    #[inline]
    pub fn report_skipped_steps(&mut self) {
        if !S::RECORDS {
            return;
        }
        let passes = std::mem::take(&mut self.turn.portal_passes);
        if passes > MOST_PASSES_REPORTED {
            let layout = self.layout;
            let board = &self.position.board;
            let pieces = layout
                .cells
                .spots()
                .map(|spot| (layout.cell(spot), board.piece(spot)));
            self.sink.record(Event::Circled(pieces.collect()));
        }
    }
}
