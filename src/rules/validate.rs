//! A turn's first phase: checking and starting any move, boosters included.

use super::{
    cell::Cell,
    event::Event,
    legal_moves::LegalMoves,
    moves::{IllegalMove, Move},
    play::{Play, Trigger},
    set::{Set, Width},
    setup::Mode,
    sink::Sink,
    standing::{Ending, Status},
    tile::Power,
};

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Returns whether rounds follow. An illegal move changes nothing.
    pub fn validate(&mut self, attempt: Move) -> Result<bool, IllegalMove> {
        if self.position.standing.ending.is_some() && !self.is_revived_by(attempt) {
            return Err(IllegalMove::Ended);
        }
        match attempt {
            Move::Swap(from, to) => {
                let action = self.position.check_swap(self.layout, from, to)?;
                self.begin(action);
            }
            Move::Tap(cell) => self.tap(cell)?,
            Move::Wait(seconds) => self.wait(seconds),
            Move::Hammer(cell) => self.hammer(cell)?,
            Move::Hand(from, to) => {
                let (from, to) = self.position.check_loose_pair(self.layout, from, to)?;
                self.swap(from, to);
            }
            Move::Shuffle => self.shuffle()?,
            Move::ExtraMoves => {
                extend(&mut self.position.standing.moves_left, Move::EXTRA_MOVES)?;
                self.resume();
            }
            Move::ExtraTime => {
                extend(
                    &mut self.position.standing.seconds_left,
                    Move::EXTRA_SECONDS,
                )?;
                self.resume();
            }
            Move::Start(power) => self.start_with(power)?,
        }
        Ok(self.turn.trigger != Trigger::Nothing)
    }

    /// Whether the move extends the limit that lost the level, on a board that can be played on.
    fn is_revived_by(&self, attempt: Move) -> bool {
        let standing = &self.position.standing;
        let extends_limit = matches!(
            (attempt, standing.ending),
            (Move::ExtraMoves, Some(Ending::OutOfMoves))
                | (Move::ExtraTime, Some(Ending::OutOfTime))
        );
        let can_move = self.layout.setup.reshuffle || self.position.legal_moves.any();
        standing.status == Status::Lost && extends_limit && can_move
    }

    fn tap(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        match self.position.check_tap(self.layout, cell)? {
            Some(action) => self.begin(action),
            None => {
                self.sink.report(|| Event::Missed(cell));
                self.wait(self.layout.setup.miss_seconds);
            }
        }
        Ok(())
    }

    fn hammer(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let spot = self
            .layout
            .spot(cell)
            .ok_or(IllegalMove::NoSuchCell(cell))?;
        if !self.position.board.breakable().has(spot) {
            return Err(IllegalMove::NoEffect);
        }
        self.turn.trigger = Trigger::Hammer(spot);
        Ok(())
    }

    fn shuffle(&mut self) -> Result<(), IllegalMove> {
        let chance_before = self.position.chance.clone();
        if !self.reshuffle() {
            self.position.chance = chance_before;
            return Err(IllegalMove::NoEffect);
        }
        Ok(())
    }

    /// Takes back a loss once a limit has grown. The other limit may end the level again.
    fn resume(&mut self) {
        self.position.standing.status = Status::Playing;
        self.position.standing.ending = None;
        self.end_unless_playable();
    }

    fn start_with(&mut self, power: Power) -> Result<(), IllegalMove> {
        if self.layout.setup.mode != Mode::Swap {
            return Err(IllegalMove::WrongMode);
        }
        if self.position.standing.tally.turns > 0 {
            return Err(IllegalMove::TooLate);
        }
        let spot = self
            .pick(self.position.board.loose_plain())
            .ok_or(IllegalMove::NoEffect)?;
        self.convert(Set::of(spot), power);
        self.position.legal_moves = LegalMoves::of_out_of_line(self.layout, &self.position.board);
        Ok(())
    }
}

/// Adds to a limit, if the level has it.
fn extend(limit: &mut Option<u32>, more: u32) -> Result<(), IllegalMove> {
    let left = limit.as_mut().ok_or(IllegalMove::NoEffect)?;
    *left = left.saturating_add(more);
    Ok(())
}
