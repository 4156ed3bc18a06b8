//! A turn, as phases: begin, then rounds of match, resolve and settle, then wind down.

use super::{
    Event, Mode, Refill, Silent, Sink,
    cpu::accelerated,
    layout::Layout,
    matching::Runs,
    modes::Action,
    position::Position,
    set::{Set, Spot, Width},
};

/// From this round on nothing is refilled, so that every turn ends.
pub const DRY_ROUND: u32 = 30;

/// Nobody follows pieces round a loop of portals, and doing so for every move would take a bot seconds.
const PASSES_FORESEEN: u32 = 100;

/// What hits the board in the coming round, matches aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trigger {
    #[default]
    Nothing,
    /// The round is played even if nothing matches.
    Nudge,
    Fire(Spot),
    Hammer(Spot),
    Combo {
        from: Spot,
        to: Spot,
    },
    AllSpecials,
}

/// What may enter the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Supply {
    #[default]
    Flowing,
    /// Dry, with one calm refill to come.
    Paused,
    Calm,
    Spent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Rounds,
    Conveyed,
    Finale {
        moves_left: u32,
        waves: u8,
    },
}

/// What a turn remembers between its phases.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turn<W: Width> {
    pub trigger: Trigger,
    pub runs: Runs<W>,
    pub matched: Set<W>,
    pub swapped: Set<W>,
    pub round: u32,
    /// This round's points, before its multiplier.
    pub points: i64,
    /// False for a booster, which moves no belt, grows no Chocolate and burns no Fuse.
    pub uses_move: bool,
    pub removed_chocolate: bool,
    /// Passes through portals in the settling that is under way; counted only when someone listens.
    pub portal_passes: u32,
    /// In a turn that is only foreseen, the passes through portals that the player can still follow.
    pub passes_foreseeable: Option<u32>,
    pub supply: Supply,
    pub stage: Stage,
}

/// A position in the middle of a turn. Its phases are spread over this folder's files.
pub struct Play<'a, W: Width, S: Sink> {
    pub layout: &'a Layout<W>,
    pub position: &'a mut Position<W>,
    pub turn: &'a mut Turn<W>,
    pub sink: &'a mut S,
}

impl<W: Width, S: Sink> Play<'_, W, S> {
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
                self.sink.tell(|| Event::Tapped(self.layout.cell(at)));
                self.turn.matched = cells;
                self.turn.trigger = Trigger::Nudge;
                if self.layout.setup.mode == Mode::Pop {
                    self.turn.points = self.layout.setup.scoring.pop.group(cells.count());
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn swap(&mut self, from: Spot, to: Spot) {
        let board = &mut self.position.board;
        board.swap_pieces(self.layout.cargo, from, to);
        self.sink
            .tell(|| Event::Swapped(self.layout.cell(from), self.layout.cell(to)));
        let both = Set::of(from) | Set::of(to);
        self.turn.swapped = both;
        let is_combo = (both - board.special).is_empty()
            | ((both & board.rainbows()).any() & (both & board.candies()).any());
        self.turn.trigger = if is_combo {
            Trigger::Combo { from, to }
        } else {
            Trigger::Nudge
        };
    }

    /// Plays rounds until the board is still.
    #[inline(always)]
    pub fn cascade(&mut self) {
        while self.find_matches() {
            self.resolve();
            self.settle();
        }
    }

    /// Plays what is left of the turn.
    #[inline(always)]
    pub fn finish(&mut self) {
        loop {
            self.cascade();
            if self.wind_down() {
                return;
            }
        }
    }

    #[inline(always)]
    pub(super) fn refill(&self) -> Refill {
        let refill = self.layout.setup.refill;
        match self.turn.supply {
            Supply::Flowing
                if refill == Refill::Off
                    || !self.layout.assist.calms(self.position.standing.tally.turns) =>
            {
                refill
            }
            Supply::Flowing | Supply::Calm => Refill::Calm,
            Supply::Paused | Supply::Spent => Refill::Off,
        }
    }

    /// A cell by chance, or the one that the replay recorded.
    pub(super) fn pick(&mut self, among: Set<W>) -> Option<Spot> {
        let drawn = self.position.chance.dice.spot(among)?;
        let recorded = self
            .sink
            .luck()
            .and_then(|luck| self.layout.spot(luck.next_pick()?));
        let spot = recorded.filter(|&spot| among.has(spot)).unwrap_or(drawn);
        self.sink.tell(|| Event::Picked(self.layout.cell(spot)));
        Some(spot)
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

    /// Plays a whole turn, unheard.
    #[inline(always)]
    pub fn play(&mut self, layout: &Layout<W>, action: Action<W>) {
        let mut play = Play {
            layout,
            position: self,
            turn: &mut Turn::default(),
            sink: &mut Silent,
        };
        play.begin(action);
        play.finish();
    }

    pub fn wait(&mut self, layout: &Layout<W>, seconds: u32) {
        Play {
            layout,
            position: self,
            turn: &mut Turn::default(),
            sink: &mut Silent,
        }
        .wait(seconds);
    }

    /// Plays what a player can foresee of a move: its cascade, with nothing entering.
    /// The legal moves are left as they were.
    #[inline(always)]
    pub fn foresee(&mut self, layout: &Layout<W>, action: Action<W>) {
        let turn = &mut Turn {
            supply: Supply::Spent,
            passes_foreseeable: Some(PASSES_FORESEEN),
            ..Turn::default()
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
