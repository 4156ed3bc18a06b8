//! A Fuse loses the level when it burns down.

use crate::rules::{board::PieceKinds, event::Event, play::Play, set::Width, sink::Sink};

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Takes a turn off every Fuse. Returns whether one reached zero.
    #[inline(always)]
    pub fn burn_fuses(&mut self) -> bool {
        if self.layout.piece_kinds != PieceKinds::Fuses {
            return false;
        }
        let board = &mut self.position.board;
        let burned_down = board.burn_fuses();
        if S::RECORDS {
            let turns_left = board.fuses().spots().map(|spot| board.fuse_turns(spot));
            if let Some(shortest) = turns_left.min() {
                self.sink.record(Event::FusesBurned { shortest });
            }
        }
        burned_down.any()
    }
}
