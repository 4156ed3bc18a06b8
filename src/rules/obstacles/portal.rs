//! A portal carries a piece from its entrance to its outlet, when that is empty.

use crate::rules::{Cell, Event, Path, Sink, set::Width, turn::Play};

/// Pieces in a loop of portals can make tens of thousands of passes in one settling. Only this many are reported.
const MOST_PASSES_REPORTED: u32 = 300;

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Enough passes to fill every gap through every portal. Only portals in a loop use them up.
    pub(in crate::rules) fn portal_allowance(&self) -> u32 {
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

    pub(in crate::rules) fn teleport(&mut self, passes: &mut u32) -> bool {
        let (layout, board) = (self.layout, &self.position.board);
        let (loose, gaps, before) = (board.loose(), layout.gaps(board), *passes);
        for &(entrance, outlet) in &layout.portals {
            if *passes > 0 && loose.has(entrance) && gaps.has(outlet) {
                self.position
                    .board
                    .swap_pieces(layout.cargo, entrance, outlet);
                *passes -= 1;
                self.turn.portal_passes += u32::from(S::LISTENS);
                self.tell_moved(Path::Portal, || {
                    vec![(layout.cell(entrance), layout.cell(outlet))]
                });
            }
        }
        if let Some(foreseeable) = &mut self.turn.passes_foreseeable {
            *foreseeable -= before - *passes;
        }
        *passes < before
    }

    #[inline(always)]
    pub(in crate::rules) fn tell_moved(
        &mut self,
        path: Path,
        steps: impl FnOnce() -> Vec<(Cell, Cell)>,
    ) {
        if S::LISTENS && self.turn.portal_passes <= MOST_PASSES_REPORTED {
            self.sink.hear(Event::Moved {
                path,
                steps: steps(),
            });
        }
    }

    /// Ends a settling's report with where everything came to rest, if steps were left out of it.
    #[inline(always)]
    pub(in crate::rules) fn tell_unreported_steps(&mut self) {
        if S::LISTENS && std::mem::take(&mut self.turn.portal_passes) > MOST_PASSES_REPORTED {
            let (layout, board) = (self.layout, &self.position.board);
            let pieces = layout
                .cells
                .spots()
                .map(|spot| (layout.cell(spot), board.piece(spot)));
            self.sink.hear(Event::Circled(pieces.collect()));
        }
    }
}
