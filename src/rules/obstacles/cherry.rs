//! A Cherry leaves through an exit.

use crate::rules::{Event, Sink, set::Width, turn::Play};

impl<W: Width, S: Sink> Play<'_, W, S> {
    #[inline(always)]
    pub(in crate::rules) fn deliver_cherries(&mut self) {
        let leaving = self.position.board.cherries() & self.layout.exits;
        if leaving.is_empty() {
            return;
        }
        self.position
            .board
            .remove_pieces(self.layout.cargo, leaving);
        self.position.standing.tally.delivered += leaving.count();
        self.turn.points += self.layout.setup.scoring.cherry * i64::from(leaving.count());
        for spot in leaving.when(S::LISTENS).spots() {
            self.sink.hear(Event::Delivered(self.layout.cell(spot)));
        }
    }
}
