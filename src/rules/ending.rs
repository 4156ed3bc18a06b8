//! What follows a turn's rounds: belts, the end of the turn, and the finale.

use super::{
    Ending, Event, Mode, Refill, Sink, Status, Style,
    arrange::Arranger,
    modes::Options,
    set::{Set, Width},
    turn::{Play, Stage, Supply, Trigger},
};

/// The finale stops after this many volleys, however many specials they make.
const FINALE_WAVES: u8 = 6;

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Takes the next step on a still board. Returns whether the turn is over; if not, rounds run again.
    #[inline(always)]
    pub fn wind_down(&mut self) -> bool {
        let tally = &mut self.position.standing.tally;
        if self.turn.supply == Supply::Paused && self.layout.setup.refill != Refill::Off {
            self.turn.supply = Supply::Calm;
            self.settle_again();
            self.turn.supply = Supply::Spent;
            return false;
        }
        if let Stage::Finale { moves_left, waves } = self.turn.stage {
            return self.finale_wave(moves_left, waves);
        }
        tally.longest_chain = tally.longest_chain.max(self.turn.round);
        let won = self.layout.wins_early && self.position.goals_met(self.layout);
        if !self.layout.belts.is_empty()
            && !won
            && self.turn.uses_move
            && self.turn.stage == Stage::Rounds
        {
            self.turn.stage = Stage::Conveyed;
            self.convey();
            self.settle_again();
            return false;
        }
        self.end_turn()
    }

    #[inline(never)]
    pub(super) fn settle_again(&mut self) {
        self.settle();
    }

    #[inline(always)]
    fn end_turn(&mut self) -> bool {
        let (layout, setup) = (self.layout, &self.layout.setup);
        if setup.mode == Mode::Pop {
            self.position.options = Options::of_pop(&self.position.board);
            if !self.position.options.any() && !setup.reshuffle {
                self.award(
                    setup
                        .scoring
                        .pop
                        .end_bonus(&self.position.board.color_counts()),
                );
            }
        }
        if layout.wins_early && self.position.goals_met(layout) {
            return self.win_early();
        }
        if self.turn.uses_move {
            self.grow_chocolate();
            if self.burn_fuses() {
                self.end(Ending::Fuse);
                return true;
            }
        }
        if setup.mode != Mode::Pop {
            let board = &self.position.board;
            self.position.options = if S::LISTENS {
                Options::of_any_mode(layout, board)
            } else {
                Options::of(layout, board)
            };
        }
        self.carry_on();
        true
    }

    /// Steps 5 and 6.
    #[inline(always)]
    pub(super) fn carry_on(&mut self) {
        let standing = &self.position.standing;
        if standing.moves_left == Some(0) {
            self.end(Ending::OutOfMoves);
        } else if standing.seconds_left == Some(0) {
            self.end(Ending::OutOfTime);
        } else if !(self.position.options.any()
            || (self.layout.setup.reshuffle && self.reshuffle()))
        {
            self.end(Ending::NoMove);
        }
    }

    /// Returns whether an arrangement was found; if not, the board is as it was.
    #[inline(never)]
    pub(super) fn reshuffle(&mut self) -> bool {
        let (layout, position) = (self.layout, &mut *self.position);
        let cells = position.board.loose_plain()
            | layout
                .gaps(&position.board)
                .when(layout.setup.mode == Mode::Cross);
        let arranged = match self.sink.luck() {
            Some(luck) => luck.take_reshuffle().map(|colors| {
                let mut board = position.board;
                let recorded = colors
                    .into_iter()
                    .filter_map(|(cell, color)| Some((layout.spot(cell)?, color)));
                recorded
                    .filter(|&(spot, _)| cells.has(spot))
                    .for_each(|(spot, color)| board.paint(spot, color));
                board
            }),
            None => Arranger::reshuffle(layout, &position.board, cells, &mut position.chance.dice),
        };
        let Some(board) = arranged else { return false };
        // The search only finds boards with a move, but a damaged replay may have recorded any.
        let options = Options::of_any_mode(layout, &board);
        if !options.any() {
            return false;
        }
        position.board = board;
        position.options = options;
        position.standing.tally.reshuffles += 1;
        self.sink.tell(|| {
            Event::Reshuffled(
                cells
                    .spots()
                    .map(|spot| (layout.cell(spot), board.color(spot)))
                    .collect(),
            )
        });
        true
    }

    fn award(&mut self, points: i64) {
        self.position.standing.score += points;
        self.sink.tell(|| Event::Bonus(points));
    }

    #[inline(never)]
    fn win_early(&mut self) -> bool {
        let (setup, standing) = (&self.layout.setup, self.position.standing);
        let moves_left = standing.moves_left.unwrap_or(0);
        let spare = standing.seconds_left.unwrap_or(0)
            + if setup.mode == Mode::Swap {
                0
            } else {
                moves_left
            };
        self.award(setup.scoring.spare * i64::from(spare));
        if setup.mode != Mode::Swap {
            self.end(Ending::GoalsMet);
            return true;
        }
        self.sink.tell(|| Event::Finale);
        self.finale_wave(moves_left, 0)
    }

    #[inline(never)]
    fn finale_wave(&mut self, mut moves_left: u32, waves: u8) -> bool {
        if waves < FINALE_WAVES {
            let mut chosen = Set::default();
            while let Some(spot) = (moves_left > 0)
                .then(|| self.pick(self.position.board.loose_plain() - chosen))
                .flatten()
            {
                chosen.put(spot, true);
                moves_left -= 1;
            }
            self.convert(chosen, Style::StripedRow);
            if self.position.board.loose_specials().any() {
                self.turn.stage = Stage::Finale {
                    moves_left,
                    waves: waves + 1,
                };
                (self.turn.trigger, self.turn.round, self.turn.supply) =
                    (Trigger::AllSpecials, 0, Supply::Flowing);
                return false;
            }
        }
        self.end(Ending::GoalsMet);
        true
    }

    #[inline(never)]
    fn end(&mut self, ending: Ending) {
        let status = match ending {
            _ if self.layout.setup.goals.is_empty() => Status::Over,
            Ending::GoalsMet => Status::Won,
            Ending::OutOfMoves | Ending::OutOfTime | Ending::NoMove
                if self.position.goals_met(self.layout) =>
            {
                Status::Won
            }
            _ => Status::Lost,
        };
        (self.position.standing.status, self.position.standing.ending) = (status, Some(ending));
        self.sink.tell(|| Event::Ended { status, ending });
    }

    /// Takes time off the clock, if there is one.
    pub fn wait(&mut self, seconds: u32) {
        if let Some(left) = &mut self.position.standing.seconds_left {
            *left = left.saturating_sub(seconds);
            if *left == 0 {
                self.end(Ending::OutOfTime);
            }
        }
    }
}
