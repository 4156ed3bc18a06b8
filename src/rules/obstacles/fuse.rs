//! A Fuse loses the level when it burns down.

use crate::rules::{Event, Sink, board::Cargo, set::Width, turn::Play};

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Returns whether one reached zero.
    #[inline(always)]
    pub(in crate::rules) fn burn_fuses(&mut self) -> bool {
        if self.layout.cargo != Cargo::Fuses {
            return false;
        }
        let board = &mut self.position.board;
        let fuses = board.fuses();
        board.fuse_turns.decrement(fuses);
        if fuses.any() {
            self.sink.tell(|| Event::FusesBurned {
                shortest: fuses
                    .spots()
                    .map(|spot| board.fuse_turns.get(spot) as u8)
                    .min()
                    .unwrap_or(0),
            });
        }
        (fuses - board.fuse_turns.any()).any()
    }
}
