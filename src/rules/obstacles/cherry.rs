//! A Cherry leaves through an exit.

use crate::rules::{event::Event, play::Play, set::Width, sink::Sink};

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Removes and scores every Cherry that is on an exit.
    #[inline(always)]
    pub fn deliver_cherries(&mut self) {
        let leaving = self.position.board.cherries() & self.layout.exits;
        if leaving.is_empty() {
            return;
        }
        self.position
            .board
            .remove_pieces(self.layout.piece_kinds, leaving);
        self.position.standing.tally.delivered += leaving.count();
        self.turn.points += self.layout.setup.scoring.cherry * i64::from(leaving.count());
        if S::RECORDS {
            for spot in leaving.spots() {
                self.sink.record(Event::Delivered(self.layout.cell(spot)));
            }
        }
    }
}
