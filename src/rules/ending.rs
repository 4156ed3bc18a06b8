//! A turn's last phase: belts, obstacles that act by themselves, the finale, and the level's end.

use super::{
    event::Event,
    legal_moves::LegalMoves,
    play::{Cause, Play, Supply, Trigger},
    set::{Set, Width},
    setup::{Mode, Refill},
    sink::Sink,
    standing::{Ending, Status},
    tile::Power,
};

/// The finale stops after this many waves, however many specials they make.
const FINALE_WAVES: u8 = 6;

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Takes the next step on a still board. Returns whether the turn is over; if not, rounds are
    /// played again.
    #[inline(always)]
    pub fn wind_down(&mut self) -> bool {
        let layout = self.layout;
        if self.turn.supply == Supply::Paused && layout.setup.refill != Refill::Off {
            self.turn.supply = Supply::Calm;
            self.settle_out_of_line();
            self.turn.supply = Supply::Stopped;
            return false;
        }
        if let Cause::Finale { moves_left, waves } = self.turn.cause {
            return self.finale_wave(moves_left, waves);
        }
        let tally = &mut self.position.standing.tally;
        tally.longest_chain = tally.longest_chain.max(self.turn.round);
        let are_belts_due =
            !layout.belts.is_empty() && self.turn.uses_move && self.turn.cause == Cause::Move;
        if are_belts_due && !self.has_won_early() {
            self.turn.cause = Cause::Belts;
            self.convey();
            self.settle_out_of_line();
            return false;
        }
        self.end_turn()
    }

    #[inline(always)]
    fn has_won_early(&self) -> bool {
        self.layout.wins_early && self.position.goals_met(self.layout)
    }

    /// Returns whether the turn is over, which it is unless a finale starts.
    #[inline(always)]
    fn end_turn(&mut self) -> bool {
        let layout = self.layout;
        let setup = &layout.setup;
        // Pop's last bonus can meet a goal, so its moves are found first.
        if setup.mode == Mode::Pop {
            self.position.legal_moves = LegalMoves::of_pop(&self.position.board);
            if !self.position.legal_moves.any() && !setup.reshuffle {
                let left = self.position.board.color_counts();
                self.award(setup.scoring.pop.end_bonus(&left));
            }
        }
        if self.has_won_early() {
            return self.win_early();
        }
        if self.turn.uses_move {
            self.grow_chocolate();
            let burned_down = self.burn_fuses();
            if burned_down {
                self.end(Ending::Fuse);
                return true;
            }
        }
        if setup.mode != Mode::Pop {
            let board = &self.position.board;
            self.position.legal_moves = if S::RECORDS {
                LegalMoves::of_out_of_line(layout, board)
            } else {
                LegalMoves::of(layout, board)
            };
        }
        self.end_unless_playable();
        true
    }

    /// Ends the level if a limit is used up, or if there is no move and no reshuffle gives one.
    #[inline(always)]
    pub(super) fn end_unless_playable(&mut self) {
        let standing = &self.position.standing;
        if standing.moves_left == Some(0) {
            self.end(Ending::OutOfMoves);
        } else if standing.seconds_left == Some(0) {
            self.end(Ending::OutOfTime);
        } else if !self.position.legal_moves.any() {
            let reshuffled = self.layout.setup.reshuffle && self.reshuffle();
            if !reshuffled {
                self.end(Ending::NoMove);
            }
        }
    }

    fn award(&mut self, points: i64) {
        self.position.standing.score += points;
        self.sink.report(|| Event::Bonus(points));
    }

    /// Pays for what is to spare. In Swap the moves left go to a finale, and not to the bonus.
    /// Returns whether the turn is over.
    #[inline(never)]
    fn win_early(&mut self) -> bool {
        let setup = &self.layout.setup;
        let moves_left = self.position.standing.moves_left.unwrap_or(0);
        let seconds_left = self.position.standing.seconds_left.unwrap_or(0);
        if setup.mode == Mode::Swap {
            self.award(setup.scoring.spare * i64::from(seconds_left));
            self.sink.report(|| Event::Finale);
            return self.finale_wave(moves_left, 0);
        }
        self.award(setup.scoring.spare * i64::from(seconds_left + moves_left));
        self.end(Ending::GoalsMet);
        true
    }

    /// Turns a candy into a stripe for each move left, and sets every special to fire.
    /// Returns whether the finale is over instead.
    #[inline(never)]
    fn finale_wave(&mut self, mut moves_left: u32, waves: u8) -> bool {
        if waves < FINALE_WAVES {
            let mut chosen = Set::default();
            while moves_left > 0
                && let Some(spot) = self.pick(self.position.board.loose_plain() - chosen)
            {
                chosen.put(spot, true);
                moves_left -= 1;
            }
            self.convert(chosen, Power::Striped);
            if self.position.board.loose_specials().any() {
                self.turn.cause = Cause::Finale {
                    moves_left,
                    waves: waves + 1,
                };
                self.turn.trigger = Trigger::AllSpecials;
                self.turn.round = 0;
                self.turn.supply = Supply::Normal;
                return false;
            }
        }
        self.end(Ending::GoalsMet);
        true
    }

    #[inline(never)]
    fn end(&mut self, ending: Ending) {
        let is_won = match ending {
            Ending::GoalsMet => true,
            Ending::Fuse => false,
            Ending::OutOfMoves | Ending::OutOfTime | Ending::NoMove => {
                self.position.goals_met(self.layout)
            }
        };
        let status = if self.layout.setup.goals.is_empty() {
            Status::Over
        } else if is_won {
            Status::Won
        } else {
            Status::Lost
        };
        self.position.standing.status = status;
        self.position.standing.ending = Some(ending);
        self.sink.report(|| Event::Ended { status, ending });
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
