//! Chocolate grows, from itself and from Fountains, in a turn that removed none.

use crate::rules::{
    Event, Sink,
    set::{Set, Width},
    turn::Play,
};

impl<W: Width, S: Sink> Play<'_, W, S> {
    #[inline(always)]
    pub(in crate::rules) fn grow_chocolate(&mut self) {
        let board = &self.position.board;
        let sources = board.chocolate | board.fountain;
        if sources.is_empty() || self.turn.removed_chocolate {
            return;
        }
        if let Some(spot) = self.pick(sources.neighbors() & board.loose_plain()) {
            let (board, cell) = (&mut self.position.board, Set::of(spot));
            board.remove_pieces(self.layout.cargo, cell);
            board.chocolate |= cell;
            board.fixed |= cell;
            self.sink
                .tell(|| Event::ChocolateGrew(self.layout.cell(spot)));
        }
    }
}
