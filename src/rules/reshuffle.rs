//! Rearranging the loose plain candies, so that a board has a move again.

use super::{
    arrange::Arranger,
    board::Board,
    event::Event,
    legal_moves::LegalMoves,
    play::Play,
    set::{Set, Width},
    setup::Mode,
    sink::Sink,
};

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Returns whether an arrangement was found; if not, the board is as it was.
    #[inline(never)]
    pub(super) fn reshuffle(&mut self) -> bool {
        let layout = self.layout;
        let mut cells = self.position.board.loose_plain();
        if layout.setup.mode == Mode::Cross {
            cells |= layout.gaps(&self.position.board);
        }
        let Some(board) = self.rearranged(cells) else {
            return false;
        };
        // The search only finds boards with a move, but a damaged replay may have recorded any.
        let legal_moves = LegalMoves::of_out_of_line(layout, &board);
        if !legal_moves.any() {
            return false;
        }
        self.position.board = board;
        self.position.legal_moves = legal_moves;
        self.position.standing.tally.reshuffles += 1;
        self.sink.report(|| {
            let colors = cells
                .spots()
                .map(|spot| (layout.cell(spot), board.color(spot)));
            Event::Reshuffled(colors.collect())
        });
        true
    }

    /// The board with these cells rearranged by a search, or as the replay recorded.
    fn rearranged(&mut self, cells: Set<W>) -> Option<Board<W>> {
        let mut board = self.position.board;
        let Some(luck) = self.sink.luck() else {
            return Arranger::reshuffle(self.layout, &board, cells, &mut self.position.chance.dice);
        };
        for (cell, color) in luck.take_reshuffle()? {
            if let Some(spot) = self.layout.spot(cell)
                && cells.has(spot)
            {
                board.paint(spot, color);
            }
        }
        Some(board)
    }
}
