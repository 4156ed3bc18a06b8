//! The order of a turn: begin, then rounds of match, resolve and settle, and then wind down.
//!
//! The bots play whole turns from here. `Game` calls the same phases one at a time.

use super::{
    action::Action,
    cpu::accelerated,
    event::Event,
    layout::Layout,
    play::{Play, Supply, Trigger, TurnState},
    position::Position,
    set::{Set, Spot, Width},
    setup::Mode,
    sink::{Silent, Sink},
};

/// The passes through portals that a player foresees. Nobody follows pieces round a loop of
/// portals, and doing so for every move would take a bot seconds.
const PASSES_FORESEEN: u32 = 100;

impl<W: Width, S: Sink> Play<'_, W, S> {
    /// Uses a move, and sets up the first round.
    #[inline(always)]
    pub fn begin(&mut self, action: Action<W>) {
        let standing = &mut self.position.standing;
        standing.moves_left = standing.moves_left.map(|moves| moves.saturating_sub(1));
        standing.tally.turns += 1;
        self.turn.uses_move = true;
        match action {
            Action::Swap { from, to } => self.swap(from, to),
            Action::Fire(at) => self.turn.trigger = Trigger::Fire(at),
            Action::Clear { at, cells } => {
                self.sink.report(|| Event::Tapped(self.layout.cell(at)));
                self.turn.matched = cells;
                self.turn.trigger = Trigger::Move;
                if self.layout.setup.mode == Mode::Pop {
                    self.turn.points = self.layout.setup.scoring.pop.group(cells.count());
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn swap(&mut self, from: Spot, to: Spot) {
        let board = &mut self.position.board;
        board.swap_pieces(self.layout.piece_kinds, from, to);
        self.sink
            .report(|| Event::Swapped(self.layout.cell(from), self.layout.cell(to)));
        let both = Set::of(from) | Set::of(to);
        self.turn.swapped = both;
        let are_specials = (both - board.specials()).is_empty();
        let has_rainbow = (both & board.rainbows()).any();
        let has_candy = (both & board.candies()).any();
        self.turn.trigger = if are_specials | (has_rainbow & has_candy) {
            Trigger::Combo { from, to }
        } else {
            Trigger::Move
        };
    }

    /// Plays rounds until the board is still.
    #[inline(always)]
    fn cascade(&mut self) {
        while self.find_matches() {
            self.resolve();
            self.settle();
        }
    }

    /// Plays what is left of the turn.
    #[inline(always)]
    fn finish(&mut self) {
        loop {
            self.cascade();
            if self.wind_down() {
                return;
            }
        }
    }
}

impl<W: Width> Position<W> {
    /// [`Self::play`], compiled once for all the callers that are not a tight loop.
    #[inline(never)]
    pub fn play_out_of_line(&mut self, layout: &Layout<W>, action: Action<W>) {
        accelerated(
            #[inline(always)]
            || self.play(layout, action),
        );
    }

    /// Plays a whole turn, and keeps no events.
    #[inline(always)]
    pub fn play(&mut self, layout: &Layout<W>, action: Action<W>) {
        let mut play = Play {
            layout,
            position: self,
            turn: &mut TurnState::default(),
            sink: &mut Silent,
        };
        play.begin(action);
        play.finish();
    }

    /// Takes time off the clock, if there is one.
    pub fn wait(&mut self, layout: &Layout<W>, seconds: u32) {
        let mut play = Play {
            layout,
            position: self,
            turn: &mut TurnState::default(),
            sink: &mut Silent,
        };
        play.wait(seconds);
    }

    /// Plays what a player can foresee of a move: its cascade, with nothing entering.
    /// The legal moves are left as they were.
    #[inline(always)]
    pub fn foresee(&mut self, layout: &Layout<W>, action: Action<W>) {
        let turn = &mut TurnState {
            supply: Supply::Stopped,
            passes_foreseeable: Some(PASSES_FORESEEN),
            ..TurnState::default()
        };
        let mut play = Play {
            layout,
            position: self,
            turn,
            sink: &mut Silent,
        };
        play.begin(action);
        play.cascade();
    }
}
