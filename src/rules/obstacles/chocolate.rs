//! Chocolate grows, from itself and from Fountains, in a turn that removed none.

use crate::rules::{event::Event, play::Play, set::Width, sink::Sink};

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Replaces one loose plain candy, picked from those beside a source.
    #[inline(always)]
    pub fn grow_chocolate(&mut self) {
        let board = &self.position.board;
        let sources = board.chocolate_sources();
        if sources.is_empty() || self.turn.removed_chocolate {
            return;
        }
        if let Some(spot) = self.pick(sources.neighbors() & board.loose_plain()) {
            self.position
                .board
                .put_chocolate(self.layout.piece_kinds, spot);
            self.sink
                .report(|| Event::ChocolateGrew(self.layout.cell(spot)));
        }
    }
}
