//! A round's first phase: finding its matches.

use super::{
    event::Event,
    play::{Play, Supply, Trigger},
    runs::Runs,
    set::Width,
    setup::Mode,
    sink::Sink,
};

/// From this round on nothing is refilled, so that every turn ends.
const FIRST_ROUND_WITHOUT_REFILL: u32 = 30;

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Starts a round and returns true, unless there is nothing for one to do.
    #[inline(always)]
    pub fn find_matches(&mut self) -> bool {
        let board = &self.position.board;
        let turn = &mut *self.turn;
        let is_triggered = turn.trigger != Trigger::Nothing;
        // A combo's round has no matches, and in the other modes only a tap matches anything.
        if self.layout.setup.mode == Mode::Swap && !matches!(turn.trigger, Trigger::Combo { .. }) {
            turn.runs = Runs::of(board, self.layout.setup.squares);
            if !(is_triggered | turn.runs.any() | board.embers().any()) {
                return false;
            }
            turn.matched = turn.runs.cells();
        } else if !is_triggered {
            return false;
        }
        turn.round += 1;
        if turn.round >= FIRST_ROUND_WITHOUT_REFILL && turn.supply == Supply::Normal {
            turn.supply = Supply::Paused;
        }
        if S::RECORDS {
            self.report_matches();
        }
        true
    }

    fn report_matches(&mut self) {
        self.sink.record(Event::Round(self.turn.round));
        let board = &self.position.board;
        let mut unreported = self.turn.matched;
        while let Some(spot) = unreported.first()
            && let Some(color) = board.color(spot)
        {
            let cells = match self.layout.setup.mode {
                Mode::Swap => self.turn.runs.match_at(spot),
                Mode::Pop | Mode::Cross => unreported & board.of_color(color),
            };
            unreported -= cells;
            self.sink.record(Event::Matched {
                cells: self.layout.list(cells),
                color,
            });
        }
    }
}
