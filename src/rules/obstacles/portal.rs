//! A portal carries a piece from its entrance to its outlet, when that is empty.

use crate::rules::{Event, Path, Sink, set::Width, turn::Play};

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Enough passes to fill every gap through every portal. Only portals in a loop use them up.
    pub(in crate::rules) fn portal_allowance(&self) -> u32 {
        let board = &self.position.board;
        let waiting = self.layout.setup.above.iter().map(Vec::len).sum::<usize>() + self.layout.setup.drops.len();
        let cherries = if self.layout.has_cherries { board.cherries().count() + waiting as u32 } else { 0 };
        (self.layout.gaps(board).count() + cherries) * self.layout.portals.len() as u32
    }

    pub(in crate::rules) fn teleport(&mut self, passes: &mut u32) -> bool {
        let (layout, board) = (self.layout, &mut self.position.board);
        let (loose, gaps, before) = (board.loose(), layout.gaps(board), *passes);
        for &(entrance, outlet) in &layout.portals {
            if *passes > 0 && loose.has(entrance) && gaps.has(outlet) {
                board.swap_pieces(layout.cargo, entrance, outlet);
                *passes -= 1;
                self.sink.tell(|| Event::Moved {
                    path: Path::Portal,
                    steps: vec![(layout.cell(entrance), layout.cell(outlet))],
                });
            }
        }
        *passes < before
    }
}
