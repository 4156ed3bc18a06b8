//! Checking and starting any move, boosters included.

use super::{
    Ending, Event, IllegalMove, Mode, Move, Piece, Power, Sink, Status, Style,
    modes::Options,
    set::{Set, Width},
    turn::{Play, Trigger},
};

impl Move {
    pub const EXTRA_MOVES: u32 = 5;
    pub const EXTRA_SECONDS: u32 = 15;
}

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Returns whether rounds follow. An illegal move changes nothing.
    pub fn validate(&mut self, mv: Move) -> Result<bool, IllegalMove> {
        let (layout, position) = (self.layout, &*self.position);
        let could_go_on = position.standing.status == Status::Lost
            && (layout.setup.reshuffle || position.options.any());
        match (mv, position.standing.ending) {
            (_, None) => {}
            (Move::ExtraMoves, Some(Ending::OutOfMoves))
            | (Move::ExtraTime, Some(Ending::OutOfTime))
                if could_go_on => {}
            _ => return Err(IllegalMove::Ended),
        }
        match mv {
            Move::Swap(from, to) => self.begin(position.check_swap(layout, from, to)?),
            Move::Tap(cell) => match position.check_tap(layout, cell)? {
                Some(action) => self.begin(action),
                None => {
                    self.sink.tell(|| Event::Missed(cell));
                    self.wait(layout.setup.miss_seconds);
                }
            },
            Move::Wait(seconds) => self.wait(seconds),
            Move::Hammer(cell) => {
                let spot = layout.spot(cell).ok_or(IllegalMove::NoSuchCell(cell))?;
                if !position.board.breakable().has(spot) {
                    return Err(IllegalMove::NoEffect);
                }
                self.turn.trigger = Trigger::Hammer(spot);
            }
            Move::Hand(from, to) => {
                let (from, to) = position.check_loose_pair(layout, from, to)?;
                self.swap(from, to);
            }
            Move::Shuffle => {
                let chance = position.chance.clone();
                if !self.reshuffle() {
                    self.position.chance = chance;
                    return Err(IllegalMove::NoEffect);
                }
            }
            Move::ExtraMoves | Move::ExtraTime => self.extend(mv)?,
            Move::Start(power) => self.start_with(power)?,
        }
        Ok(self.turn.trigger != Trigger::Nothing)
    }

    fn extend(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let standing = &mut self.position.standing;
        let (limit, more) = if mv == Move::ExtraMoves {
            (&mut standing.moves_left, Move::EXTRA_MOVES)
        } else {
            (&mut standing.seconds_left, Move::EXTRA_SECONDS)
        };
        *limit = Some(limit.ok_or(IllegalMove::NoEffect)?.saturating_add(more));
        (standing.status, standing.ending) = (Status::Playing, None);
        self.carry_on();
        Ok(())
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
        match power {
            Power::Striped => self.convert(Set::of(spot), Style::StripedRow),
            Power::Wrapped => self.convert(Set::of(spot), Style::Wrapped),
            Power::Bee => self.convert(Set::of(spot), Style::Bee),
            Power::Rainbow => {
                self.position.board.put_piece(spot, Some(Piece::Rainbow));
                self.tell_converted(Set::of(spot));
            }
        }
        self.position.options = Options::of_any_mode(self.layout, &self.position.board);
        Ok(())
    }
}
